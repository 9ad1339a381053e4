import type { Sweep, SweepRun } from "./sweep.ts";

/** A lab gives the theory for its metric KEY as a further metric, named with one of these. */
const theoryPrefixes = ["exact_", "predicted_", "bound_"];

/** One metric at each value of a sweep. Null stands for undefined. */
export interface Curve {
  mean: (number | null)[];
  /** The standard error of the mean over the repeats. */
  error: (number | null)[];
  theory?: (number | null)[];
}

export function runsByPoint({ values, runs }: Sweep): SweepRun[][] {
  const groups = values.map((): SweepRun[] => []);
  for (const run of runs) groups[run.point]?.push(run);
  return groups;
}

export function theoryKey(labels: Sweep["labels"], metric: string): string | undefined {
  return theoryPrefixes.map((prefix) => prefix + metric).find((key) => Object.hasOwn(labels, key));
}

/** Undefined if any run leaves the metric so: a mean of the survivors would be biased. */
function average(runs: SweepRun[], metric: string): { mean: number | null; error: number | null } {
  const values = runs.map(({ metrics }) => metrics[metric] ?? Number.NaN);
  const [first = Number.NaN] = values;
  const count = values.length;
  const mean = first + values.reduce((sum, value) => sum + (value - first), 0) / count;
  const error = Math.hypot(...values.map((value) => value - mean)) / Math.sqrt(count * (count - 1));
  return {
    mean: Number.isFinite(mean) ? mean : null,
    error: Number.isFinite(error) ? error : null,
  };
}

export function curveOf(sweep: Sweep, metric: string): Curve {
  const groups = runsByPoint(sweep);
  const averages = groups.map((runs) => average(runs, metric));
  const theory = theoryKey(sweep.labels, metric);
  return {
    mean: averages.map(({ mean }) => mean),
    error: averages.map(({ error }) => error),
    ...(theory && { theory: groups.map((runs) => average(runs, theory).mean) }),
  };
}

export function convergedCounts(sweep: Sweep): number[] {
  return runsByPoint(sweep).map(
    (runs) => runs.filter(({ status }) => status === "converged").length,
  );
}
