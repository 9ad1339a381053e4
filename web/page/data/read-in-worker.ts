import { assets, startWorker } from "../../site.ts";
import type { Progress, ReadOutcome, ReadReply, ReadRequest } from "./read-worker.ts";
import type { DataSource } from "./source.ts";

/** Each read has a worker of its own, so that it can be ended at once. Undefined if it was. */
export function readInWorker(
  source: DataSource,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<ReadOutcome | undefined> {
  return new Promise((resolve) => {
    const worker = startWorker("read");
    const end = (outcome?: ReadOutcome) => {
      worker.onmessage = null;
      worker.terminate();
      resolve(outcome);
    };
    signal.addEventListener("abort", () => end());
    worker.onmessage = ({ data }: MessageEvent<ReadReply>) =>
      data.type === "progress" ? onProgress(data) : end(data);
    worker.onerror = ({ message = "it could not be fetched" }) =>
      end({ type: "failure", message: `The file reader stopped: ${message}.` });
    worker.postMessage({ source, page: location.href, assets } satisfies ReadRequest);
  });
}
