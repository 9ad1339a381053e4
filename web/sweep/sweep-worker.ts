import { type Assets, loaderOf } from "../assets.ts";
import { type PackedDataset, unpack } from "../data/packed.ts";
import { Engine, type Table } from "../engine/engine.ts";
import type { Scene } from "../engine/types.ts";
import { Tables } from "../worker/tables.ts";
import { runToEnd } from "./run-to-end.ts";
import type { Ending } from "./sweep.ts";

// One of a sweep's workers, in a browser or under Node. It is set up once, and then runs scenes.

export interface SweepSetup {
  engine: WebAssembly.Module;
  /** The data of every run. Without it, bundled data is taken from the assets. */
  dataset: PackedDataset | undefined;
  assets: Assets;
}

export type SweepRequest = { setup: SweepSetup } | { scene: Scene };
export type SweepReply = { ending: Ending } | { failure: string };

async function open({ engine: compiled, dataset, assets }: SweepSetup) {
  const engine = await Engine.create(compiled);
  const given: Table | undefined = dataset && engine.makeTable(unpack(dataset));
  const bundled = new Tables(engine, loaderOf(assets));
  return async (scene: Scene): Promise<Ending> => {
    const table = given ?? (await bundled.get(engine.neededData(scene.lab, scene.values)))?.table;
    return runToEnd(engine, scene, table);
  };
}

const parent = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort;
const port = (parent ?? self) as Pick<Worker, "onmessage" | "postMessage">;
let opened: ReturnType<typeof open>;

port.onmessage = async ({ data: request }: MessageEvent<SweepRequest>) => {
  const send = (reply: SweepReply) => port.postMessage(reply);
  try {
    if ("scene" in request) return send({ ending: await (await opened)(request.scene) });
    opened = open(request.setup);
    await opened;
  } catch (error) {
    send({ failure: (error as Error).message });
  }
};
