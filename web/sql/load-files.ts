import type { Dataset } from "../data/dataset.ts";
import { isDatabase, unpacked } from "../import/formats.ts";
import { Notices } from "../import/notices.ts";
import { type ReadOptions, readDataset } from "../import/read.ts";
import { quoted } from "../import/wording.ts";
import { InputError } from "../input-error.ts";
import { SqlError } from "./connection.ts";
import { readDatabase, withDatabase, writeDatabase } from "./database-file.ts";
import { nameApart, tableOfDataset } from "./from-dataset.ts";
import { mostDatabases } from "./limits.ts";
import type { ColumnInfo, ListedFile, ListedTable, Place, TableFile } from "./listing.ts";
import { claimName, folded, type KeywordTest, plainName, stemOf, typedName } from "./names.ts";
import { columnsOf, countRows, tablesIn, unitsTable } from "./schema.ts";
import type { Sqlite } from "./sqlite.ts";
import { kindOf, type SqlTable } from "./table.ts";

export interface LoadedFiles {
  files: ListedFile[];
  /** Database files by their names, in the order in which SQLite looks for a table. */
  images: Map<string, Uint8Array>;
}

const mostSheets = 20;

const keywordTest =
  ({ capi }: Sqlite): KeywordTest =>
  (word) =>
    /^(?:true|false)$/i.test(word) ||
    (/^\w+$/.test(word) && capi.sqlite3_keyword_check(word, word.length) !== 0);

/** Tables that are read from files go into the main database. A database stays one of its own. */
class FileLoader {
  readonly #sqlite: Sqlite;
  readonly #isKeyword: KeywordTest;
  readonly #taken = new Set(["main", "temp", unitsTable]);
  readonly #tables = new Map<string, SqlTable>();
  readonly #databases = new Map<string, Uint8Array>();

  constructor(sqlite: Sqlite) {
    this.#sqlite = sqlite;
    this.#isKeyword = keywordTest(sqlite);
  }

  async load(given: TableFile[]): Promise<LoadedFiles> {
    const settled = given.map(({ table }) => table && claimName(table, this.#taken));
    const names = given.map(({ name }, at) => settled[at] || this.#claim(stemOf(name)));
    const files: ListedFile[] = [];
    for (const [at, file] of given.entries()) {
      const listed: ListedFile = {
        file: file.name,
        name: names[at] ?? "",
        tables: [],
        notices: [],
      };
      files.push(listed);
      await this.#add(file, listed).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        listed.problem = error.message;
      });
    }
    const seen = new Set([...this.#tables.keys()].map(folded));
    for (const table of files.flatMap(({ tables }) => tables)) {
      const isHidden = table.schema !== "main" && seen.has(folded(table.name));
      if (isHidden) table.typed = `${table.schema}.${table.typed}`;
      seen.add(folded(table.name));
    }
    const images = new Map(this.#databases);
    if (this.#tables.size > 0) images.set("main", writeDatabase(this.#sqlite, this.#tables));
    return { files, images };
  }

  #claim(text: string): string {
    return claimName(plainName(text, this.#isKeyword), this.#taken);
  }

  async #add({ name, bytes: packed, options }: TableFile, listed: ListedFile): Promise<void> {
    const bytes = await unpacked(packed, name);
    if (isDatabase(bytes)) return this.#addDatabase(bytes, listed);
    const read = (settled?: ReadOptions) =>
      readDataset(
        { name, bytes },
        {
          ...settled,
          keepNested: true,
          readDatabase: async (labels, source) => readDatabase(this.#sqlite, labels, source),
        },
      );
    const dataset = await read(options);
    const { sheet, sheets = [] } = dataset.reading ?? {};
    if (sheet === undefined || sheets.length < 2)
      return this.#addTable(listed.name, dataset, listed);

    // Corrections were made for the sheet that was loaded, so that one alone gets them.
    const nameOf = (each: string) => this.#claim(`${listed.name}_${each}`);
    this.#addTable(nameOf(sheet), dataset, listed);
    for (const [at, other] of sheets.filter((each) => each !== sheet).entries()) {
      try {
        if (at + 1 >= mostSheets) throw new InputError(`Only ${mostSheets} are read at once.`);
        this.#addTable(nameOf(other), await read({ sheet: other }), listed);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const message = `${quoted(other)} is not a table. ${error.message}`;
        listed.notices.push({ code: "sheet-skipped", message });
      }
    }
  }

  #addTable(name: string, dataset: Dataset, listed: ListedFile): void {
    const table = tableOfDataset(dataset);
    // In SQL, times are text and every sheet is there.
    const stillTrue = dataset.notices.filter(
      ({ code }) => !["times", "sheet-chosen"].includes(code),
    );
    listed.notices.push(...stillTrue, ...nameApart(table));
    this.#tables.set(name, table);
    const columns = table.columns.map(({ name, unit, values }) => ({
      name,
      unit,
      kind: kindOf(values),
    }));
    listed.tables.push(this.#listed({ schema: "main", name }, columns, table.rows));
  }

  #addDatabase(bytes: Uint8Array, listed: ListedFile): void {
    if (this.#databases.size === mostDatabases) {
      throw new InputError(`${listed.file} is not open: the limit is ${mostDatabases} databases.`);
    }
    const notices = new Notices();
    listed.tables = withDatabase(
      this.#sqlite,
      bytes,
      { name: listed.file, notices },
      (connection) =>
        tablesIn(connection, "main").flatMap((table) => {
          try {
            const rows = table.isView ? undefined : countRows(connection, table);
            const place = { schema: listed.name, name: table.name };
            return this.#listed(place, columnsOf(connection, table), rows);
          } catch (error) {
            if (!(error instanceof SqlError)) throw error;
            const message = `${quoted(table.name)} cannot be read: ${error.message}.`;
            listed.notices.push({ code: "sheet-skipped", message, warning: true });
            return [];
          }
        }),
    );
    listed.notices.push(...notices.list());
    this.#databases.set(listed.name, bytes);
  }

  #listed(place: Place, columns: ColumnInfo[], rows: number | undefined): ListedTable {
    const withTyped = <Named extends { name: string }>(named: Named) => ({
      ...named,
      typed: typedName(named.name, this.#isKeyword),
    });
    return { ...withTyped(place), rows, columns: columns.map(withTyped) };
  }
}

/** A file that cannot be read is listed with its problem, and the others are loaded. */
export const loadFiles = (sqlite: Sqlite, files: TableFile[]) => new FileLoader(sqlite).load(files);
