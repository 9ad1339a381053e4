import { checkCount } from "../import/limits.ts";

// Lower than the readers' limits, since a table is held several times over on its way through.

export const mostRows = 5_000_000;
export const mostCells = 20_000_000;
/** Of text and blobs in one result. */
export const mostBytes = 200_000_000;
export const mostSeconds = 60;
export const mostMemory = 1_000_000_000;
/** These two are SQLite's own. */
const mostColumns = 2000;
export const mostDatabases = 10;

export function checkShape(name: string, rows: number, columns: number): void {
  const subject = `For SQL, ${name}`;
  checkCount(subject, rows, mostRows, "row");
  checkCount(subject, columns, mostColumns, "column");
  checkCount(subject, rows * columns, mostCells, "cell");
}
