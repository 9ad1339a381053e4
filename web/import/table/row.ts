/** Text as it was written, or a number from a format that has them. Empty is "". */
export type Cell = string | number;

export interface Row {
  /** From 1. */
  line: number;
  cells: Cell[];
  /** The line as written, where there is one. */
  text?: string;
  strayQuote?: boolean;
}

/** Rows that can be gone through more than once, without being held. */
export interface RowSource {
  rows(): Iterable<Row>;
  /** No fewer than there are rows. */
  lineCount: number;
  /** What messages call a row. */
  noun: "line" | "row" | "record";
  separator?: string;
}

export const isBlank = (cell: Cell | undefined) =>
  cell === undefined || (typeof cell === "string" && cell.trim() === "");

export const textOf = (cell: Cell | undefined) => String(cell ?? "").trim();

export const filled = ({ cells }: Row) => cells.map(textOf).filter((text) => text !== "");

/** The number of cells up to the last one that is filled. */
export const filledWidth = ({ cells }: Row) => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

/** A line of dashes under the names, as in Markdown. */
export const isRule = ({ text = "" }: Row) => /^[-=|:+ \t]+$/.test(text) && /---|===/.test(text);

/** Not a spreadsheet's error, a colour, or a lone # or % that names a column. */
export const commentMark =
  /^\s*(?!#(?:N\/?[AV]|[A-Z/0]+[!?])|#[\da-fA-F]{6}[,;]|[#%][,;])(?:#+|%+|\/\/)/;

export const isComment = ({ text }: Row) => text !== undefined && commentMark.test(text);

/** The most frequent value; of several, the last to reach that count. */
export function commonest(values: number[]): number | undefined {
  const counts = new Map<number, number>();
  let best: number | undefined;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (best === undefined || count >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

/** The first rows that are not blank: enough to see past a long preamble, and no more. */
export function sampleOf(rows: Iterable<Row>): Row[] {
  const sample: Row[] = [];
  let [counted, cells] = [0, 0];
  for (const row of rows) {
    if (row.cells.every(isBlank) || isRule(row)) continue;
    sample.push(row);
    cells += row.cells.length;
    if (!isComment(row)) counted++;
    if (counted >= 600 || sample.length >= 20_000 || (cells > 30_000 && counted >= 12)) break;
  }
  return sample;
}
