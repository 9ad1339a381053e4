export interface Notice {
  /** In kebab-case, and stable for programs. */
  code: string;
  message: string;
  /** The result should not be trusted as it stands. */
  warning?: boolean;
}

export interface NumberColumn {
  name: string;
  unit: string;
  /** Times are in seconds: since 1970 in UTC for dates, since midnight for clock times. */
  type: "number" | "time";
  /** Finite, or NaN where missing. Bytes keep pictures compact. */
  values: Float64Array | Uint8Array;
}

export interface TextColumn {
  name: string;
  unit: string;
  type: "text";
  /** Indices into the levels, or −1 where missing. */
  codes: Int32Array;
  levels: string[];
}

export type Column = NumberColumn | TextColumn;

/** How a file was read. A field is set only where the format lets the student correct it. */
export interface Reading {
  format: "text" | "json" | "xlsx" | "npy" | "npz" | "idx" | "png" | "jpeg" | "sqlite";
  /** One character; " " for any white space; "" for a single column. */
  separator?: string;
  decimal?: "." | ",";
  /** The line of the column names, from 1; 0 for none. */
  headerRow?: number;
  /** Set when dates such as 31/01/2024 were read. */
  dateOrder?: "dmy" | "mdy";
  clock?: "hours" | "minutes";
  /** The sheet, array or table that was read. Unset when several arrays were combined. */
  sheet?: string;
  sheets?: string[];
}

/** A table as the readers give it and the engine takes it. Column names are distinct. */
export interface Dataset {
  name: string;
  rows: number;
  columns: Column[];
  /** Set when the first height × width columns are the pixels of a picture, row by row. */
  image?: { height: number; width: number };
  /** Set when the rows are the links of a matrix: nodes 0 … nodeCount − 1 exist, linked or not. */
  nodeCount?: number;
  reading?: Reading;
  notices: Notice[];
}
