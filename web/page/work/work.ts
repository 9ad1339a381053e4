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

function isKeptSweep(kept: unknown): boolean {
  if (!isObject(kept) || typeof kept.metric !== "string" || !isObject(kept.sweep)) return false;
  const { plan, params, labels, values, runs } = kept.sweep;
  return (
    isObject(plan) &&
    [plan.from, plan.to, plan.points, plan.repeats].every(Number.isFinite) &&
    typeof plan.log === "boolean" &&
    isObject(params) &&
    Object.hasOwn(params, String(plan.parameter)) &&
    isObject(labels) &&
    Object.values(labels).every((label) => typeof label === "string") &&
    Array.isArray(values) &&
    values.length > 0 &&
    values.every(Number.isFinite) &&
    Array.isArray(runs) &&
    runs.every((run) => isObject(run) && isObject(run.metrics))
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
