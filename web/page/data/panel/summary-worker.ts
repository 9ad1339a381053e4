import type { NumberColumn } from "../../../data/dataset.ts";
import { Engine } from "../../../engine/engine.ts";
import type { Correlation, NumberSummary } from "../../../engine/statistics.ts";
import { countLevels, type TextSummary } from "./level-counts.ts";

// An engine apart from the lab's, so that looking at the data never slows the run.

export type Job =
  | { type: "numbers"; cells: NumberColumn["values"] }
  | { type: "text"; cells: Int32Array; levelCount: number }
  | { type: "correlations"; cells: NumberColumn["values"]; first: boolean };

export interface JobResults {
  numbers: NumberSummary;
  text: TextSummary;
  correlations: Correlation[];
}

export type JobRequest = Job & { excluded: number[] };
export type JobReply = { result: JobResults[Job["type"]] } | { failure: string };

let receive: (compiled: WebAssembly.Module) => void;
const engine = new Promise<WebAssembly.Module>((resolve) => (receive = resolve)).then(
  Engine.create,
);

async function work(job: JobRequest): Promise<JobResults[Job["type"]]> {
  const { statistics } = await engine;
  if (job.type === "text") return countLevels(job.cells, job.levelCount, job.excluded);
  if (job.type === "numbers") return statistics.summarise(job.cells, job.excluded);
  if (job.first) statistics.forgetColumns();
  return statistics.correlate(job.cells, job.excluded);
}

self.onmessage = async ({ data }: MessageEvent<JobRequest | WebAssembly.Module>) => {
  if (!("excluded" in data)) return receive(data);
  try {
    postMessage({ result: await work(data) } satisfies JobReply);
  } catch (error) {
    postMessage({ failure: String(error) } satisfies JobReply);
  }
};
