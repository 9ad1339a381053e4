/** An integer is a bigint only where a double cannot hold it. */
export type Value = number | bigint | string | Uint8Array | null;

export interface SqlColumn {
  name: string;
  unit: string;
  values: Value[];
  /** Whether SQLite holds some value as REAL, whole though it may be. */
  real?: boolean;
  /** Where the values come from, if they are not computed. */
  origin?: { schema: string; table: string; column: string };
}

/** A table as SQLite has it, with nothing rounded or interpreted. */
export interface SqlTable {
  rows: number;
  columns: SqlColumn[];
}

export type Kind = "number" | "text" | "time" | "JSON" | "blob" | "mixed" | "empty";

export const isNumber = (value: Value) => typeof value === "number" || typeof value === "bigint";

function isJsonText(text: string): boolean {
  if (!/^[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const isTimeText = (text: string) => /^(?:\d{4}-\d\d-\d\d(?:$|[ T]\d)|\d\d:\d\d:\d\d)/.test(text);

export function kindOf(values: Value[]): Kind {
  const all = (test: (value: Value) => boolean) =>
    values.every((value) => value === null || test(value));
  if (all(() => false)) return "empty";
  if (all(isNumber)) return "number";
  if (all((value) => value instanceof Uint8Array)) return "blob";
  if (!all((value) => typeof value === "string")) return "mixed";
  if (all((value) => isTimeText(value as string))) return "time";
  return all((value) => isJsonText(value as string)) ? "JSON" : "text";
}

export const hexOf = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
