import { namesItsRows, namesNodes, readsAsNames } from "./names-or-nodes.ts";
import { isKnownUnit } from "./numbers.ts";
import { filled, filledWidth, isBlank, type Row, textOf } from "./row.ts";
import type { Sample } from "./sample.ts";

/** The rows that name the columns. Everything below the last of them is data. */
export interface Header {
  names?: Row;
  units?: Row;
  /** The line on which the data starts. */
  firstLine: number;
  /** The first row is read as data, though it might as well be names. */
  doubtful?: boolean;
}

export const bareUnit = (text: string) => text.replace(/^\((.*)\)$|^\[(.*)\]$/, "$1$2").trim();

/** Units are bracketed or familiar. Single letters such as m, T and V might be names too. */
export function isUnitsRow(row: Row, names: Row, sample: Sample): boolean {
  const texts = filled(row);
  if (sample.valueColumns.length === 0 || sample.count(row, "value") > 0) return false;
  if (texts.every((text) => bareUnit(text) !== text)) return true;
  const units = texts.filter(
    (text) =>
      bareUnit(text) !== text ||
      isKnownUnit(text) ||
      /^(?:-|volts?|seconds?|units?|counts?|a\.u\.)$/i.test(text),
  );
  return 2 * units.length >= texts.length && filled(names).length >= texts.length;
}

const usedWidth = (sample: Sample) =>
  Math.min(sample.width, Math.max(...sample.rows.slice(-5).map(filledWidth)));

/** Wide enough to name the columns, as a title is not. */
function spansTable(row: Row, sample: Sample): boolean {
  const [count, width] = [filled(row).length, usedWidth(sample)];
  const used = Math.max(1, ...sample.rows.slice(-5).map((each) => filled(each).length));
  if (used === 1) return true;
  return count >= Math.max(2, used / 2) || (count === used - 1 && filledWidth(row) === width);
}

const isWords = (row: Row, sample: Sample) =>
  sample.count(row, "value") === 0 && sample.count(row, "word") > 0;

const isData = (row: Row, sample: Sample) =>
  sample.count(row, "value") > 0 && sample.count(row, "word") === 0;

/** Names that are numbers: 0, 1, 2 from pandas, years, or wavelengths after a word. */
function isNumberedHeader(row: Row, sample: Sample): boolean {
  if (isBlank(row.cells[0]) && namesItsRows(row, sample)) return true;
  const columns = sample.valueColumns.filter((column) => sample.kinds(row)[column] === "value");
  const numbersOf = (each: Row) =>
    columns.map((column) => Number(textOf(each.cells[column]) || NaN));
  const numbers = numbersOf(row);
  const below = sample.rows.filter(({ line }) => line > row.line).map(numbersOf);
  const rises = (values: number[]) =>
    values.every((value, at) => at === 0 || value > (values[at - 1] ?? 0));
  if (numbers.length < 2 || below.length === 0 || !rises(numbers)) return false;
  const isYear = (value: number) => Number.isInteger(value) && value >= 1800 && value <= 2100;
  const corner = sample.kinds(row)[0];
  if (corner !== "value" && numbers.every(isYear) && !below.flat().some(isYear)) return true;
  if (corner === "word" && sample.valueColumns[0] === 0) return numbers.length >= 3;
  if (!numbers.every((value, at) => value === at)) return false;
  if (isBlank(row.cells[0])) return true;
  return numbers.length >= 3 && !below.some((values) => values.every(Number.isInteger));
}

/** The first row of data, past any settings that merely look like one. */
function firstDataIndex(sample: Sample): number {
  const { rows } = sample;
  const first = rows.findIndex((row) => isData(row, sample));
  if (first < 0) return rows.findIndex((row) => sample.count(row, "value") > 0);
  let wideSettings = false;
  for (let at = first; at + 1 < rows.length; at++) {
    const [above, row] = [rows[at - 1], rows[at] as Row];
    if (isData(row, sample)) {
      const wide = filledWidth(row) >= usedWidth(sample) && row.cells.length <= sample.width;
      if (wide && (sample.kinds(row)[0] !== "word" || at > 40)) return first;
      wideSettings ||= wide;
    } else if (
      isWords(row, sample) &&
      spansTable(row, sample) &&
      filledWidth(row) >= usedWidth(sample)
    ) {
      const apart = above !== undefined && row.line > above.line + 1;
      const repeats = rows
        .slice(0, first)
        .some((other) => filled(other).join() === filled(row).join());
      const next = rows.findIndex((other, index) => index > at && isData(other, sample));
      if (!repeats && next > 0 && next <= at + 2 && (apart || !wideSettings)) return next;
    }
  }
  return first;
}

