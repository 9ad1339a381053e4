import type { NumberColumn } from "../../../data/dataset.ts";
import { levelOf, type PackedColumn } from "../../../data/packed.ts";
import { timeWriter } from "../../../data/time-text.ts";
import { formatNumber } from "../../../format.ts";

const mostLetters = 16;
const timeWriters = new WeakMap<NumberColumn, (seconds: number) => string>();

/** To the microsecond; dates in UTC. */
export function timeText(column: NumberColumn, seconds: number): string {
  const write = timeWriters.get(column) ?? timeWriter(column);
  timeWriters.set(column, write);
  return write(seconds).replace(/ 00:00:00$/, "");
}

/** With every digit. Empty where missing. */
export function exactText(column: PackedColumn, row: number): string {
  if (column.type === "text") return levelOf(column, column.codes[row] ?? -1);
  const value = column.values[row] ?? Number.NaN;
  if (Number.isNaN(value)) return "";
  return column.type === "time" ? timeText(column, value) : String(value);
}

/** Rounded where it must be to fit a cell: cut off, a number could lose its exponent. */
export function shortNumber(value: number, mostDigits = 15): string {
  let text = formatNumber(value, mostDigits);
  for (let digits = mostDigits - 1; text.length > mostLetters; digits--) {
    text = formatNumber(value, digits);
  }
  // Beside a file with decimal commas, 654,321 would be misread.
  return text.replaceAll(",", "");
}

export function shortText(column: PackedColumn, row: number): string {
  const value = column.type === "number" ? (column.values[row] ?? Number.NaN) : Number.NaN;
  return Number.isNaN(value) ? exactText(column, row) : shortNumber(value);
}

/** With enough digits to show the spread: 10000000.2 ± 0.1 is not 10⁷. */
export function meanText(mean: number, sd: number): string {
  const needed = sd > 0 ? Math.ceil(Math.log10(Math.abs(mean) / sd)) + 3 : 15;
  return shortNumber(mean, Math.min(Math.max(needed, 6), 15));
}

/** The name with its unit, unless it has it already. Times are written as times, not seconds. */
export function columnTitle({ name, unit, type }: PackedColumn): string {
  const named =
    !unit || type === "time" || name.endsWith(`(${unit})`) || name.endsWith(`[${unit}]`);
  return named ? name : `${name} (${unit})`;
}
