import { InputError } from "../input-error.ts";
import type { Reader } from "./source.ts";

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/** What a student can settle or correct. Plain data, so that it can be posted and stored. */
export interface Corrections {
  /** One character, or "comma", "semicolon", "tab", "space" (any white space) or "none". */
  separator?: string;
  /** "." or ",", or "point" or "comma". */
  decimal?: string;
  /** The line of the column names, from 1; 0 for none. */
  headerRow?: number;
  /** How to read 01/02/2024: "dmy", "mdy", or "text" to leave such dates as they are. */
  dateOrder?: string;
  /** What the first part of 1:30 counts: "hours" or "minutes". */
  clock?: string;
  /** A sheet of a workbook, an array of an .npz, a list in JSON or a table of a database, by name or from 1. */
  sheet?: string;
}

export interface ReadOptions extends Corrections {
  /** A second file, appended as a column named “label”. */
  labels?: SourceFile;
  /** Called now and then during a long read, with a fraction that rises to 1. */
  onProgress?: (fraction: number) => void;
  /** Lists and objects within JSON records stay JSON text, and are not spread over columns. */
  keepNested?: boolean;
  /** Handed in, so that only those who may meet an SQLite file carry SQLite. */
  readDatabase?: Reader;
}

export type DecimalMark = "." | ",";
export type DateOrder = "dmy" | "mdy";
export type Clock = "hours" | "minutes";

export interface CheckedOptions extends Omit<ReadOptions, "labels"> {
  decimal?: DecimalMark;
  dateOrder?: DateOrder | "text";
  clock?: Clock;
}

const separatorNames = new Map([
  ["comma", ","],
  ["semicolon", ";"],
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
  ["whitespace", " "],
  ["none", ""],
]);

function checkSeparator(given: string): string {
  const separator = separatorNames.get(given.toLowerCase()) ?? given;
  if (separator.length <= 1 && !/["\r\n\d]/.test(separator)) return separator;
  throw new InputError(
    `The separator must be one character, or comma, semicolon, tab, space or none, not “${given}”.`,
  );
}

function checkDecimal(given: string): DecimalMark {
  if (given === "." || given === "point" || given === "dot") return ".";
  if (given === "," || given === "comma") return ",";
  throw new InputError(`The decimal mark must be point (.) or comma (,), not “${given}”.`);
}

function checkDateOrder(given: string): DateOrder | "text" {
  if (given === "dmy" || given === "mdy" || given === "text") return given;
  throw new InputError(`The date order must be dmy, mdy or text, not “${given}”.`);
}

function checkClock(given: string): Clock {
  if (given === "hours" || given === "minutes") return given;
  throw new InputError(`The clock must be hours or minutes, not “${given}”.`);
}

export function checkOptions(options: ReadOptions): CheckedOptions {
  const { separator, decimal, dateOrder, clock, headerRow } = options;
  if (headerRow !== undefined && !(Number.isInteger(headerRow) && headerRow >= 0)) {
    const given = Number.isFinite(headerRow) ? `, not ${headerRow}` : "";
    throw new InputError(`The header row must be a line number, or 0 for none${given}.`);
  }
  return {
    ...options,
    separator: separator === undefined ? undefined : checkSeparator(separator),
    decimal: decimal === undefined ? undefined : checkDecimal(decimal),
    dateOrder: dateOrder === undefined ? undefined : checkDateOrder(dateOrder),
    clock: clock === undefined ? undefined : checkClock(clock),
  };
}
