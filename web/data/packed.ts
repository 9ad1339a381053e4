import type { Column, Dataset, NumberColumn, TextColumn } from "./dataset.ts";

// Posting a million separate strings stalls a thread for a long time; posting one does not.

export interface PackedTextColumn extends Omit<TextColumn, "levels"> {
  /** The levels, end to end. */
  letters: string;
  /** Where each level starts, and where the last one ends. */
  bounds: Uint32Array;
}

export type PackedColumn = NumberColumn | PackedTextColumn;

/** A data set as it passes between workers and as the page holds it. */
export interface PackedDataset extends Omit<Dataset, "columns"> {
  columns: PackedColumn[];
}

function packColumn(column: Column): PackedColumn {
  if (column.type !== "text") return column;
  const { levels, ...rest } = column;
  const bounds = new Uint32Array(levels.length + 1);
  levels.forEach((level, code) => {
    bounds[code + 1] = (bounds[code] ?? 0) + level.length;
  });
  return { ...rest, letters: levels.join(""), bounds };
}

/** Empty for the code of a missing cell. */
export function levelOf({ letters, bounds }: PackedTextColumn, code: number): string {
  return code < 0 ? "" : letters.slice(bounds[code], bounds[code + 1]);
}

function unpackColumn(column: PackedColumn): Column {
  if (column.type !== "text") return column;
  const { name, unit, type, codes, bounds } = column;
  const levels = Array.from({ length: bounds.length - 1 }, (_, code) => levelOf(column, code));
  return { name, unit, type, codes, levels };
}

export const pack = (dataset: Dataset): PackedDataset => ({
  ...dataset,
  columns: dataset.columns.map(packColumn),
});

export const unpack = (dataset: PackedDataset): Dataset => ({
  ...dataset,
  columns: dataset.columns.map(unpackColumn),
});

/** For a transfer. Columns may share a buffer. */
export function buffersOf({ columns }: PackedDataset): ArrayBuffer[] {
  const arrays = columns.flatMap<ArrayBufferView>((column) =>
    column.type === "text" ? [column.codes, column.bounds] : [column.values],
  );
  return [...new Set(arrays.map(({ buffer }) => buffer as ArrayBuffer))];
}
