import Papa from "papaparse";
import type { Column, Dataset } from "../data/dataset.ts";
import { InputError } from "../input-error.ts";

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

export interface ReadOptions {
  separator?: string;
  decimal?: string;
  headerRow?: number;
  sheet?: string;
  labels?: SourceFile;
}

function toColumn(name: string, cells: string[]): Column {
  const isMissing = (cell: string) => cell === "" || cell === "NA";
  if (cells.every((cell) => isMissing(cell) || Number.isFinite(Number(cell)))) {
    const values = Float64Array.from(cells, (cell) => (isMissing(cell) ? NaN : Number(cell)));
    return { name, unit: "", type: "number", values };
  }
  const levels = [...new Set(cells.filter((cell) => !isMissing(cell)))];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = Int32Array.from(cells, (cell) => codeOf.get(cell) ?? -1);
  return { name, unit: "", type: "text", codes, levels };
}

export async function readDataset(file: SourceFile, options: ReadOptions = {}): Promise<Dataset> {
  const [header, ...rows] = Papa.parse<string[]>(new TextDecoder().decode(file.bytes), {
    delimiter: options.separator ?? ",",
    skipEmptyLines: true,
  }).data;
  if (!header || rows.length === 0) throw new InputError(`${file.name} holds no rows of data.`);
  const columns = header.map((name, index) =>
    toColumn(
      name,
      rows.map((row) => row[index]?.trim() ?? ""),
    ),
  );
  return { name: file.name, rows: rows.length, columns, notices: [] };
}
