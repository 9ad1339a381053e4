import type { Dataset } from "../../data/dataset.ts";
import { readDataset } from "../../import/read.ts";

export type ReadReply = { dataset: Dataset } | { error: string };

self.onmessage = async ({ data: file }: MessageEvent<File>) => {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    postMessage({ dataset: await readDataset({ name: file.name, bytes }) } satisfies ReadReply);
  } catch (error) {
    postMessage({ error: (error as Error).message } satisfies ReadReply);
  }
};
