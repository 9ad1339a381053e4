import { type StartWorker, webWorkers } from "../sweep/pool.ts";

/** Workers that run the script at this address, under Node or in a browser. */
export function sweepWorkers(script: URL): StartWorker {
  const threads = globalThis.process?.getBuiltinModule("node:worker_threads");
  if (!threads) return webWorkers(() => new Worker(script, { type: "module" }));
  return (hear) =>
    new threads.Worker(script, { execArgv: [] })
      .on("message", hear)
      .on("error", (error) => hear({ failure: String(error) }));
}
