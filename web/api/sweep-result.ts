import type { Notice } from "../data/dataset.ts";
import type { Values } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import { type Curve, convergedCounts, curveOf } from "../sweep/curve.ts";
import { jobCount, type Sweep, type SweepRun } from "../sweep/sweep.ts";

export interface SweepResult {
  lab: string;
  params: Values;
  seed: number;
  parameter: string;
  repeats: number;
  values: number[];
  /** How many of the runs at each value converged. */
  converged: number[];
  metrics: Record<string, Curve>;
  runs: SweepRun[];
  notices: Notice[];
}

function noticesOf(sweep: Sweep): Notice[] {
  const { runs, values, plan } = sweep;
  const notices: Notice[] = [];
  const total = jobCount(sweep);
  if (runs.length < total) {
    notices.push({ code: "cancelled", message: `Stopped after ${runs.length} of ${total} runs.` });
  }
  const refused = runs.find(({ problem }) => problem);
  if (refused) {
    const message = `At ${plan.parameter} = ${values[refused.point]}: ${refused.problem}`;
    if (runs.every(({ problem }) => problem)) throw new InputError(message);
    notices.push({ code: "refused", message });
  }
  const doubtful = runs.filter(({ status }) => status !== "converged").length;
  if (doubtful > 0) {
    const message = `${doubtful} of ${runs.length} runs did not converge.`;
    notices.push({ code: "not-converged", message });
  }
  return notices;
}

export function sweepResult(
  sweep: Sweep,
  metric: string | undefined,
  dataNotices: Notice[],
): SweepResult {
  const { lab, params, seed, plan, values, runs, labels } = sweep;
  const keys = metric === undefined ? Object.keys(labels) : [metric];
  return {
    lab,
    params,
    seed,
    parameter: plan.parameter,
    repeats: plan.repeats,
    values,
    converged: convergedCounts(sweep),
    metrics: Object.fromEntries(keys.map((key) => [key, curveOf(sweep, key)])),
    runs,
    notices: [...dataNotices, ...noticesOf(sweep)],
  };
}

export function checkMetric({ lab, labels }: Sweep, metric: string | undefined): void {
  const keys = Object.keys(labels);
  if (metric === undefined || keys.length === 0 || keys.includes(metric)) return;
  throw new InputError(`${lab} has no metric “${metric}”. It has ${keys.join(", ")}.`);
}
