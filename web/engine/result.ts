import type { Notice } from "../data/dataset.ts";
import type { Report, ResultTable, Scene, Status, Values } from "./types.ts";

/** A run as programs get it: from the command line, the API or an embed. */
export interface RunResult {
  lab: string;
  params: Values;
  seed: number;
  step: number;
  status: Status;
  sentence: string;
  /** Null stands for a number that is undefined or infinite. */
  metrics: Record<string, number | null>;
  tables: Record<string, Record<string, (number | string | null)[]>>;
  notices: Notice[];
}

/** A run at one step, with every row of its tables. */
export interface WholeRun {
  step: number;
  status: Status;
  report: Report;
  tables: ResultTable[];
}

export function finiteOrNull<T extends number | string>(value: T): T | null {
  return typeof value === "number" && !Number.isFinite(value) ? null : value;
}

/** Copying millions of numbers is slow, and mostly needless. */
function withNulls(values: (number | string)[]): (number | string | null)[] {
  const hasGaps = [Number.NaN, Infinity, -Infinity].some((gap) => values.includes(gap));
  return hasGaps ? values.map(finiteOrNull) : values;
}

export function resultOf(scene: Scene, run: WholeRun, dataNotices: Notice[]): RunResult {
  const { sentence, metrics, notices, hints } = run.report;
  const chosen = hints.flatMap(({ key, chosen }) => (chosen === undefined ? [] : [[key, chosen]]));
  return {
    lab: scene.lab,
    params: { ...scene.values, ...Object.fromEntries(chosen) },
    seed: scene.seed,
    step: run.step,
    status: run.status,
    sentence,
    metrics: Object.fromEntries(metrics.map(({ key, value }) => [key, finiteOrNull(value)])),
    tables: Object.fromEntries(
      run.tables.map(({ key, columns }) => [
        key,
        Object.fromEntries(columns.map(({ key, values }) => [key, withNulls(values)])),
      ]),
    ),
    notices: [...dataNotices, ...notices].map(({ code, message }) => ({ code, message })),
  };
}
