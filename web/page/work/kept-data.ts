import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { DataSource } from "../data/source.ts";

// The browser keeps the last few data sets, so that a reload of any open tab finds its own.

const mostKept = 8;
const keptForMs = 7 * 24 * 3600 * 1000;

let opened: ReturnType<typeof createStore> | undefined;
const store = () => (opened ??= createStore("converge-lab", "data-1"));

/** Ids sort by age. */
export const newDataId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export async function keepData(id: string, source: DataSource): Promise<void> {
  const others = (await keys<string>(store())).sort().reverse();
  const stale = others.filter(
    (other, age) => age >= mostKept - 1 || Number.parseInt(other, 10) < Date.now() - keptForMs,
  );
  await delMany(stale, store());
  await set(id, source, store());
}

export async function keptData(id: string): Promise<DataSource | undefined> {
  return get(id, store());
}
