import { loaderOf } from "../assets.ts";
import { unpack } from "../data/packed.ts";
import { Engine, type Table } from "../engine/engine.ts";
import type { Scene } from "../engine/types.ts";
import type { SweepReply, SweepRequest, SweepSetup } from "../sweep/protocol.ts";
import { runToEnd } from "../sweep/run-to-end.ts";
import type { Ending } from "../sweep/sweep.ts";
import { Tables } from "./tables.ts";

// One of a sweep's workers, in a browser or under Node. It is set up once, and then runs scenes.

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
