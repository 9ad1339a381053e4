import type { Notice } from "../data/dataset.ts";
import type { ReadOptions, SourceFile } from "../import/options.ts";
import type { Kind } from "./table.ts";

/** What a query's result is called once it is the data. */
export const resultName = "Query result";

export interface TableFile extends SourceFile {
  options?: ReadOptions;
  /** What a query calls it. Without this, it is named after the file. */
  table?: string;
}

export interface Place {
  schema: string;
  name: string;
}

export interface ColumnInfo {
  name: string;
  unit: string;
  /** Unknown in a view. */
  kind?: Kind;
}

export interface ListedColumn extends ColumnInfo {
  /** The name, in quotes if it needs them. */
  typed: string;
}

export interface ListedTable extends Place {
  /** The name, with quotes and its database's name if it needs them. */
  typed: string;
  /** Unknown for a view. */
  rows?: number;
  columns: ListedColumn[];
}

/** What one file has given to the workspace. */
export interface ListedFile {
  file: string;
  /** Of its table or its database, or what the names of its sheets start with. */
  name: string;
  tables: ListedTable[];
  notices: Notice[];
  /** Why it has no tables. */
  problem?: string;
}
