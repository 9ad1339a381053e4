import { InputError } from "../../input-error.ts";
import type { KeptSweep } from "../lab/sweep-panel.ts";

/** All of a student's work in one lab, but for the data. See docs/keeping-work.md. */
export interface Work {
  /** The run, with its changes and its step. */
  link: string;
  pinned?: string;
  sweep?: KeptSweep;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isLink = (value: unknown) => typeof value === "string" && value.startsWith("#");

function isSweepRun(run: unknown, points: unknown[]): boolean {
  return (
    isObject(run) &&
    typeof run.point === "number" &&
    run.point in points &&
    Number.isInteger(run.seed) &&
    (run.problem === undefined || typeof run.problem === "string") &&
    isObject(run.metrics) &&
    Object.values(run.metrics).every((value) => value === null || typeof value === "number")
  );
}

function isKeptSweep(kept: unknown): boolean {
  if (!isObject(kept) || typeof kept.metric !== "string" || !isObject(kept.sweep)) return false;
  const { plan, params, labels, values, runs } = kept.sweep;
  return (
    isObject(plan) &&
    [plan.from, plan.to, plan.points, plan.repeats].every(Number.isFinite) &&
    typeof plan.log === "boolean" &&
    isObject(params) &&
    typeof plan.parameter === "string" &&
    Object.hasOwn(params, plan.parameter) &&
    isObject(labels) &&
    Object.values(labels).every((label) => typeof label === "string") &&
    Array.isArray(values) &&
    values.length > 0 &&
    values.every(Number.isFinite) &&
    Array.isArray(runs) &&
    runs.every((run) => isSweepRun(run, values))
  );
}

export function checkedWork(stored: unknown): Work {
  const sound =
    isObject(stored) &&
    isLink(stored.link) &&
    (stored.pinned === undefined || isLink(stored.pinned)) &&
    (stored.sweep === undefined || isKeptSweep(stored.sweep));
  if (!sound) throw new InputError("its description of the work is not whole.");
  const { link, pinned, sweep } = stored as unknown as Work;
  return { link, pinned, sweep };
}
