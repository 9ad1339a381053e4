import type { LoadAsset } from "../assets.ts";
import { type BundledData, type BundledId, bundledData } from "../data/bundled.ts";
import type { Dataset } from "../data/dataset.ts";
import { readDataset } from "./read.ts";

export async function loadBundled(id: BundledId, loadAsset: LoadAsset): Promise<Dataset> {
  const { title, image }: BundledData = bundledData[id];
  const dataset = await readDataset({
    name: `${id}.csv`,
    bytes: await loadAsset(`data/${id}.csv`),
  });
  // What a reader has to say of our own files is of no use to a student.
  return { ...dataset, name: title, image, notices: [] };
}
