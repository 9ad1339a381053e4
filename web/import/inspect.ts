import type { Column, Dataset, Notice } from "../data/dataset.ts";

export interface Inspection {
  rows: number;
  columns: {
    name: string;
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

export function inspectDataset(dataset: Dataset, withValues: boolean): Inspection {
  const columns = dataset.columns.map((column) => {
    const values = cellsOf(column);
    const missing = values.filter((value) => value === null).length;
    return { name: column.name, type: column.type, missing, ...(withValues && { values }) };
  });
  return { rows: dataset.rows, columns, notices: dataset.notices };
}
