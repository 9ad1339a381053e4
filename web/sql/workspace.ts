import type { Notice } from "../data/dataset.ts";
import { formatList, quoted } from "../import/wording.ts";
import { InputError } from "../input-error.ts";
import { Access } from "./access.ts";
import { Connection, SqlError } from "./connection.ts";
import { writeDatabase } from "./database-file.ts";
import { explained } from "./explain-error.ts";
import { nameApart } from "./from-dataset.ts";
import type { ListedFile, ListedTable, Place, TableFile } from "./listing.ts";
import { type LoadedFiles, loadFiles } from "./load-files.ts";
import { claimName, folded } from "./names.ts";
import { pitfallsOf } from "./pitfalls.ts";
import { isReadable, pathOf, readWhole, tablesIn } from "./schema.ts";
import { asTyped, prepared, tokensOf } from "./script.ts";
import type { Sqlite } from "./sqlite.ts";
import { addStatistics } from "./statistics.ts";
import type { SqlColumn, SqlTable } from "./table.ts";

export interface QueryResult {
  /** The rows of the last query, or the table that was changed after it. It may have no columns. */
  table: SqlTable;
  /** One for the result, which no table has. */
  name: string;
  notices: Notice[];
  /** The files that the script needs. */
  used: ListedFile[];
}

/** Files as tables. Every run has a fresh copy of them, so no script can do any harm. */
export class Workspace {
  readonly files: ListedFile[];
  readonly #images: LoadedFiles["images"];
  readonly #sqlite: Sqlite;

  private constructor(sqlite: Sqlite, { files, images }: LoadedFiles) {
    this.#sqlite = sqlite;
    this.files = files;
    this.#images = images;
  }

  static async open(sqlite: Sqlite, files: TableFile[]): Promise<Workspace> {
    return new Workspace(sqlite, await loadFiles(sqlite, files));
  }

  get tables(): ListedTable[] {
    return this.files.flatMap(({ tables }) => tables);
  }

  run(script: string, seconds?: number): QueryResult {
    if (tokensOf(script).every((token) => token === ";"))
      throw new InputError("The query is empty.");
    return this.#withCopy(script, seconds, (connection) => {
      const access = new Access(connection);
      const { table, changed } = execute(connection, script, access);
      const touched = this.tables.filter((each) => access.touches(each));
      const used = this.files.filter(({ tables }) => tables.some((each) => touched.includes(each)));
      for (const column of table.columns) column.name = asTyped(column.name);
      const notices = [
        ...pitfallsOf(script, touched),
        ...aboutChanges(access.changed),
        ...carryUnits(table, script, touched, access),
        ...nameApart(table),
      ];
      const names = [...this.files, ...this.tables].map(({ name }) => folded(name));
      return { table, name: claimName(changed ?? "result", new Set(names)), notices, used };
    });
  }

  /** One database file with every table, as the script leaves them. Views are left out. */
  allTables(script = ""): Uint8Array<ArrayBuffer> {
    const schemas = new Set(["main", ...this.#images.keys()]);
    return this.#withCopy(script, undefined, (connection) => {
      const access = new Access(connection);
      connection.query(prepared(script));
      const places = [...schemas]
        .flatMap((schema) => tablesIn(connection, schema))
        .filter((place) => !place.isView && isReadable(connection, place));
      const taken = new Set<string>();
      function* tables(): Generator<[string, SqlTable]> {
        for (const place of places) {
          const table = readWhole(connection, place);
          for (const column of table.columns) {
            if (access.updates(place.name, column.name)) column.unit = "";
            column.name = asTyped(column.name);
          }
          yield [claimName(place.name, taken), table];
        }
      }
      if (places.length === 0) throw new InputError("There are no tables to save.");
      return writeDatabase(this.#sqlite, tables());
    });
  }

  #withCopy<Result>(
    script: string,
    seconds: number | undefined,
    work: (connection: Connection) => Result,
  ): Result {
    try {
      return new Connection(this.#sqlite, seconds).closeAfter((connection) => {
        for (const [schema, image] of this.#images) connection.attach(schema, image);
        addStatistics(connection);
        return work(connection);
      });
    } catch (error) {
      throw error instanceof SqlError ? explained(error, script, this.tables) : error;
    }
  }
}

function execute(connection: Connection, script: string, access: Access) {
  let table: SqlTable = { rows: 0, columns: [] };
  let changesShown = 0;
  for (const statement of connection.statements(prepared(script))) {
    if (statement.placeholders > 0) {
      throw new SqlError("a placeholder such as ?, :x, @x or $x has no value here");
    }
    const rows = statement.read();
    if (rows.columns.length === 0) continue;
    table = rows;
    changesShown = access.changed.length;
  }
  const last = access.changed.slice(changesShown).at(-1);
  if (!last) return { table };
  const remains = tablesIn(connection, last.schema).some(({ name }) => name === last.name);
  return remains
    ? { table: connection.query(`select * from ${pathOf(last)}`), changed: last.name }
    : { table };
}

function aboutChanges(changed: Place[]): Notice[] {
  if (changed.length === 0) return [];
  const names = formatList([...new Set(changed.map(({ name }) => quoted(name)))]);
  const message = `The changes to ${names} last for this run only. To build on them, add statements below, with semicolons between.`;
  return [{ code: "sql-changes", message }];
}

/** A column that is passed on as it is keeps its unit. */
function carryUnits(table: SqlTable, script: string, touched: ListedTable[], access: Access) {
  const stacksTables = tokensOf(script).some((token) => /^(?:union|insert)$/i.test(token));
  const unitsOf = (name: string, among: ListedTable[]) =>
    among.flatMap(({ columns }) => columns.find((each) => each.name === name)?.unit || []);
  return table.columns.flatMap((column: SqlColumn): Notice[] => {
    const { origin } = column;
    if (!origin || access.updates(origin.table, origin.column)) return [];
    const home = touched.filter(
      ({ schema, name }) => schema === origin.schema && name === origin.table,
    );
    const units = [...new Set(unitsOf(origin.column, stacksTables ? touched : home))];
    if (units.length === 1) column.unit = units[0] ?? "";
    if (units.length < 2) return [];
    const message = `The tables have ${quoted(origin.column)} in different units, ${units.join(" and ")}. SQL does not convert them.`;
    return [{ code: "sql-units", message, warning: true }];
  });
}
