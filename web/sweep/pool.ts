import { buffersOf } from "../data/packed.ts";
import type { SweepReply, SweepRequest, SweepSetup } from "./protocol.ts";
import { type Runner, shareOut } from "./share-out.ts";
import { jobCount, type Sweep } from "./sweep.ts";

export const mostWorkers = 8;
/** Every worker holds the data, so large data gets fewer of them. */
const mostDataBytes = 200e6;

/** A browser's worker or Node's, started with someone to hear it. */
export type StartWorker = (hear: (reply: SweepReply) => void) => {
  postMessage(request: SweepRequest): void;
  terminate(): void;
};

export function webWorkers(start: () => Worker): StartWorker {
  return (hear) => {
    const worker = start();
    worker.onmessage = ({ data }: MessageEvent<SweepReply>) => hear(data);
    worker.onerror = () => hear({ failure: "The sweep could not be run." });
    return worker;
  };
}

function hire(start: StartWorker, setup: SweepSetup): { run: Runner; end(): void } {
  let hear: (reply: SweepReply) => void = () => {};
  const worker = start((reply) => hear(reply));
  worker.postMessage({ setup });
  return {
    end: () => worker.terminate(),
    run: (scene) =>
      new Promise((resolve, reject) => {
        hear = (reply) =>
          "failure" in reply ? reject(new Error(reply.failure)) : resolve(reply.ending);
        worker.postMessage({ scene });
      }),
  };
}

export interface Pool {
  start: StartWorker;
  setup: SweepSetup;
  /** At most so many workers. */
  size: number;
}

/** Fills in a sweep on workers of its own. The signal ends them at once, in mid-run. */
export async function sweepInPool(
  sweep: Sweep,
  { start, setup, size }: Pool,
  onRun: () => void,
  signal: AbortSignal,
): Promise<void> {
  const buffers = setup.dataset ? buffersOf(setup.dataset) : [];
  const bytes = buffers.reduce((sum, { byteLength }) => sum + byteLength, 0);
  const length = Math.min(size, mostWorkers, jobCount(sweep), Math.max(mostDataBytes / bytes, 1));
  const workers = Array.from({ length }, () => hire(start, setup));
  try {
    const runners = workers.map(({ run }) => run);
    await shareOut(sweep, runners, onRun, signal);
  } finally {
    for (const { end } of workers) end();
  }
}
