import type { Connection } from "./connection.ts";
import type { ListedTable, Place } from "./listing.ts";
import { folded } from "./names.ts";

const keyOf = (table: string, column: string) => JSON.stringify([table, column].map(folded));

/** What a script reads and changes, as SQLite reports it while preparing each statement. */
export class Access {
  /** One entry for each change, in order. */
  readonly changed: Place[] = [];
  /** The database is unknown where no column of the table is read. */
  readonly #read: Partial<Place>[] = [];
  readonly #updated = new Set<string>();

  constructor({ sqlite: { capi }, database }: Connection) {
    const changes: number[] = [
      capi.SQLITE_INSERT,
      capi.SQLITE_UPDATE,
      capi.SQLITE_DELETE,
      capi.SQLITE_CREATE_TABLE,
      capi.SQLITE_CREATE_TEMP_TABLE,
      capi.SQLITE_CREATE_VIEW,
      capi.SQLITE_CREATE_TEMP_VIEW,
      capi.SQLITE_DROP_TABLE,
      capi.SQLITE_DROP_VIEW,
    ];
    const listen = (_: number, action: number, ...details: (string | 0)[]) => {
      const [first = "", second = "", third = "", trigger] = details.map((text) => text || "");
      const alters = action === capi.SQLITE_ALTER_TABLE;
      const place = alters ? { schema: first, name: second } : { schema: third, name: first };
      // VACUUM copies every table into a database of its own.
      if (place.name.startsWith("sqlite_") || /^vacuum_[\da-f]{16}$/.test(place.schema))
        return capi.SQLITE_OK;
      if (action === capi.SQLITE_READ) this.#read.push(place);
      if (action === capi.SQLITE_UPDATE) this.#updated.add(keyOf(first, second));
      if ((alters || changes.includes(action)) && !trigger) this.changed.push(place);
      return capi.SQLITE_OK;
    };
    capi.sqlite3_set_authorizer(database, listen, 0);
  }

  touches(table: ListedTable): boolean {
    return [...this.#read, ...this.changed].some(
      ({ schema, name = "" }) =>
        folded(name) === folded(table.name) && (!schema || folded(schema) === folded(table.schema)),
    );
  }

  updates(table: string, column: string): boolean {
    return this.#updated.has(keyOf(table, column));
  }
}
