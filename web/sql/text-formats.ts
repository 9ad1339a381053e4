import { csvOf } from "../export/table-files.ts";
import { hexOf, kindOf, type SqlColumn, type SqlTable, type Value } from "./table.ts";

// A query's result as text, with every digit. Blobs are written in hexadecimal.

/** Text has no other place for a unit than the column's name. */
function titleOf({ name, unit }: SqlColumn): string {
  const named = !unit || name.endsWith(`(${unit})`) || name.endsWith(`[${unit}]`);
  return named ? name : `${name} (${unit})`;
}

function csvText({ columns }: SqlTable): string {
  const cell = (value: Value) => (value instanceof Uint8Array ? hexOf(value) : (value ?? ""));
  return csvOf({
    columns: columns.map((column) => ({ key: titleOf(column), values: column.values.map(cell) })),
  });
}

/** Records, one a line. A column of JSON is nested in them, and an infinite number is null. */
function jsonText({ rows, columns }: SqlTable): string {
  const writers = columns.map((column) => {
    const key = JSON.stringify(titleOf(column));
    const isJson = kindOf(column.values) === "JSON";
    return (row: number) => {
      const value = column.values[row] ?? null;
      if (isJson || typeof value === "bigint") return `${key}:${value}`;
      return `${key}:${JSON.stringify(value instanceof Uint8Array ? hexOf(value) : value)}`;
    };
  });
  const records = Array.from(
    { length: rows },
    (_, row) => `{${writers.map((write) => write(row))}}`,
  );
  return `[\n${records.join(",\n")}\n]\n`;
}

export const textFormats = { csv: csvText, json: jsonText };
export type TextFormat = keyof typeof textFormats;
