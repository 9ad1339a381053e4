import { assetsBeside, type LoadAsset } from "../assets.ts";
import type { Dataset, Notice } from "../data/dataset.ts";
import type { TableFile } from "../sql/listing.ts";

export type { TableFile };

export interface QueryOptions {
  /** How to get sqlite3.wasm, if it is not beside this module. */
  loadAsset?: LoadAsset;
}

export interface ConvertOptions extends QueryOptions {
  query?: string;
}

async function open({ loadAsset = assetsBeside(import.meta.url) }: QueryOptions) {
  const { loadSqlite } = await import("../sql/sqlite.ts");
  return { sqlite: await loadSqlite(loadAsset), ...(await import("../sql/one-off.ts")) };
}

/** The result of SQL on files, each of which is a table named after it, as data for a lab. */
export async function queryDataset(
  files: TableFile[],
  query: string,
  options: QueryOptions = {},
): Promise<Dataset> {
  const { sqlite, queryFiles } = await open(options);
  return queryFiles(sqlite, files, query);
}

/** A query's result or else the first file, in another format. A database gets every table. */
export async function convert(
  files: TableFile[],
  format: "csv" | "json" | "sqlite",
  options: ConvertOptions = {},
): Promise<{ bytes: Uint8Array; notices: Notice[] }> {
  const { sqlite, convertFiles } = await open(options);
  return convertFiles(sqlite, files, format, options.query);
}
