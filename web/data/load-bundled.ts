import type { LoadAsset } from "../assets.ts";
import { readDataset } from "../import/read.ts";
import { type BundledData, type BundledId, bundledData } from "./bundled.ts";
import type { Dataset } from "./dataset.ts";

export async function loadBundled(id: BundledId, loadAsset: LoadAsset): Promise<Dataset> {
  const { title, image }: BundledData = bundledData[id];
  const dataset = await readDataset({
    name: `${id}.csv`,
    bytes: await loadAsset(`data/${id}.csv`),
  });
  // What a reader has to say of our own files is of no use to a student.
  return { ...dataset, name: title, image, notices: [] };
}
