import Papa from "papaparse";
import type { PackedDataset } from "../../../data/packed.ts";
import type { Corrections } from "../../../import/options.ts";
import { type DataSource, sourceOfText } from "../source.ts";
import { columnTitle, exactText } from "./cell-text.ts";

/** The first line holds the column names. */
export type Cells = string[][];

const mostGridColumns = 30;
const mostGridCells = 3000;

export interface Draft {
  name: string;
  cells: Cells;
  /** Known only for data that has been read before. */
  corrections?: Corrections;
}

export const fitsGrid = (lines: number, columns: number) =>
  columns <= mostGridColumns && lines * columns <= mostGridCells;

export const isBlank = (line: string[]) => line.every((cell) => cell.trim() === "");

export const blankDraft = (): Draft => ({ name: "Typed data", cells: [["", "", ""]] });

/** Pictures and matrices have a shape that a table of text would lose. */
export function isEditable({ rows, columns, image, nodeCount }: PackedDataset): boolean {
  return !image && nodeCount === undefined && fitsGrid(rows + 1, columns.length);
}

/** Numbers keep the file's decimal mark, which is the one that the student will type. */
export function draftOf({ name, rows, columns, reading }: PackedDataset): Draft {
  const decimal = reading?.decimal ?? ".";
  const lineOf = (row: number) =>
    columns.map((column) => {
      const text = exactText(column, row);
      return column.type === "number" ? text.replace(".", decimal) : text;
    });
  return {
    name: /^Typed data$| \(edited\)$/.test(name) ? name : `${name} (edited)`,
    cells: [columns.map(columnTitle), ...Array.from({ length: rows }, (_, row) => lineOf(row))],
    corrections: { decimal, headerRow: 1 },
  };
}

/** Cells as a spreadsheet copies them. */
export function parseCopied(text: string): Cells {
  return Papa.parse<string[]>(text.replace(/[\r\n]+$/, ""), { delimiter: "\t" }).data;
}

/** The grid as a file, for the same reader as any other. Undefined if nothing is typed. */
export function sourceOfDraft({ name, cells, corrections }: Draft): DataSource | undefined {
  const [names = []] = cells;
  const filled = cells.filter((line) => !isBlank(line));
  if (filled.length === 0) return undefined;
  const used = names.map((_, at) => at).filter((at) => filled.some((line) => line[at]?.trim()));
  const text = Papa.unparse(
    filled.map((line) => used.map((at) => line[at]?.trim() ?? "")),
    // Unquoted, these would start a comment.
    { delimiter: "\t", quotes: (cell: string) => /^[#%]/.test(cell) },
  );
  // Numbers in the line of names are more likely data, and the reader is left to judge.
  const named = names.some((cell) => /^\s*\p{L}/u.test(cell));
  const headerRow = named ? 1 : isBlank(names) ? undefined : corrections?.headerRow;
  // One column may be whole lines of a text file, pasted in.
  const separator = used.length > 1 || corrections ? "\t" : undefined;
  return sourceOfText(name, text, { ...corrections, separator, headerRow });
}
