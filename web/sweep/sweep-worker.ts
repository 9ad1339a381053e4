import { type Assets, loaderOf } from "../assets.ts";
import { type PackedDataset, unpack } from "../data/packed.ts";
import { Engine } from "../engine/engine.ts";
import type { Scene } from "../engine/types.ts";
import { Tables } from "../worker/tables.ts";
import { runSweep } from "./run-sweep.ts";
import type { Sweep, SweepPlan } from "./sweep.ts";

// A sweep has a worker to itself, so the run on screen goes on, and Cancel simply ends the worker.

export interface SweepRequest {
  engine: WebAssembly.Module;
  assets: Assets;
  scene: Scene;
  plan: SweepPlan;
  dataset: PackedDataset | undefined;
}

export type SweepReply = { sweep: Sweep; done: boolean } | { failure: string };

const reportIntervalMs = 80;

self.onmessage = async ({ data: request }: MessageEvent<SweepRequest>) => {
  const send = (reply: SweepReply) => postMessage(reply);
  try {
    const { scene, plan, dataset } = request;
    const engine = await Engine.create(request.engine);
    const tables = new Tables(engine, loaderOf(request.assets));
    tables.setOwn(dataset && unpack(dataset));
    const data = await tables.get(engine.neededData(scene.lab, scene.values));
    let nextReport = 0;
    for (const sweep of runSweep(engine, scene, data?.table, plan)) {
      const done = sweep.runs.length === sweep.values.length * plan.repeats;
      if (!done && performance.now() < nextReport) continue;
      send({ sweep, done });
      nextReport = performance.now() + reportIntervalMs;
    }
  } catch (error) {
    send({ failure: (error as Error).message });
  }
};
