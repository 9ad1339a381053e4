import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { assetsBeside } from "../../../web/assets.ts";
import { loadSqlite } from "../../../web/sql/sqlite.ts";
import { Workspace } from "../../../web/sql/workspace.ts";

export const loadAsset = assetsBeside(new URL("../../../dist/", import.meta.url));
export const sqlite = await loadSqlite(loadAsset);

/** From {name: text or bytes}. */
export const filesOf = (files) =>
  Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));

export const open = (files = {}) => Workspace.open(sqlite, filesOf(files));

export function rowsOf(workspace, script) {
  const { rows, columns } = workspace.run(script).table;
  return Array.from({ length: rows }, (_, row) => columns.map(({ values }) => values[row]));
}

// Node's own SQLite writes the files that are read here, and reads those that are written.

function onDisk(bytes, work) {
  const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
  const path = join(folder, "peer.db");
  writeFileSync(path, bytes);
  const database = new DatabaseSync(path);
  const result = work(database);
  database.close();
  const after = readFileSync(path);
  rmSync(folder, { recursive: true });
  return { result, after };
}

export const databaseOf = (script) => onDisk("", (database) => database.exec(script)).after;

export const peerRows = (bytes, query) =>
  onDisk(bytes, (database) => database.prepare(query).all().map(Object.values)).result;
