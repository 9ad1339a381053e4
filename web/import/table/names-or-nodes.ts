import { type Row, textOf } from "./row.ts";
import type { Sample } from "./sample.ts";

// A first row of words may name the columns, or be the first link of a list without a header.

const usualName =
  /^(?:source|target|src|dst|dest(?:ination)?|origin|from|to|(?:from|to|source|target)[ _]?(?:node)?[ _]?(?:id)?|node[ _]?\w?|id[ _]?\d?|name|label|class|category|group|type|species|parent|child|sender|receiver|page|link|links?[ _]?to|user|person|actor|character|author|cit(?:ing|ed)|start|end|head|tail|follower|followee|text|word|weight|value)s?(?:[ _]?(?:[12ab]|id|name))?$/i;

const certainPair = /^(?:source,target|from,to|x,y)$/i;

const endsOf = ({ cells }: Row) => cells.slice(0, 2).map(textOf);

/** The rows below a row, without its repeats. */
const rowsBelow = (row: Row, { rows }: Sample) =>
  rows.filter((other) => other.line > row.line && endsOf(other).join() !== endsOf(row).join());

/** A node's name comes back further down, and a column's name does not. */
export function namesNodes(row: Row, sample: Sample): boolean {
  if (certainPair.test(endsOf(row).join())) return false;
  const words = endsOf(row).filter((_, column) => sample.kinds(row)[column] === "word");
  return rowsBelow(row, sample).some((other) => endsOf(other).some((text) => words.includes(text)));
}

/** The names of a square matrix's columns come back too, in any order, as those of its rows. */
export function namesItsRows(row: Row, sample: Sample): boolean {
  const labels = rowsBelow(row, sample).map(({ cells }) => textOf(cells[0]));
  const names = row.cells.slice(1 - sample.width).map(textOf);
  const distinct = new Set(labels).size === labels.length;
  return labels.length > 1 && distinct && labels.every((label) => names.includes(label));
}

/** The pattern of capitals, small letters and digits, such as Aa for Alice. */
const styleOf = (text: string) =>
  (/\d/.test(text) ? "9" : "") +
  (/^\p{Lu}/u.test(text) ? "A" : "") +
  (/\p{Ll}/u.test(text) ? "a" : "");

/** “Ann Bob” or “A,B” on its own is a link, and “time,voltage” a header without data. */
const isLoneLink = ({ text, cells }: Row) =>
  cells.length === 2 && /^(?:[^\s,;]+ +[^\s,;]+|[A-W][,;\t] ?[A-W])$/.test(textOf(text));

/** A few answers, each given many times over, as in a survey. */
const areCategories = (cells: string[]) => new Set(cells).size <= Math.min(10, cells.length / 3);

/** One column of answers is enough, unless its words also stand in the other, as nodes do. */
function holdsAnswers([first = [], second = []]: string[][]): boolean {
  const repeats = (cells: string[]) =>
    new Set(cells).size > 1 && new Set(cells).size <= cells.length / 3;
  const words = new Set(first);
  return (repeats(first) || repeats(second)) && !second.some((cell) => cell && words.has(cell));
}

/** For the first row of a table that holds only words. */
export function readsAsNames(row: Row, sample: Sample): boolean {
  if (certainPair.test(endsOf(row).join())) return true;
  const below = rowsBelow(row, sample);
  const columns = row.cells.map((cell, column) => ({
    name: textOf(cell),
    cells: below.map(({ cells }) => textOf(cells[column])),
  }));
  if (namesNodes(row, sample) || columns.some(({ name, cells }) => name && cells.includes(name)))
    return false;
  // page1 is a usual name, but not above page3.
  const isUsual = columns.some(({ name, cells }) => {
    const stem = name.replace(/[\dab]$/i, "");
    return usualName.test(name) && (stem === name || !cells.some((cell) => cell.startsWith(stem)));
  });
  if (isUsual || sample.width > 2) return true;
  if (below.length === 0) return !isLoneLink(row);
  if (columns.every(({ cells }) => areCategories(cells))) return true;
  if (holdsAnswers(columns.map(({ cells }) => cells))) return true;
  return columns.every(({ name, cells }) => cells.every((cell) => styleOf(cell) !== styleOf(name)));
}
