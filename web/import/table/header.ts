import { isKnownUnit } from "./numbers.ts";
import { filledWidth, isBlank, type Row, textOf } from "./row.ts";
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

const usualName =
  /^(?:source|target|src|dst|dest(?:ination)?|origin|from|to|(?:from|to|source|target)[ _]?(?:node)?[ _]?(?:id)?|node[ _]?\w?|id[ _]?\d?|name|label|class|category|group|type|species|parent|child|sender|receiver|page|link|links?[ _]?to|user|person|actor|character|author|cit(?:ing|ed)|start|end|head|tail|follower|followee|text|word|weight|value)s?(?:[ _]?(?:[12ab]|id|name))?$/i;

const filled = ({ cells }: Row) => cells.map(textOf).filter((text) => text !== "");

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
      /^(?:volts?|seconds?|units?|counts?|a\.u\.)$/i.test(text),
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

/** A node's name comes back further down, and a column's name does not. */
function recurs(row: Row, sample: Sample): boolean {
  const ends = (each: Row) => each.cells.slice(0, 2).map(textOf);
  const own = ends(row).filter(
    (text, column) => sample.kinds(row)[column] === "word" && text !== "",
  );
  const isRepeat = (other: Row) => ends(other).join() === ends(row).join();
  return sample.rows.some(
    (other) =>
      other.line > row.line && !isRepeat(other) && ends(other).some((text) => own.includes(text)),
  );
}

/** Names that are numbers: 0, 1, 2 from pandas, years, or wavelengths after a word. */
function isNumberedHeader(row: Row, sample: Sample): boolean {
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

/** With one column of numbers beside text, a first row with a bad cell looks like a second header. */
function isBadFirstRow(row: Row, above: Row, sample: Sample): boolean {
  const adjoins = row.line === above.line + 1 && filled(above).length === usedWidth(sample);
  return (
    adjoins &&
    sample.count(row, "word") === 1 &&
    filled(row).length > 1 &&
    above.cells.length === row.cells.length
  );
}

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
    if (isWords(row, sample)) {
      if (!spansTable(row, sample)) {
        if (underNames) continue;
        break;
      }
      const isLink = sample.width <= 3 && !above && recurs(row, sample);
      if (!isLink && !(underNames && isBadFirstRow(row, above, sample))) return headerAt(at);
    } else if (isSetting(row, rows[at + 1], sample)) {
      break;
    } else if (!underNames && sample.count(row, "value") > 0) {
      const named = sample.count(row, "word") > sample.count(row, "value");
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

/** The pattern of capitals, small letters and digits, such as Aa for Alice. */
const styleOf = (text: string) =>
  (/\d/.test(text) ? "9" : "") +
  (/^\p{Lu}/u.test(text) ? "A" : "") +
  (/\p{Ll}/u.test(text) ? "a" : "");

/** Among words alone, the first row stays data unless something marks it as names. */
function headerAboveWords(sample: Sample): Header {
  const start = Math.max(
    0,
    sample.rows.findIndex((row) => spansTable(row, sample)),
  );
  const [top, ...below] = sample.rows.slice(start) as [Row, ...Row[]];
  const texts = top.cells.map(textOf);
  const standsOut = (text: string, column: number) =>
    below.every(({ cells }) => styleOf(textOf(cells[column])) !== styleOf(text));
  const recursBelow = (text: string, column: number) =>
    text !== "" && below.some(({ cells }) => textOf(cells[column]) === text);
  const isLoneLink =
    below.length === 0 &&
    /^(?:[^\s,;]+ +[^\s,;]+|[A-W][,;\t] ?[A-W])$/.test(textOf(top.text)) &&
    top.cells.length === 2 &&
    texts.join() !== "x,y";
  const named =
    filled(top).every((text) => usualName.test(text) && !texts.some(recursBelow)) ||
    (!isLoneLink &&
      !recurs(top, sample) &&
      !texts.some(recursBelow) &&
      (sample.width > 2 || texts.some((text) => usualName.test(text)) || texts.every(standsOut)));
  if (named) return { names: top, firstLine: top.line + 1 };
  return {
    firstLine: top.line,
    doubtful: below.length > 0 && !recurs(top, sample) && !/\d/.test(texts.join()),
  };
}

export function findHeader(sample: Sample): Header {
  return sample.valueColumns.length > 0 ? headerAboveValues(sample) : headerAboveWords(sample);
}
