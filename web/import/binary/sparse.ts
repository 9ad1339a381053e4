import { InputError } from "../../input-error.ts";
import { checkCount, checkShape, mostRows } from "../limits.ts";
import { damaged, type Source } from "../source.ts";
import { counted, quoted } from "../wording.ts";
import { type ArrayTable, product, type StoredArray } from "./array.ts";

/** The elements of an array in C order, read where they lie. */
interface Vector {
  length: number;
  shape: number[];
  at(index: number): number;
}

type Visit = (row: number, column: number, value: number) => void;

/** The arrays that scipy.sparse.save_npz writes. */
class SparseParts {
  readonly #arrays: Map<string, StoredArray>;
  readonly #file: string;

  constructor(arrays: Map<string, StoredArray>, file: string) {
    this.#arrays = arrays;
    this.#file = file;
  }

  damaged(cause: string): InputError {
    return damaged(this.#file, "sparse matrix", cause);
  }

  has(name: string): boolean {
    return this.#arrays.has(name);
  }

  get format(): string {
    const array = this.#arrays.get("format");
    return String(array?.view.byteLength && array.fields[0]?.element.read(array.view, 0));
  }

  vector(name: string): Vector {
    const array = this.#arrays.get(name);
    const element = array?.fields[0]?.element;
    if (!array || !element) throw this.damaged(`it lacks the array ${quoted(name)}`);
    const { shape, view, itemSize, fortranOrder } = array;
    const length = product(shape);
    const transposed = (index: number) =>
      shape.reduce(
        (item, size, axis) =>
          item +
          (Math.floor(index / product(shape.slice(axis + 1))) % size) *
            product(shape.slice(0, axis)),
        0,
      );
    const at = (index: number) => {
      if (!Number.isInteger(index) || index < 0 || index >= length)
        throw this.damaged(`${quoted(name)} is too short`);
      return Number(element.read(view, (fortranOrder ? transposed(index) : index) * itemSize));
    };
    return { length, shape, at };
  }
}

/** CSR, and BSR, whose entries are blocks. */
function visitCompressed(parts: SparseParts, visit: Visit): void {
  const [pointers, indices, data] = [
    parts.vector("indptr"),
    parts.vector("indices"),
    parts.vector("data"),
  ];
  const [, height = 1, width = 1] = data.shape;
  if (pointers.at(0) !== 0) throw parts.damaged("its rows do not start at 0");
  for (let outer = 0; outer + 1 < pointers.length; outer++) {
    const [start, end] = [pointers.at(outer), pointers.at(outer + 1)];
    if (!(end >= start)) throw parts.damaged("its rows are out of order");
    for (let entry = start; entry < end; entry++) {
      const inner = indices.at(entry);
      for (let cell = 0; cell < height * width; cell++) {
        const value = data.at(entry * height * width + cell);
        visit(outer * height + Math.floor(cell / width), inner * width + (cell % width), value);
      }
    }
  }
}

function visitCoordinates(parts: SparseParts, visit: Visit): void {
  const data = parts.vector("data");
  const stacked = parts.has("coords");
  const [rows, columns] = [
    parts.vector(stacked ? "coords" : "row"),
    parts.vector(stacked ? "coords" : "col"),
  ];
  for (let entry = 0; entry < data.length; entry++) {
    visit(rows.at(entry), columns.at(stacked ? data.length + entry : entry), data.at(entry));
  }
}

function visitDiagonals(parts: SparseParts, size: number, visit: Visit): void {
  const [offsets, data] = [parts.vector("offsets"), parts.vector("data")];
  const [, length = 0] = data.shape;
  for (let diagonal = 0; diagonal < offsets.length; diagonal++) {
    const offset = offsets.at(diagonal);
    for (
      let column = Math.max(0, offset);
      column < Math.min(length, size, size + offset);
      column++
    ) {
      visit(column - offset, column, data.at(diagonal * length + column));
    }
  }
}

/** Visits the entries that are not zero: a stored zero is no link. */
function visitEntries(parts: SparseParts, size: number, visit: Visit): void {
  const isNode = (index: number) => Number.isInteger(index) && index >= 0 && index < size;
  const checked: Visit = (row, column, value) => {
    if (!isNode(row) || !isNode(column))
      throw parts.damaged(`the entry (${row}, ${column}) lies outside it`);
    if (value !== 0) visit(row, column, value);
  };
  const { format } = parts;
  if (format === "csr" || format === "bsr") visitCompressed(parts, checked);
  else if (format === "csc")
    visitCompressed(parts, (column, row, value) => checked(row, column, value));
  else if (format === "coo") visitCoordinates(parts, checked);
  else if (format === "dia") visitDiagonals(parts, size, checked);
  else throw parts.damaged(`its format ${quoted(format)} is unknown`);
}

export const isSparse = (names: string[]) =>
  ["format", "shape", "data"].every((name) => names.includes(name));

/** The links of an adjacency matrix, in which A[i][j] means that j links to i. */
export function sparseTable(
  arrays: Map<string, StoredArray>,
  { name, notices }: Source,
): ArrayTable {
  const parts = new SparseParts(arrays, name);
  const shape = parts.vector("shape");
  const size = shape.at(0);
  if (shape.length !== 2 || shape.at(1) !== size || !(Number.isInteger(size) && size > 0)) {
    throw new InputError(
      `${name} is a sparse matrix that is not square, so it is no graph. To load it as a table, save matrix.toarray() with numpy.save.`,
    );
  }
  checkCount(name, size, mostRows, "node");
  const capacity = parts.vector("data").length;
  checkShape(name, capacity, 3);
  const [source, target, weight] = [
    new Float64Array(capacity),
    new Float64Array(capacity),
    new Float64Array(capacity),
  ];
  let rows = 0;
  visitEntries(parts, size, (row, column, value) => {
    if (Math.abs(value) === Infinity)
      notices.add("infinite-values", () => `the entry (${row}, ${column})`);
    source[rows] = column;
    target[rows] = row;
    weight[rows++] = Number.isFinite(value) ? value : NaN;
  });
  notices.add(
    "sparse-links",
    () => `${counted(size, "node")}, numbered from 0, where A[i][j] means that j links to i`,
  );
  const columns = Object.entries({ source, target, weight }).map(([column, values]) => ({
    name: column,
    unit: "",
    type: "number" as const,
    values: values.subarray(0, rows),
  }));
  return { rows, columns, nodeCount: size };
}
