import type { Column, Dataset, Notice } from "../data/dataset.ts";

export interface Inspection {
  rows: number;
  columns: {
    name: string;
    unit: string;
    type: Column["type"];
    missing: number;
    values?: (number | string | null)[];
  }[];
  notices: Notice[];
}

function cellsOf(column: Column): (number | string | null)[] {
  return column.type === "text"
    ? Array.from(column.codes, (code) => column.levels[code] ?? null)
    : Array.from(column.values, (value) => (Number.isNaN(value) ? null : value));
}

function countMissing(column: Column): number {
  let missing = 0;
  if (column.type === "text") for (const code of column.codes) missing += Number(code < 0);
  else for (const value of column.values) missing += Number(Number.isNaN(value));
  return missing;
}

export function inspectDataset(dataset: Dataset, withValues: boolean): Inspection {
  const columns = dataset.columns.map((column) => {
    const { name, unit, type } = column;
    const missing = countMissing(column);
    return { name, unit, type, missing, ...(withValues && { values: cellsOf(column) }) };
  });
  return { rows: dataset.rows, columns, notices: dataset.notices };
}
