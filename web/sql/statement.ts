import { counted } from "../import/wording.ts";
import { InputError } from "../input-error.ts";
import type { Connection } from "./connection.ts";
import { mostBytes, mostCells, mostRows } from "./limits.ts";
import type { SqlColumn, SqlTable, Value } from "./table.ts";

/** The C functions that are called for each cell. Their wrappers would take most of the time. */
interface Exports {
  sqlite3_step(statement: number): number;
  sqlite3_reset(statement: number): number;
  sqlite3_column_type(statement: number, column: number): number;
  sqlite3_column_double(statement: number, column: number): number;
  sqlite3_column_int64(statement: number, column: number): bigint;
  sqlite3_column_blob(statement: number, column: number): number;
  sqlite3_column_bytes(statement: number, column: number): number;
  sqlite3_column_database_name(statement: number, column: number): number;
  sqlite3_column_table_name(statement: number, column: number): number;
  sqlite3_column_origin_name(statement: number, column: number): number;
  sqlite3_bind_null(statement: number, place: number): number;
  sqlite3_bind_double(statement: number, place: number, value: number): number;
  sqlite3_bind_int64(statement: number, place: number, value: bigint): number;
  sqlite3_bind_text(statement: number, place: number, at: number, size: number, free: -1): number;
  sqlite3_bind_blob(statement: number, place: number, at: number, size: number, free: -1): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** SQLITE_TRANSIENT */
const copied = -1;

const tooLarge = (limit: string) =>
  new InputError(
    `The result has more than the limit of ${limit}. Narrow it with WHERE or LIMIT; a join needs its ON, and a recursion its end.`,
  );

/** One prepared statement: rows out of it, or rows into it. */
export class Statement {
  readonly #connection: Connection;
  readonly #pointer: number;
  readonly #c: Exports;
  #bytesRead = 0;
  #scratch = { at: 0, size: 0 };

  constructor(connection: Connection, pointer: number) {
    this.#connection = connection;
    this.#pointer = pointer;
    this.#c = connection.sqlite.wasm.exports;
  }

  get placeholders(): number {
    return this.#connection.sqlite.capi.sqlite3_bind_parameter_count(this.#pointer);
  }

  /** Without values. */
  columns(): SqlColumn[] {
    const { capi, wasm } = this.#connection.sqlite;
    const [c, pointer] = [this.#c, this.#pointer];
    return Array.from({ length: capi.sqlite3_column_count(pointer) }, (_, index) => {
      const schema = wasm.cstrToJs(c.sqlite3_column_database_name(pointer, index));
      const table = wasm.cstrToJs(c.sqlite3_column_table_name(pointer, index)) ?? "";
      const column = wasm.cstrToJs(c.sqlite3_column_origin_name(pointer, index)) ?? "";
      const origin = schema ? { schema, table, column } : undefined;
      return { name: capi.sqlite3_column_name(pointer, index), unit: "", values: [], origin };
    });
  }

  /** Runs the statement to its end. */
  read(): SqlTable {
    const columns = this.columns();
    let rows = 0;
    while (this.#step()) {
      if (++rows > mostRows) throw tooLarge(counted(mostRows, "row"));
      if (rows * columns.length > mostCells) throw tooLarge(counted(mostCells, "cell"));
      for (let index = 0; index < columns.length; index++) {
        const column = columns[index] as SqlColumn;
        column.values.push(this.#value(index, column));
      }
    }
    return { rows, columns };
  }

  /** Runs the statement once for each row, with that row's values in its placeholders. */
  feed({ rows, columns }: SqlTable): void {
    for (let row = 0; row < rows; row++) {
      for (let index = 0; index < columns.length; index++) {
        const { values, real } = columns[index] as SqlColumn;
        const code = this.#bind(index + 1, values[row] ?? null, real);
        if (code !== 0) throw this.#connection.failure(code);
      }
      this.#step();
      this.#c.sqlite3_reset(this.#pointer);
    }
  }

  dispose(): void {
    const { capi, wasm } = this.#connection.sqlite;
    capi.sqlite3_finalize(this.#pointer);
    wasm.dealloc(this.#scratch.at);
  }

  #step(): boolean {
    const { capi } = this.#connection.sqlite;
    const code = this.#c.sqlite3_step(this.#pointer);
    if (code === capi.SQLITE_ROW) return true;
    if (code === capi.SQLITE_DONE) return false;
    throw this.#connection.failure(code);
  }

  #value(index: number, column: SqlColumn): Value {
    const { capi, wasm } = this.#connection.sqlite;
    const type = this.#c.sqlite3_column_type(this.#pointer, index);
    if (type === capi.SQLITE_NULL) return null;
    if (type === capi.SQLITE_FLOAT || type === capi.SQLITE_INTEGER) {
      const number = this.#c.sqlite3_column_double(this.#pointer, index);
      if (type === capi.SQLITE_FLOAT) column.real = true;
      if (type === capi.SQLITE_FLOAT || Number.isSafeInteger(number)) return number;
      return this.#c.sqlite3_column_int64(this.#pointer, index);
    }
    const at = this.#c.sqlite3_column_blob(this.#pointer, index);
    const size = this.#c.sqlite3_column_bytes(this.#pointer, index);
    if (!at && size > 0) throw this.#connection.failure(capi.SQLITE_NOMEM);
    this.#bytesRead += size;
    if (this.#bytesRead > mostBytes) throw tooLarge(`${mostBytes / 1e6} MB of text and blobs`);
    const bytes = wasm.heap8u().subarray(at, at + size);
    return type === capi.SQLITE_TEXT ? decoder.decode(bytes) : bytes.slice();
  }

  #bind(place: number, value: Value, real = false): number {
    const [c, pointer] = [this.#c, this.#pointer];
    if (value === null) return c.sqlite3_bind_null(pointer, place);
    if (typeof value === "number" && (real || !Number.isSafeInteger(value))) {
      return c.sqlite3_bind_double(pointer, place, value);
    }
    if (typeof value === "number" || typeof value === "bigint") {
      return c.sqlite3_bind_int64(pointer, place, BigInt(value));
    }
    if (typeof value === "string") {
      const { written } = encoder.encodeInto(value, this.#room(3 * value.length));
      return c.sqlite3_bind_text(pointer, place, this.#scratch.at, written, copied);
    }
    this.#room(value.length).set(value);
    return c.sqlite3_bind_blob(pointer, place, this.#scratch.at, value.length, copied);
  }

  #room(size: number): Uint8Array {
    const { wasm } = this.#connection.sqlite;
    // Never at address 0, which would bind NULL in place of an empty text.
    if (size >= this.#scratch.size) {
      const larger = { at: wasm.alloc(size + 1024), size: size + 1024 };
      wasm.dealloc(this.#scratch.at);
      this.#scratch = larger;
    }
    return wasm.heap8u().subarray(this.#scratch.at, this.#scratch.at + size);
  }
}
