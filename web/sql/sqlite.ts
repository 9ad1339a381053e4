import start, { type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import type { LoadAsset } from "../assets.ts";
import { InputError } from "../input-error.ts";
import { instantiate } from "../instantiate.ts";

export type Sqlite = Sqlite3Static;

let started: Promise<Sqlite> | undefined;

async function startSqlite(loadAsset: LoadAsset): Promise<Sqlite> {
  const bytes = await loadAsset("sqlite3.wasm").catch((error: Error) => {
    throw new InputError(`SQLite could not be fetched: ${error.message}`);
  });
  // Databases live in memory alone, so none of the browser's storage is touched.
  const vfs = { kvvfs: true, opfs: true, "opfs-vfs": true, "opfs-sahpool": true, "opfs-wl": true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs } } });
  return instantiate(start, await WebAssembly.compile(bytes));
}

export function loadSqlite(loadAsset: LoadAsset): Promise<Sqlite> {
  started ??= startSqlite(loadAsset).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}
