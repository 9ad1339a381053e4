import { parseTypedNumber } from "../../engine/value-text.ts";
import { InputError } from "../../input-error.ts";

/** The texts of a matrix's entries, row by row. */
export type Cells = string[][];

const isFilled = (text: string) => text.trim() !== "";
const trimmed = (texts: string[]) => texts.map((text) => text.trim());

// "A = np.array(" may come before the brackets. "inv(" or "2*" would change the matrix.
const bracketed = /^(?:[^[]*=)?\s*(?:(?:np\.|numpy\.)?(?:array|[mM]atrix)\()?\s*(\[.*\])[\s);]*$/s;

const bracketedRow = /\[([^[\];]*)\]/g;

/** As Python or MATLAB writes a matrix. Any other text stays as it is. */
function withoutBrackets(text: string): string {
  const whole = bracketed.exec(text)?.[1];
  if (whole === undefined) return text;
  if (whole.lastIndexOf("[") === 0) return whole.slice(1, -1);
  // Each row has brackets of its own, and may run over several lines.
  const rows = [...whole.matchAll(bracketedRow)].map(([, row = ""]) => row);
  if (!/^\[?[,;\s]*\]?$/.test(whole.replace(bracketedRow, ""))) return text;
  return rows.map((row) => row.replace(/\s+/g, " ")).join("\n");
}

/** Reads a parameter's value as src/lab/typed_matrix.h does. */
export function cellsOf(value: string): Cells {
  const bare = withoutBrackets(value);
  const rows = trimmed(bare.split(/[;\n]/).filter(isFilled));
  return rows.map((row) => trimmed(row.split(bare.includes(",") ? "," : /\s+/)));
}

/** As the engine reads it, with a fraction kept as one. Undefined if it is no number. */
export function entryOf(cell: string): string | undefined {
  try {
    const terms = cell.split("/").map((term) => parseTypedNumber("", term));
    const [above = 0, below = 1] = terms;
    const usable = terms.length <= 2 && [...terms, above / below].every(Number.isFinite);
    return usable ? terms.join("/") : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function valueOfCells(cells: Cells): string {
  return cells.map((row) => row.map(entryOf).join(",")).join(";");
}

/** From a spreadsheet, a CSV file, or the way Python or MATLAB writes a matrix. */
export function pastedCells(text: string): Cells {
  // Tabs stay, since one at the start of a line stands for an empty cell.
  const lines = withoutBrackets(text)
    .split(/\r\n?|\n/)
    .filter(isFilled)
    .map((line) => line.replace(/;\s*$/, ""));
  const rows = lines.length === 1 ? lines.flatMap((line) => line.split(";")) : lines;
  const separator = ["\t", ";", ","].find((mark) => rows.some((row) => row.includes(mark)));
  return rows.map((row) => trimmed(separator ? row.split(separator) : row.trim().split(/\s+/)));
}

/** Cut or filled up to the size. */
export function resized(cells: Cells, rows: number, columns: number, filling: string): Cells {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cells[row]?.[column] ?? filling),
  );
}

export const widthOf = (cells: Cells) => cells.reduce((most, row) => Math.max(most, row.length), 0);

/**
 * A block in the first cell is the new matrix. A row, a column, or a block anywhere else
 * overwrites cells, as in a spreadsheet. Cells that nothing fills are left empty.
 */
export function withBlock(cells: Cells, block: Cells, top: number, left: number): Cells {
  const replaces = top + left === 0 && block.length > 1 && widthOf(block) > 1;
  const kept = replaces ? [] : cells;
  const rows = Math.max(kept.length, top + block.length);
  const columns = Math.max(widthOf(kept), left + widthOf(block));
  return resized(kept, rows, columns, "").map((row, at) =>
    row.map((cell, column) => block[at - top]?.[column - left] ?? cell),
  );
}
