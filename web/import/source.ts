import type { Column, Dataset, Reading } from "../data/dataset.ts";
import { InputError } from "../input-error.ts";
import type { Notices } from "./notices.ts";
import type { CheckedOptions } from "./options.ts";
import { formatList, quoted } from "./wording.ts";

/** What every reader is given beside the bytes. */
export interface Source {
  name: string;
  options: CheckedOptions;
  notices: Notices;
}

/** What every reader gives back. Column names may still be empty or repeated. */
export interface Contents extends Pick<Dataset, "rows" | "image" | "nodeCount"> {
  columns: Column[];
  reading: Reading;
}

export type Reader = (bytes: Uint8Array, source: Source) => Promise<Contents>;

export const damaged = (name: string, kind: string, cause: string) =>
  new InputError(`${name} is a damaged or truncated ${kind}: ${cause.replace(/\.$/, "")}.`);

/** Runs a library's decoder, whose every failure means a bad file. */
export async function decoding<Result>(
  name: string,
  kind: string,
  decode: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message, cause } = error as Error;
    throw damaged(name, kind, message || (cause as Error | undefined)?.message || "it ends early");
  }
}

/** The sheet that was asked for, by name or by number from 1, if one was. */
export function requestedSheet(
  { name, options }: Source,
  sheets: string[],
  noun = "sheet or array",
): string | undefined {
  const { sheet } = options;
  if (sheet === undefined) return undefined;
  const found =
    sheets.find((each) => each === sheet) ??
    sheets.find((each) => each.toLowerCase() === sheet.toLowerCase()) ??
    sheets[Number(sheet) - 1];
  if (found !== undefined) return found;
  throw new InputError(
    `${name} has no ${noun} ${quoted(sheet)}. It has ${formatList(sheets.map(quoted))}.`,
  );
}

export function noteSheet({ notices }: Source, sheet: string, sheets: string[]): void {
  const others = sheets.filter((other) => other !== sheet).map(quoted);
  if (others.length === 0) return;
  notices.add("sheet-chosen", () => `${quoted(sheet)} was read, and not ${formatList(others)}`);
}
