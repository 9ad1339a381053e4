import type { Notices } from "../import/notices.ts";
import {
  type Contents,
  damaged,
  noteSheet,
  requestedSheet,
  type Source,
} from "../import/source.ts";
import { quoted } from "../import/wording.ts";
import { InputError } from "../input-error.ts";
import { Connection, SqlError } from "./connection.ts";
import { checkShape } from "./limits.ts";
import { countRows, createTable, isReadable, pathOf, readWhole, tablesIn } from "./schema.ts";
import type { Sqlite } from "./sqlite.ts";
import type { SqlTable } from "./table.ts";
import { datasetColumns } from "./to-dataset.ts";

const headerSize = 100;

function checkHeader(bytes: Uint8Array, name: string, notices: Notices): void {
  if (bytes.length < headerSize) throw damaged(name, "SQLite database", "it ends early");
  const header = new DataView(bytes.buffer, bytes.byteOffset, headerSize);
  const pageSize = header.getUint16(16) === 1 ? 65_536 : header.getUint16(16);
  // SQLite would read what is missing of the last page as zeros.
  if (bytes.length % pageSize > 0) throw damaged(name, "SQLite database", "it ends within a page");
  if ([2, 3].includes(header.getUint32(56))) {
    throw new InputError(
      `${name} is an SQLite database in UTF-16. Make a copy in UTF-8: sqlite3 OLD .dump | sqlite3 NEW`,
    );
  }
  if (bytes[18] === 2) notices.add("write-ahead-log", () => `${name}-wal`);
}

/** Lends a connection whose main database is a copy of the file. */
export function withDatabase<Result>(
  sqlite: Sqlite,
  bytes: Uint8Array,
  { name, notices }: Pick<Source, "name" | "notices">,
  work: (connection: Connection) => Result,
): Result {
  checkHeader(bytes, name, notices);
  try {
    return new Connection(sqlite).closeAfter((connection) => {
      connection.attach("main", bytes);
      return work(connection);
    });
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    if (/malformed|not a database/.test(error.message)) {
      throw damaged(name, "SQLite database", error.message);
    }
    throw new InputError(`${name} cannot be read: ${error.message}.`);
  }
}

/** The table or view that was asked for, or else the first that has rows. */
export function readChosenTable(sqlite: Sqlite, bytes: Uint8Array, source: Source) {
  return withDatabase(sqlite, bytes, source, (connection) => {
    const tables = tablesIn(connection, "main");
    const sheets = tables.map(({ name }) => name);
    if (sheets.length === 0) throw new InputError(`${source.name} has no tables.`);
    const requested = requestedSheet(source, sheets, "table");
    const chosen = tables.find((table) =>
      requested === undefined
        ? isReadable(connection, table) &&
          connection.query(`select 1 from ${pathOf(table)} limit 1`).rows > 0
        : table.name === requested,
    );
    if (!chosen) throw new InputError(`${source.name} has no rows of data.`);
    if (requested === undefined) noteSheet(source, chosen.name, sheets);
    if (!chosen.isView) {
      const width = connection.query(`select * from ${pathOf(chosen)} limit 0`).columns.length;
      checkShape(`${quoted(chosen.name)} of ${source.name}`, countRows(connection, chosen), width);
    }
    return { table: readWhole(connection, chosen), sheet: chosen.name, sheets };
  });
}

export function readDatabase(sqlite: Sqlite, bytes: Uint8Array, source: Source): Contents {
  const { table, sheet, sheets } = readChosenTable(sqlite, bytes, source);
  if (table.rows === 0) throw new InputError(`${quoted(sheet)} of ${source.name} has no rows.`);
  const columns = datasetColumns(table, source.notices);
  return { rows: table.rows, columns, reading: { format: "sqlite", sheet, sheets } };
}

export function writeDatabase(
  sqlite: Sqlite,
  tables: Iterable<[name: string, table: SqlTable]>,
): Uint8Array<ArrayBuffer> {
  return new Connection(sqlite, Infinity).closeAfter((connection) => {
    for (const [name, table] of tables) createTable(connection, name, table);
    return connection.image();
  });
}
