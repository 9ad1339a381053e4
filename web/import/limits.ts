import { formatCount } from "../format.ts";
import { InputError } from "../input-error.ts";
import { counted } from "./wording.ts";

/** In bytes, also after unpacking. */
export const largestFile = 400_000_000;
/** JSON and the XML of a workbook are held as objects while they are read, at many times their size. */
export const largestDocument = 100_000_000;
export const mostRows = 20_000_000;
export const mostColumns = 100_000;
export const mostCells = 64_000_000;
/** Different texts in one column. */
export const mostLevels = 5_000_000;
export const mostPixels = 25_000_000;

const megabytes = (bytes: number) => `${formatCount(Math.ceil(bytes / 1e6))} MB`;

/** For callers to refuse a file before they read its bytes. */
export function checkFileSize(name: string, bytes: number, limit = largestFile): void {
  if (bytes <= limit) return;
  throw new InputError(
    `${name} is too large: ${megabytes(bytes)}, where the limit is ${megabytes(limit)}.`,
  );
}

export function checkCount(name: string, count: number, limit: number, noun: string): void {
  if (count <= limit) return;
  throw new InputError(
    `${name} is too large: ${counted(count, noun)}, where the limit is ${counted(limit, noun)}.`,
  );
}

export function checkShape(name: string, rows: number, columns: number): void {
  checkCount(name, rows, mostRows, "row");
  checkCount(name, columns, mostColumns, "column");
  checkCount(name, rows * columns, mostCells, "cell");
}
