import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { parseNumber } from "../engine/value-text.ts";
import type { ReadOptions, SourceFile } from "../import/read.ts";
import { InputError } from "../input-error.ts";

export const fileFlags = {
  labels: { type: "string" },
  separator: { type: "string" },
  decimal: { type: "string" },
  "header-row": { type: "string" },
  sheet: { type: "string" },
} as const;

export type FileFlags = Partial<Record<keyof typeof fileFlags, string>>;

export async function openFile(path: string): Promise<SourceFile> {
  try {
    return { name: basename(path), bytes: await readFile(path) };
  } catch (error) {
    throw new InputError(`${path} cannot be opened: ${(error as Error).message}`);
  }
}

export async function readOptions(flags: FileFlags): Promise<ReadOptions> {
  const { separator, decimal, sheet, labels, "header-row": headerRow } = flags;
  return {
    separator,
    decimal,
    sheet,
    headerRow: headerRow === undefined ? undefined : parseNumber("--header-row", headerRow),
    labels: labels === undefined ? undefined : await openFile(labels),
  };
}
