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

/** A table as the readers give it and the engine takes it. Column names are distinct. */
export interface Dataset {
  name: string;
  rows: number;
  columns: Column[];
  /** Set when the first height × width columns are the pixels of a picture, row by row. */
  image?: { height: number; width: number };
  /** Set when the rows are the links of a matrix: nodes 0 … nodeCount − 1 exist, linked or not. */
  nodeCount?: number;
  notices: Notice[];
}
