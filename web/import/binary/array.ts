import type { Column, NumberColumn } from "../../data/dataset.ts";
import { InputError } from "../../input-error.ts";
import { checkShape } from "../limits.ts";
import type { Contents, Source } from "../source.ts";
import { Levels } from "../table/levels.ts";
import { quoted } from "../wording.ts";

/** How to read one element, at an offset in bytes. */
export type Element = { size: number } & (
  | { type: "byte" | "number" | "time"; read(view: DataView, at: number): number }
  | { type: "long"; read(view: DataView, at: number): bigint }
  | { type: "text"; read(view: DataView, at: number): string }
);

/** A part of each item of an array. Only a structured array has several, and names them. */
export interface Field {
  name: string;
  offset: number;
  element: Element;
}

/** An array as it lies in a file. */
export interface StoredArray {
  shape: number[];
  fortranOrder: boolean;
  itemSize: number;
  fields: Field[];
  view: DataView;
}

export type ArrayTable = Omit<Contents, "reading">;

export const viewOf = (bytes: Uint8Array) =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
export const product = (factors: number[]) => factors.reduce((total, factor) => total * factor, 1);

/** Refuses an array that is larger than the limits, or than the bytes that should hold it. */
export function checkArray({ shape, itemSize, fields, view }: StoredArray, name: string): void {
  const [rows = 1, ...rest] = shape;
  const needed = product(shape) * itemSize;
  checkShape(name, rows, product(rest) * fields.length);
  if (view.byteLength >= needed) return;
  throw new InputError(
    `${name} is truncated: its shape ${shape.join(" × ")} needs ${needed} bytes of data, and it has ${view.byteLength}.`,
  );
}

/** Where one column lies in an array, in bytes. */
interface Strip {
  name: string;
  view: DataView;
  start: number;
  step: number;
  rows: number;
}

function numberColumn(
  strip: Strip,
  element: Exclude<Element, { type: "text" }>,
  { notices }: Source,
): NumberColumn {
  const { name, view, start, step, rows } = strip;
  const values = element.type === "byte" ? new Uint8Array(rows) : new Float64Array(rows);
  const place = (row: number) => `row ${row + 1}${name && ` of ${quoted(name)}`}`;
  for (let row = 0; row < rows; row++) {
    const stored = element.read(view, start + row * step);
    let value = Number(stored);
    if (value === Infinity || value === -Infinity) {
      notices.add("infinite-values", () => place(row));
      value = NaN;
    } else if (
      typeof stored === "bigint" &&
      !Number.isSafeInteger(value) &&
      BigInt(value) !== stored
    ) {
      notices.add("rounded-integers", () => `${stored} in ${place(row)}`);
    }
    values[row] = value;
  }
  return { name, unit: "", type: element.type === "time" ? "time" : "number", values };
}

function columnOf(strip: Strip, element: Element, source: Source): Column {
  if (element.type !== "text") return numberColumn(strip, element, source);
  const levels = new Levels();
  const codes = Int32Array.from({ length: strip.rows }, (_, row) => {
    const text = element.read(strip.view, strip.start + row * strip.step);
    return text === "" ? -1 : levels.codeOf(text);
  });
  return { name: strip.name, unit: "", type: "text", codes, levels: levels.texts };
}

/** Rows, height and width. A stack of pictures may have an axis for its one channel. */
function tableShape({ shape }: StoredArray, file: string): number[] {
  const channel =
    shape.length === 4 ? shape.findIndex((size, axis) => axis % 2 === 1 && size === 1) : -1;
  const kept = shape.filter((_, axis) => axis !== channel);
  if (kept.length === 0) throw new InputError(`${file} holds a single value, not an array.`);
  if (product(kept) === 0)
    throw new InputError(`${file} holds an empty array, of shape ${shape.join(" × ")}.`);
  if (kept.length <= 3) return kept;
  throw new InputError(
    `${file} has ${shape.length} dimensions (${shape.join(" × ")}), and at most 3 can be read. Reshape it, or average its colours.`,
  );
}

/** One row for each index of the first axis. Columns are named after the array, if it has a name. */
export function arrayTable(array: StoredArray, arrayName: string, source: Source): ArrayTable {
  const { fortranOrder, itemSize, fields, view } = array;
  const shape = tableShape(array, source.name);
  const [rows = 0, height = 1, width = 1] = shape;
  const count = height * width;
  const prefix = shape.length === 3 ? "pixel" : arrayName;
  const step = itemSize * (fortranOrder ? 1 : count);
  const columns: Column[] = [];
  for (let index = 0; index < count; index++) {
    const item = fortranOrder
      ? rows * (Math.floor(index / width) + height * (index % width))
      : index;
    for (const field of fields) {
      const base = field.name || prefix;
      const name = base && count > 1 ? `${base} ${index + 1}` : base;
      columns.push(
        columnOf(
          { name, view, start: item * itemSize + field.offset, step, rows },
          field.element,
          source,
        ),
      );
    }
    if (index % 64 === 63 && !arrayName) source.options.onProgress?.((0.95 * index) / count);
  }
  const isStack = shape.length === 3 && fields.length === 1 && columns[0]?.type === "number";
  return { rows, columns, ...(isStack && { image: { height, width } }) };
}