/** A first row whose one number is bad, or that says OVER throughout, looks like a second header. */
function isBadFirstRow(row: Row, above: Row, sample: Sample): boolean {
  const adjoins = row.line === above.line + 1 && filled(above).length === usedWidth(sample);
  return (
    adjoins &&
    (sample.count(row, "word") === 1 || new Set(filled(row)).size === 1) &&
    filled(row).length > 1 &&
    new Set(filled(above)).size > 1 &&
    above.cells.length === row.cells.length
  );
}

/** However many of its cells are bad, a row is data if it follows one that starts with a value. */
const continuesData = (row: Row, above: Row | undefined, sample: Sample) =>
  above?.line === row.line - 1 &&
  above.cells.length === sample.width &&
  filled(above).length > 1 &&
  sample.count(above, "value") > 0 &&
  sample.kinds(above)[0] === "value" &&
  !isData(above, sample);

/** Such as “Samples, 100”, a blank line above the numbers. */
const isSetting = (row: Row, next: Row | undefined, sample: Sample) =>
  next !== undefined &&
  next.line > row.line + 1 &&
  sample.valueColumns[0] === 0 &&
  sample.kinds(row)[0] === "word" &&
  filled(row).length === 2;

function headerAboveValues(sample: Sample): Header {
  const { rows } = sample;
  let start = Math.max(0, firstDataIndex(sample));
  const headerAt = (at: number, units?: Row): Header => ({
    names: rows[at],
    units,
    firstLine: ((units ?? rows[at])?.line ?? 0) + 1,
  });
  for (let at = start - 1; at >= 0; at--) {
    const [above, row] = [rows[at - 1], rows[at] as Row];
    const underNames = above !== undefined && isWords(above, sample) && spansTable(above, sample);
    if (underNames && isUnitsRow(row, above, sample)) return headerAt(at - 1, row);
    if (continuesData(row, above, sample)) {
      start = at;
      continue;
    }
    if (isWords(row, sample)) {
      if (!spansTable(row, sample)) {
        if (underNames) continue;
        break;
      }
      const headsMatrix = isBlank(row.cells[0]) || namesItsRows(row, sample);
      const isLink = sample.width <= 3 && !above && namesNodes(row, sample) && !headsMatrix;
      if (!isLink && !(underNames && isBadFirstRow(row, above, sample))) return headerAt(at);
    } else if (isSetting(row, rows[at + 1], sample)) {
      break;
    } else if (!underNames && sample.count(row, "value") > 0) {
      const named =
        sample.kinds(row)[0] !== "value" && sample.count(row, "word") > sample.count(row, "value");
      if (named || isNumberedHeader(row, sample)) return headerAt(at);
      if (row.cells.length !== sample.width) break;
    }
    start = at;
  }
  // A lone number above a wider table is a count or a date.
  if (rows[start]?.cells.length === 1 && sample.width > 1 && start + 2 < rows.length) start++;
  const top = rows[start] as Row;
  return isNumberedHeader(top, sample) ? headerAt(start) : { firstLine: top.line };
}

/** Among words alone, the first row stays data unless something marks it as names. */
function headerAboveWords(sample: Sample): Header {
  const { rows } = sample;
  const top = (rows.find((row) => spansTable(row, sample)) ?? rows[0]) as Row;
  if (readsAsNames(top, sample)) return { names: top, firstLine: top.line + 1 };
  const isPlain = top === rows.at(-1) || namesNodes(top, sample) || /\d/.test(top.cells.join());
  return { firstLine: top.line, doubtful: !isPlain };
}

export function findHeader(sample: Sample): Header {
  return sample.valueColumns.length > 0 ? headerAboveValues(sample) : headerAboveWords(sample);
}
