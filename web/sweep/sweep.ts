import type { LabInfo, Scene, Status, Values } from "../engine/types.ts";
import { checkedSeed, findParameter } from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";

export const mostPoints = 200;
export const mostRepeats = 100;
/** Every run also reports how many steps it took. */
export const stepsLabel = { steps: "Steps taken" };

export interface SweepPlan {
  parameter: string;
  from: number;
  to: number;
  points: number;
  repeats: number;
  /** Equal ratios between the values, in place of equal steps. */
  log: boolean;
}

export interface SweepRun {
  point: number;
  seed: number;
  /** "refused" if the lab cannot run at this value; `problem` then says why. */
  status: Status | "refused";
  problem?: string;
  metrics: Record<string, number | null>;
}

/** How a run ended, with the name of each of its metrics. */
export type Ending = Omit<SweepRun, "point" | "seed"> & Pick<Sweep, "labels">;

/** A sweep, whole or so far. Plain data: it is posted, saved, and printed. */
export interface Sweep {
  lab: string;
  params: Values;
  seed: number;
  plan: SweepPlan;
  values: number[];
  /** The name of each metric, by its key. */
  labels: Record<string, string>;
  runs: SweepRun[];
}

export function checkCount(name: string, count: number, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}.`);
}

/** The values that a plan visits. Whole-number parameters may have fewer than it asks for. */
function sweepValues(lab: LabInfo, plan: SweepPlan): number[] {
  const { key, type, min, max } = findParameter(lab, plan.parameter);
  const { from, to, points, log } = plan;
  if ((type !== "real" && type !== "integer") || min === null || max === null) {
    throw new InputError(`${key} is not a number, so it cannot be swept.`);
  }
  checkCount("The number of points", points, 2, mostPoints);
  checkCount("The number of repeats", plan.repeats, 1, mostRepeats);
  if (![from, to].every((end) => end >= min && end <= max) || from === to) {
    throw new InputError(`A sweep of ${key} needs two different ends between ${min} and ${max}.`);
  }
  if (log && Math.min(from, to) <= 0) {
    throw new InputError("A logarithmic sweep needs both ends above 0.");
  }
  const values = Array.from({ length: points }, (_, index) => {
    const share = index / (points - 1);
    const value = log ? from * (to / from) ** share : from + (to - from) * share;
    // Rounding error would otherwise show as 0.30000000000000004, or put an end out of range.
    const tidy =
      Math.abs(value) < 1e-14 * Math.abs(to - from) && !log ? 0 : Number(value.toPrecision(12));
    return Math.min(Math.max(type === "integer" ? Math.round(value) : tidy, min), max);
  });
  return [...new Set(values)];
}

/** A sweep with no runs yet. */
export function plannedSweep(lab: LabInfo, scene: Scene, plan: SweepPlan): Sweep {
  const values = sweepValues(lab, plan);
  const seed = checkedSeed(scene.seed);
  return { lab: lab.id, params: scene.values, seed, plan, values, labels: {}, runs: [] };
}

export const jobCount = ({ values, plan }: Sweep): number => values.length * plan.repeats;

/** Every run has a seed of its own. All points are visited once before any is repeated. */
export function sweepJob(sweep: Sweep, job: number): { point: number; scene: Scene } {
  const point = job % sweep.values.length;
  const values = { ...sweep.params, [sweep.plan.parameter]: sweep.values[point] as number };
  return { point, scene: { lab: sweep.lab, values, seed: (sweep.seed + job) % 2 ** 32 } };
}
