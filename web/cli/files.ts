import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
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
} as const;

export type FileFlags = Partial<Record<keyof typeof fileFlags, string>>;

export async function openFile(path: string): Promise<SourceFile> {
  const refuse = (error: Error) => {
    throw new InputError(`${path} cannot be opened: ${error.message}`);
  };
  checkFileSize(path, (await stat(path).catch(refuse)).size);
  return { name: basename(path), bytes: await readFile(path).catch(refuse) };
}

export async function readOptions(flags: FileFlags): Promise<ReadOptions> {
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
