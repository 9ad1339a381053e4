import { type Connection, SqlError } from "./connection.ts";
import type { ColumnInfo, Place } from "./listing.ts";
import { quotedName, quotedText } from "./names.ts";
import { kindOf, type SqlColumn, type SqlTable } from "./table.ts";

// Tables into a connection, and what tables it has.

/** SQLite has no place for a column's unit, so units have a table of their own. */
export const unitsTable = "converge_units";

export const pathOf = ({ schema, name }: Place) => `${quotedName(schema)}.${quotedName(name)}`;

/** One that leaves every value as it is. */
function declaredType({ values, real }: SqlColumn): string {
  const kind = kindOf(values);
  if (kind === "blob") return "BLOB";
  if (kind === "mixed" || kind === "empty") return "";
  if (kind !== "number") return "TEXT";
  const isWhole =
    !real && values.every((value) => typeof value !== "number" || Number.isSafeInteger(value));
  if (isWhole) return "INTEGER";
  return values.some((value) => typeof value === "bigint") ? "" : "REAL";
}

/** The columns' names must be distinct. */
export function createTable(connection: Connection, name: string, table: SqlTable): void {
  const { columns } = table;
  const declared = columns.map((column) =>
    `${quotedName(column.name)} ${declaredType(column)}`.trim(),
  );
  connection.query(`begin; create table ${quotedName(name)} (${declared.join(", ")})`);
  const insert = `insert into ${quotedName(name)} values (${columns.map(() => "?")})`;
  for (const statement of connection.statements(insert)) statement.feed(table);
  const units = columns
    .filter(({ unit }) => unit)
    .map((column) => `(${[name, column.name, column.unit].map(quotedText)})`);
  if (units.length > 0) {
    connection.query(`
      create table if not exists ${unitsTable} (table_name TEXT, column_name TEXT, unit TEXT);
      insert into ${unitsTable} values ${units}`);
  }
  connection.query("commit");
}

/** Tables and then views, each in the order of their making, without SQLite's own. */
export function tablesIn(connection: Connection, schema: string): (Place & { isView: boolean })[] {
  const rows = connection.rows(`
    select name, type from ${quotedName(schema)}.sqlite_master
    where type in ('table', 'view') and name not glob 'sqlite_*' and name != '${unitsTable}'
      and name not in (select name from pragma_table_list
                       where type = 'shadow' and schema = ${quotedText(schema)})
    order by type, rowid`);
  return rows.map(([name, type]) => ({ schema, name: String(name), isView: type === "view" }));
}

/** By the names of the columns. */
function unitsOf(connection: Connection, { schema, name }: Place): Map<string, string> {
  try {
    const rows = connection.rows(`
      select column_name, unit from ${pathOf({ schema, name: unitsTable })}
      where table_name = ${quotedText(name)}`);
    return new Map(rows.map(([column, unit]) => [String(column), String(unit ?? "")]));
  } catch (error) {
    if (error instanceof SqlError) return new Map();
    throw error;
  }
}

/** Not so a virtual table whose module this build of SQLite lacks. */
export function isReadable(connection: Connection, place: Place): boolean {
  try {
    connection.query(`select * from ${pathOf(place)} limit 0`);
    return true;
  } catch (error) {
    if (error instanceof SqlError) return false;
    throw error;
  }
}

export function readWhole(connection: Connection, place: Place): SqlTable {
  const table = connection.query(`select * from ${pathOf(place)}`);
  const units = unitsOf(connection, place);
  for (const column of table.columns) column.unit = units.get(column.name) ?? "";
  return table;
}

export const countRows = (connection: Connection, place: Place) =>
  Number(connection.rows(`select count(*) from ${pathOf(place)}`)[0]?.[0]);

/** A view is not run for this, since it may take long. */
export function columnsOf(
  connection: Connection,
  place: Place & { isView: boolean },
): ColumnInfo[] {
  const units = unitsOf(connection, place);
  const columns: ColumnInfo[] = connection
    .query(`select * from ${pathOf(place)} limit 0`)
    .columns.map(({ name }) => ({ name, unit: units.get(name) ?? "" }));
  const atOnce = 500;
  for (let first = 0; !place.isView && first < columns.length; first += atOnce) {
    // Numbers sort before text, and text before blobs, so the two ends show any mixture.
    const some = columns.slice(first, first + atOnce);
    const ends = some.map(({ name }) => `min(${quotedName(name)}), max(${quotedName(name)})`);
    const [values = []] = connection.rows(`select ${ends} from ${pathOf(place)}`);
    some.forEach((column, at) => {
      column.kind = kindOf(values.slice(2 * at, 2 * at + 2));
    });
  }
  return columns;
}
