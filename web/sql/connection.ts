import type { Database } from "@sqlite.org/sqlite-wasm";
import { InputError } from "../input-error.ts";
import { mostMemory, mostSeconds } from "./limits.ts";
import { quotedName } from "./names.ts";
import type { Sqlite } from "./sqlite.ts";
import { Statement } from "./statement.ts";
import type { SqlTable, Value } from "./table.ts";

/** What SQLite refused, in its own words. */
export class SqlError extends InputError {
  /** The place in the script, where there is one. */
  readonly offset: number | undefined;

  constructor(message: string, offset?: number) {
    super(message);
    this.offset = offset;
  }
}

const instructionsBetweenLooks = 100_000;

/** A database in memory, which works on copies of what it is given. */
export class Connection {
  readonly sqlite: Sqlite;
  readonly database: Database;
  readonly #seconds: number;

  /** Whatever runs for longer than `seconds` from now is stopped. */
  constructor(sqlite: Sqlite, seconds = mostSeconds) {
    this.sqlite = sqlite;
    this.database = new sqlite.oo1.DB(":memory:");
    this.#seconds = seconds;
    this.query(`pragma hard_heap_limit = ${mostMemory}`);
    const deadline = performance.now() + 1000 * seconds;
    const isLate = () => Number(performance.now() > deadline);
    sqlite.capi.sqlite3_progress_handler(this.database, instructionsBetweenLooks, isLate, 0);
  }

  /** Opens the bytes of a database file under a name, which may be "main". */
  attach(schema: string, image: Uint8Array): void {
    const { capi, wasm } = this.sqlite;
    if (schema !== "main") this.query(`attach ':memory:' as ${quotedName(schema)}`);
    const { length } = image;
    const copy = wasm.alloc(length);
    wasm.heap8u().set(image, copy);
    // Bytes 18 and 19 ask for a write-ahead log, which a database in memory cannot have.
    if (image[18] === 2) wasm.heap8u().fill(1, copy + 18, copy + 20);
    const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
    this.check(capi.sqlite3_deserialize(this.database, schema, copy, length, length, flags));
  }

  /** The main database, as the bytes of a file. */
  image(): Uint8Array<ArrayBuffer> {
    return this.sqlite.capi.sqlite3_js_db_export(this.database) as Uint8Array<ArrayBuffer>;
  }

  /** Each is prepared only once the one before has been dealt with, and lasts until the next. */
  *statements(script: string): Generator<Statement> {
    const { capi, wasm } = this.sqlite;
    const [start, length] = wasm.allocCString(script, true) as [number, number];
    const outputs = wasm.alloc(8);
    try {
      for (let at = start; at < start + length && wasm.peek8(at) !== 0; ) {
        const left = start + length - at + 1;
        const code = capi.sqlite3_prepare_v3(this.database, at, left, 0, outputs, outputs + 4);
        if (code !== capi.SQLITE_OK) {
          const offset = capi.sqlite3_error_offset(this.database);
          const before = wasm.heap8u().slice(start, at + Math.max(offset, 0));
          throw this.failure(
            code,
            offset < 0 ? undefined : new TextDecoder().decode(before).length,
          );
        }
        const pointer = wasm.peekPtr(outputs);
        at = wasm.peekPtr(outputs + 4);
        if (!pointer) continue;
        const statement = new Statement(this, pointer);
        try {
          yield statement;
        } finally {
          statement.dispose();
        }
      }
    } finally {
      wasm.dealloc(outputs);
      wasm.dealloc(start);
    }
  }

  /** The rows of the last statement. */
  query(script: string): SqlTable {
    let table: SqlTable = { rows: 0, columns: [] };
    for (const statement of this.statements(script)) table = statement.read();
    return table;
  }

  rows(script: string): Value[][] {
    const { rows, columns } = this.query(script);
    return Array.from({ length: rows }, (_, row) =>
      columns.map(({ values }) => values[row] ?? null),
    );
  }

  check(code: number): void {
    if (code !== this.sqlite.capi.SQLITE_OK) throw this.failure(code);
  }

  failure(code: number, offset?: number): InputError {
    const { capi } = this.sqlite;
    if (code === capi.SQLITE_INTERRUPT) {
      return new InputError(`The query was stopped at the limit of ${this.#seconds} seconds.`);
    }
    if (code === capi.SQLITE_NOMEM || code === capi.SQLITE_FULL) return outOfMemory();
    return new SqlError(capi.sqlite3_errmsg(this.database), offset);
  }

  /** Closes the connection after the work, however that ends. */
  closeAfter<Result>(work: (connection: Connection) => Result): Result {
    try {
      return work(this);
    } catch (error) {
      throw error instanceof this.sqlite.WasmAllocError ? outOfMemory() : error;
    } finally {
      this.database.close();
    }
  }
}

const outOfMemory = () =>
  new InputError(`SQLite has used up its ${mostMemory / 1e9} GB of memory, and was stopped.`);
