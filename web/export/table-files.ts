import Papa from "papaparse";
import type { ResultTable } from "../engine/types.ts";

type Column = ResultTable["columns"][number];

interface Cells {
  columns: { key: string; values: ArrayLike<number | bigint | string> }[];
}

const rowCount = ({ columns }: Cells) => columns[0]?.values.length ?? 0;

/** Where the decimal mark is a comma, a spreadsheet starts cells at semicolons, heedless of quotes. */
const guarded = (text: string) => text.replace(/[;\r\n](?=[ \t]*[=+\-@])/g, "$&'");

function cell(value: unknown): unknown {
  if (typeof value === "string") return guarded(value);
  return Number.isNaN(value) ? "" : value;
}

/** Every digit. An undefined number is an empty cell, and the mark tells Excel that it is UTF-8. */
export function csvOf(table: Cells): string {
  const data = Array.from({ length: rowCount(table) }, (_, row) =>
    table.columns.map(({ values }) => cell(values[row])),
  );
  const fields = table.columns.map(({ key }) => guarded(key));
  // Papa Parse's own pattern misses a formula that has a line break in it. A whole number that is
  // kept as text, for its many digits, is no formula.
  const escapeFormulae = /^(?!-\d+$)\s*[=+\-@]|^[\t\r]/;
  return `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae })}\r\n`;
}

interface Field {
  type: string;
  size: number;
  write(view: DataView, offset: number, row: number): void;
}

function fieldOf({ values }: Column): Field {
  if (typeof values[0] !== "string") {
    const write: Field["write"] = (view, offset, row) =>
      view.setFloat64(offset, values[row] as number, true);
    return { type: "<f8", size: 8, write };
  }
  const texts = values as string[];
  const longest = texts.reduce((most, text) => Math.max(most, [...text].length), 1);
  return {
    type: `<U${longest}`,
    size: 4 * longest,
    write(view, offset, row) {
      for (const [index, letter] of [...(texts[row] ?? "")].entries()) {
        view.setUint32(offset + 4 * index, letter.codePointAt(0) ?? 0, true);
      }
    },
  };
}

/** The header is Python source, in which a name must stay a string, and in ASCII. */
function pythonString(text: string): string {
  const escaped = (letter: string) => `\\U${letter.codePointAt(0)?.toString(16).padStart(8, "0")}`;
  return `'${text.replace(/[^ -~]|['\\]/gu, escaped)}'`;
}

/** A NumPy record array with one named field for each column, which loads without pickles. */
export function npyOf(table: ResultTable): Uint8Array<ArrayBuffer> {
  const rows = rowCount(table);
  const fields = table.columns.map(fieldOf);
  const described = table.columns.map(
    ({ key }, index) => `(${pythonString(key)}, '${fields[index]?.type}')`,
  );
  const header = `{'descr': [${described.join(", ")}], 'fortran_order': False, 'shape': (${rows},), }`;
  const preamble = [0x93, ...new TextEncoder().encode("NUMPY"), 2, 0];
  const headerStart = preamble.length + 4;
  const dataStart = 64 * Math.ceil((headerStart + header.length + 1) / 64);
  const bytes = new Uint8Array(dataStart + rows * fields.reduce((sum, { size }) => sum + size, 0));
  const view = new DataView(bytes.buffer);
  bytes.set(preamble);
  view.setUint32(preamble.length, dataStart - headerStart, true);
  bytes.set(
    new TextEncoder().encode(`${header.padEnd(dataStart - headerStart - 1)}\n`),
    headerStart,
  );
  for (let row = 0, offset = dataStart; row < rows; row++) {
    for (const { write, size } of fields) {
      write(view, offset, row);
      offset += size;
    }
  }
  return bytes;
}
