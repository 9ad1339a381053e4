import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Dataset, queryDataset, readDataset, type TableFile } from "../api/converge-lab.ts";
import { parseNumber } from "../engine/value-text.ts";
import { checkFileSize, type ReadOptions, type SourceFile } from "../import/read.ts";
import { InputError } from "../input-error.ts";

export const fileFlags = {
  labels: { type: "string" },
  separator: { type: "string" },
  decimal: { type: "string" },
  "header-row": { type: "string" },
  "date-order": { type: "string" },
  clock: { type: "string" },
  sheet: { type: "string" },
  query: { type: "string" },
  with: { type: "string", multiple: true },
} as const;

export type FileFlags = Partial<Record<Exclude<keyof typeof fileFlags, "with">, string>> & {
  with?: string[];
};

async function openFile(path: string): Promise<SourceFile> {
  const refuse = (error: Error) => {
    throw new InputError(`${path} cannot be opened: ${error.message}`);
  };
  checkFileSize(path, (await stat(path).catch(refuse)).size);
  return { name: basename(path), bytes: await readFile(path).catch(refuse) };
}

async function readOptions(flags: FileFlags): Promise<ReadOptions> {
  const {
    separator,
    decimal,
    sheet,
    labels,
    "header-row": headerRow,
    "date-order": dateOrder,
  } = flags;
  return {
    separator,
    decimal,
    dateOrder,
    clock: flags.clock,
    sheet,
    headerRow: headerRow === undefined ? undefined : parseNumber("--header-row", headerRow),
    labels: labels === undefined ? undefined : await openFile(labels),
  };
}

/** The flags that settle a reading are for the first file. */
export async function openTables(path: string, flags: FileFlags): Promise<TableFile[]> {
  const first = { ...(await openFile(path)), options: await readOptions(flags) };
  return [first, ...(await Promise.all((flags.with ?? []).map(openFile)))];
}

export async function openData(path: string, flags: FileFlags): Promise<Dataset> {
  if (flags.query !== undefined) return queryDataset(await openTables(path, flags), flags.query);
  if (flags.with) throw new InputError("--with goes with --query.");
  return readDataset(await openFile(path), await readOptions(flags));
}
