import { createStore, delMany, get, keys, promisifyRequest } from "idb-keyval";
import type { DataSource } from "../data/source.ts";

// The browser keeps each tab's last few data sets, so that a reload and Back find them.

const mostKept = 8;
const keptForMs = 7 * 24 * 3600 * 1000;
/** Browsers limit what an entry of the history may hold. */
const largestPacked = 300_000;

/** How an entry of the history leads to its data. */
export interface DataEntry {
  dataId: string;
  dataName?: string;
  /** The data itself, as saved work, if the storage would not take it. */
  packed?: Uint8Array<ArrayBuffer>;
}

let opened: ReturnType<typeof createStore> | undefined;
const store = () => (opened ??= createStore("converge-lab", "data-1"));
/** What this page has stored, oldest first. The rest may be another tab's, and goes only with age. */
let ours: string[] = [];

/** An id begins with the time at which it was made. */
export const newDataId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

function put(id: string, source: DataSource): Promise<unknown> {
  return store()("readwrite", (objects) => {
    objects.put(source, id);
    // The browser then finishes the write, even if the page is gone.
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
}

async function makeRoom(id: string, earlierKept: number): Promise<void> {
  const earlier = ours.filter((other) => other !== id);
  const surplus = earlier.splice(0, earlier.length - earlierKept);
  ours = [...earlier, id];
  const isOld = (other: string) =>
    other !== id && Number.parseInt(other, 10) < Date.now() - keptForMs;
  await delMany([...surplus, ...(await keys<string>(store())).filter(isOld)], store());
}

async function putInStorage(id: string, source: DataSource): Promise<void> {
  await put(id, source).catch(() => makeRoom(id, 0).then(() => put(id, source)));
  await makeRoom(id, mostKept - 1);
}

async function pack(source: DataSource): Promise<DataEntry["packed"]> {
  // Few files pack to less than a tenth.
  if ((source.files[0]?.file?.size ?? 0) > 10 * largestPacked) return undefined;
  const { writeWork } = await import("./work-file.ts");
  const packed = await writeWork({ work: { link: "#" }, source });
  return packed.length <= largestPacked ? packed : undefined;
}

/** Gives the entry that leads to the data from now on, unless it can be kept nowhere. */
export async function keepData(entry: DataEntry, source: DataSource) {
  try {
    await putInStorage(entry.dataId, source);
    return entry;
  } catch {
    const packed = await pack(source);
    return packed && { ...entry, packed };
  }
}

export async function sourceOf({ dataId, packed }: DataEntry): Promise<DataSource | undefined> {
  if (!packed) return get(dataId, store());
  const { readWork } = await import("./work-file.ts");
  return (await readWork(new File([packed], "work"))).source;
}

export async function isGone(entry: DataEntry): Promise<boolean> {
  return !entry.packed && (await sourceOf(entry).catch(() => true)) === undefined;
}
