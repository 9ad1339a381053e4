import type { Engine, Table } from "../engine/engine.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import type { Scene } from "../engine/types.ts";
import { checkedSeed } from "../engine/value-text.ts";
import { InputError } from "../input-error.ts";
import {
  type Sweep,
  type SweepPlan,
  type SweepRun,
  stepsLabel,
  sweepJobs,
  sweepValues,
} from "./sweep.ts";

function runToEnd(
  engine: Engine,
  scene: Scene,
  table: Table | undefined,
  labels: Sweep["labels"],
): Omit<SweepRun, "point" | "seed"> {
  let run: EngineRun | undefined;
  try {
    run = engine.start(scene, table);
    const metrics: SweepRun["metrics"] = { steps: run.advance(Infinity) };
    for (const { key, label, value, percent } of run.report().metrics) {
      labels[key] ??= percent ? `${label} (share)` : label;
      metrics[key] = Number.isFinite(value) ? value : null;
    }
    Object.assign(labels, stepsLabel);
    return { status: run.status, metrics };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "refused", problem: error.message, metrics: {} };
  } finally {
    run?.dispose();
  }
}

/** Yields the sweep before its first run and after each; the caller may stop at any of these. */
export function* runSweep(
  engine: Engine,
  scene: Scene,
  table: Table | undefined,
  plan: SweepPlan,
): Generator<Sweep> {
  const { lab, values: params } = scene;
  const values = sweepValues(engine.lab(lab), plan);
  if (!engine.shownKeys(lab, params).includes(plan.parameter)) {
    throw new InputError(`${plan.parameter} has no effect with these settings.`);
  }
  const sweep: Sweep = {
    lab,
    params,
    seed: checkedSeed(scene.seed),
    plan,
    values,
    labels: {},
    runs: [],
  };
  yield sweep;
  for (const { point, value, seed } of sweepJobs(sweep)) {
    const next = { lab, seed, values: { ...params, [plan.parameter]: value } };
    sweep.runs.push({ point, seed, ...runToEnd(engine, next, table, sweep.labels) });
    yield sweep;
  }
}
