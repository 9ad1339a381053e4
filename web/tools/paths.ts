import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const dist = join(root, "dist");
/** Where the page's files are gathered, before they get their release's folder in dist/. */
export const site = join(root, "build/site");

export const sqliteModule = join(root, "node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm");

export type Files = Map<string, string | Uint8Array>;

export async function writeInto(folder: string, path: string, content: string | Uint8Array) {
  const target = join(folder, path);
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, content);
}

/** A file at the top of dist/, whose address lasts from release to release. */
export const publish = (path: string, content: string | Uint8Array) =>
  writeInto(dist, path, content);
