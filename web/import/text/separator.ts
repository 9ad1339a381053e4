import type { CheckedOptions } from "../options.ts";
import { kindOf } from "../table/cells.ts";
import { type Cell, commonest, isComment, type Row, sampleOf, textOf } from "../table/row.ts";
import { recordsOf } from "./records.ts";

/** In order of preference. A space stands for any white space. */
const candidates = ["\t", ";", ",", "|", " "];

const isValue = (text: string) => kindOf(text) === "value";

/** Whether a cell looks like several cells that the wrong separator has left joined. */
function isJoined(cell: Cell, separator: string): boolean {
  const text = textOf(cell);
  if (!/[\t;,| ]/.test(text)) return false;
  if (isValue(text)) return separator === "," && /^\d+ \d+$/.test(text);
  // A cell with a space in it was quoted.
  if (separator === " ") return !text.includes(" ") && /,|[;|]$|\d[;|]|[;|][-\d]/.test(text);
  const pieces = text.split(/[\t;,|]/);
  return (pieces.length > 1 && pieces.some(isValue)) || text.split(/ +/).every(isValue);
}

/** Lines of numbers say more about the table than the prose above it does. */
function weightOf({ text = "" }: Row): number {
  const pieces = text.slice(0, 200).match(/[^\s,;|"]+/g) ?? [];
  return 2 * pieces.filter((piece) => /^[-+.]*\d/.test(piece)).length >= pieces.length ? 1 : 0.2;
}

const dataRows = (text: string, separator: string, firstLine: number) =>
  sampleOf(recordsOf(text, separator)).filter((row) => row.line >= firstLine && !isComment(row));

/** From 0 to 1: how evenly and cleanly the rows are split. */
function scoreOf(rows: Row[], separator: string): number {
  const split = rows.filter(({ cells }) => cells.length > 1);
  const heavy = split.filter((row) => weightOf(row) === 1);
  const width = commonest((heavy.length > 0 ? heavy : split).map(({ cells }) => cells.length));
  let [total, splitWeight, score] = [0, 0, 0];
  for (const row of rows) {
    const weight = weightOf(row);
    total += weight;
    if (row.cells.length < 2) continue;
    splitWeight += weight;
    const joined = row.strayQuote || row.cells.some((cell) => isJoined(cell, separator));
    score += weight * (row.cells.length === width ? 1 : 0.7) * (joined ? 0.4 : 1);
  }
  const headed = separator !== " " && split.length > 1 && rows[0]?.cells.length === width;
  const most = separator === " " ? splitWeight > 0.6 * total : splitWeight >= total / 2;
  return total > 0 && (headed || most) ? score / total : 0;
}

/** One column whose values hold a space or a comma: dates with times, or 1,5 below a lone name. */
function isOneColumn(rows: Row[], decimal: string | undefined): boolean {
  const [first = "", ...below] = rows.map(({ text }) => textOf(text));
  const named = kindOf(first) === "word" && /\p{L}/u.test(first) && !/[,;\t]/.test(first);
  const hasOneName = named && /^\S+(?: [([].*)?$/.test(first);
  const lines = named ? below : [first, ...below];
  const values = lines.filter(isValue);
  const words = lines.filter((line) => kindOf(line) === "word");
  if (values.length === 0 || words.length > values.length / 2) return false;
  if (
    words.some((line) => /[,;\t|]/.test(line)) ||
    (!hasOneName && values.some((line) => /\d \d{3}(?!\d)/.test(line)))
  ) {
    return false;
  }
  if (!values.some((line) => /\d,\d/.test(line))) return !words.some((line) => line.includes(" "));
  return named || decimal === "," || values.some((line) => /^-?\d+,0\d+$/.test(line));
}

/** Where a few lines of numbers follow a page of prose, the last line of that prose; else 0. */
function endOfProse(lines: Row[]): number {
  const hasWords = ({ text = "" }: Row) => /\p{L}{2}|(?<!\d)\p{L}/u.test(text);
  const last = lines.findLastIndex(hasWords);
  const below = lines.length - 1 - last;
  return below >= 3 && last > 2 * below ? (lines[last]?.line ?? 0) : 0;
}

/** The separator that splits the first lines best, or "" for a single column. */
export function findSeparator(text: string, { headerRow = 0, decimal }: CheckedOptions): string {
  const start = text.slice(0, 8_000_000);
  const firstLine = headerRow || endOfProse(dataRows(start, "", 0));
  const lines = dataRows(start, "", firstLine);
  const namedInComment = /^[#%].*,.*\n[-+\d]/m.test(start.slice(0, 2000));
  if (!namedInComment && isOneColumn(lines, decimal)) return "";
  let best = { separator: "", score: 0 };
  for (const separator of candidates) {
    if (separator !== " " && !start.includes(separator)) continue;
    const score = scoreOf(dataRows(start, separator, firstLine), separator);
    if (score > best.score + 1e-9) best = { separator, score };
  }
  return best.separator;
}
