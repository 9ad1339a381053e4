import type { Engine, Table } from "../engine/engine.ts";
import type { EngineRun } from "../engine/engine-run.ts";
import { finiteOrNull } from "../engine/result.ts";
import type { Scene } from "../engine/types.ts";
import { InputError } from "../input-error.ts";
import { type Ending, stepsLabel } from "./sweep.ts";

/** One run of a sweep. */
export function runToEnd(engine: Engine, scene: Scene, table: Table | undefined): Ending {
  let run: EngineRun | undefined;
  try {
    run = engine.start(scene, table);
    const metrics: Ending["metrics"] = { steps: run.advance(Infinity) };
    const labels: Ending["labels"] = {};
    for (const { key, label, value, percent } of run.report().metrics) {
      labels[key] = percent ? `${label} (share)` : label;
      metrics[key] = finiteOrNull(value);
    }
    return { status: run.status, metrics, labels: { ...labels, ...stepsLabel } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "refused", problem: error.message, metrics: {}, labels: {} };
  } finally {
    run?.dispose();
  }
}
