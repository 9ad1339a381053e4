import type { Column, Dataset, Notice } from "../data/dataset.ts";
import { timeWriter } from "../data/time-text.ts";
import { formatList, quoted } from "../import/wording.ts";
import { checkShape } from "./limits.ts";
import { distinctNames } from "./names.ts";
import type { SqlTable, Value } from "./table.ts";

/** Times become the text that SQLite's date functions take, and that sorts in order of time. */
function valuesOf(column: Column): Value[] {
  if (column.type === "text")
    return Array.from(column.codes, (code) => column.levels[code] ?? null);
  const write = column.type === "time" ? timeWriter(column) : Number;
  return Array.from(column.values, (value) => (Number.isNaN(value) ? null : write(value)));
}

/** Renames the columns that SQLite could not tell apart, and says so. */
export function nameApart({ columns }: SqlTable): Notice[] {
  const names = distinctNames(
    columns.map(({ name }, at) => name.replaceAll("\0", "") || `column ${at + 1}`),
  );
  const changes = columns.flatMap((column, at) => {
    const before = column.name;
    column.name = names[at] as string;
    return before === column.name ? [] : `${quoted(before)} to ${quoted(column.name)}`;
  });
  if (changes.length === 0) return [];
  const message = `Renamed, as names in SQL must differ by more than case: ${formatList(changes)}.`;
  return [{ code: "columns-renamed", message }];
}

export function tableOfDataset({ name, rows, columns }: Dataset): SqlTable {
  checkShape(name, rows, columns.length);
  return {
    rows,
    columns: columns.map((column) => ({
      name: column.name,
      unit: column.type === "time" ? "" : column.unit,
      values: valuesOf(column),
    })),
  };
}
