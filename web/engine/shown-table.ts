import type { ResultTable } from "./types.ts";

/** How much of a table the page shows. Exports ask for the rest. */
export const mostShown = { rows: 100, columns: 12 };

/** A wide table would cost the page more to receive than a frame costs to draw. */
export function withShownColumns(table: ResultTable): ResultTable {
  const { columns, totalColumns = columns.length } = table;
  return { ...table, columns: columns.slice(0, mostShown.columns), totalColumns };
}
