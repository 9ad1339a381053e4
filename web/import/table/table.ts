import type { Column, Reading } from "../../data/dataset.ts";
import { InputError } from "../../input-error.ts";
import { checkShape } from "../limits.ts";
import { Notices } from "../notices.ts";
import type { Clock, DateOrder, DecimalMark } from "../options.ts";
import type { Source } from "../source.ts";
import { quoted } from "../wording.ts";
import { visitBody } from "./body.ts";
import { CellStore } from "./cell-store.ts";
import { holdsDates, settleTimes } from "./clocks.ts";
import { Evidence, markEvidence } from "./conventions.ts";
import { Draft } from "./draft.ts";
import { hasNamedNodes, isIdentifier } from "./identifiers.ts";
import { findLayout, type Layout, placeOf } from "./layout.ts";
import { type Cell, filledWidth, type Row, type RowSource } from "./row.ts";
import { type ColumnContext, numberColumn, textColumn } from "./values.ts";

export interface Table {
  rows: number;
  columns: Column[];
  reading: Pick<Reading, "decimal" | "headerRow" | "dateOrder" | "clock">;
}

/** The unit in “length (cm)” or “U [V]”, but not the argument in “f(x)”. */
export const unitInName = (name: string) =>
  /\S(?: \(([^()]+)\)| ?\[([^[\]]*[^[\]\d][^[\]]*)\])$/.exec(name)?.slice(1).join("") ?? "";

/** So wide a table may well hold pictures, which take an eighth of the room as bytes. */
const manyColumns = 256;

function compacted(column: Column): Column {
  if (column.type !== "number" || !column.values.every((value) => Object.is(value, value & 255)))
    return column;
  return { ...column, values: new Uint8Array(column.values) };
}

/** Turns rows of cells into typed columns, for every format that has rows of cells. */
class TableReader {
  readonly #table: RowSource;
  readonly #layout: Layout;
  readonly #source: Source;
  readonly #capacity: number;
  readonly #stores: CellStore[] = [];
  /** The line of each row. */
  readonly #lines: Int32Array;
  readonly #marks = new Evidence<DecimalMark>();
  readonly #orders = new Evidence<DateOrder>();
  #clock: Clock | undefined;
  #rows = 0;

  constructor(table: RowSource, layout: Layout, source: Source) {
    this.#table = table;
    this.#layout = layout;
    this.#source = source;
    this.#capacity = table.lineCount - layout.firstLine + 1;
    checkShape(source.name, this.#capacity - 1, layout.width);
    this.#lines = new Int32Array(this.#capacity);
  }

  read(): Table {
    const { name, notices, options } = this.#source;
    this.#openStores();
    visitBody(this.#table, this.#layout, notices, (row) => this.#store(row));
    const drafts = this.#rows > 0 ? this.#drafts() : [];
    if (drafts.length === 0) throw new InputError(`${name} has no rows of data.`);
    for (const draft of drafts) {
      if (draft.type === "number") this.#marks.include(draft.marks);
      if (draft.type === "time") this.#orders.include(draft.orders);
    }
    const columns = this.#columns(drafts).map((column) =>
      drafts.length >= manyColumns ? compacted(column) : column,
    );
    const dateOrder =
      options.dateOrder === "text" ? undefined : (options.dateOrder ?? this.#orders.unanimous);
    const decimal = options.decimal ?? this.#marks.majority ?? ".";
    const reading = {
      decimal,
      headerRow: this.#layout.headerRow,
      ...(dateOrder && { dateOrder }),
      ...(this.#clock && { clock: this.#clock }),
    };
    return { rows: this.#rows, columns, reading };
  }

  /** Programs that separate by commas or spaces write 1.234 for a little over one. */
  get #pointIsUsual(): boolean {
    return this.#table.noun === "record" || [",", " ", ""].includes(this.#table.separator ?? ";");
  }

  /** A column's mark is fixed before it is read only if its first cells leave no doubt. */
  #openStores(): void {
    const { sample, width } = this.#layout;
    const { options, notices } = this.#source;
    const valueColumns = new Set(sample.valueColumns);
    const evidence = Array.from({ length: width }, (_, column) =>
      markEvidence(valueColumns.has(column) ? sample.rows.map(({ cells }) => cells[column]) : []),
    );
    for (const each of evidence) this.#marks.include(each);
    const isUnopposed = this.#pointIsUsual && this.#marks.majority === undefined;
    const shared = isUnopposed || this.#marks.unanimous === "." ? "." : undefined;
    for (const own of evidence) {
      const mark = options.decimal ?? (own.isDivided ? undefined : (own.unanimous ?? shared));
      this.#stores.push(new CellStore(this.#capacity, mark));
    }
    if (!options.decimal && this.#marks.unanimous === ",") {
      const first = sample.rows.find(({ cells }) => markEvidence(cells).majority === ",");
      if (first) notices.add("decimal-mark", () => `a comma, from ${placeOf(first, this.#table)}`);
    }
  }

  #store(row: Row): void {
    const { cells, line } = row;
    if (cells.length !== this.#layout.width || row.strayQuote) this.#admitIrregular(row);
    const count = Math.min(cells.length, this.#stores.length);
    for (let column = 0; column < count; column++) {
      (this.#stores[column] as CellStore).set(this.#rows, cells[column] as Cell);
    }
    this.#lines[this.#rows++] = line;
    if (this.#rows % Math.ceil(200_000 / this.#layout.width) === 0) {
      this.#source.options.onProgress?.((0.95 * line) / this.#table.lineCount);
    }
  }

  #admitIrregular(row: Row): void {
    const { name, notices, options } = this.#source;
    const { width, names } = this.#layout;
    const place = () => placeOf(row, this.#table);
    if (row.strayQuote) notices.add("stray-quotes", place);
    if (row.text !== undefined && row.cells.length < (Math.min(width, names.length) || width)) {
      notices.add("short-rows", place);
    }
    const filled = filledWidth(row);
    if (filled > Math.max(width, names.length)) notices.add("long-rows", place);
    if (filled > this.#stores.length) checkShape(name, this.#capacity - 1, filled);
    while (this.#stores.length < filled)
      this.#stores.push(new CellStore(this.#capacity, options.decimal));
  }

  /** Columns with neither a name nor a value are only separators. */
  #drafts(): Draft[] {
    const { names, units, width } = this.#layout;
    const { notices } = this.#source;
    for (const name of names.slice(this.#stores.length))
      notices.add("extra-names", () => quoted(name));
    return this.#stores.flatMap((store, column) => {
      const name = (names[column] ?? "").replace(/\s+/g, " ").normalize();
      if (name === "" && store.plainCount + store.levels.length === 0) return [];
      if (names.length > 0 && column >= names.length && column < width) {
        notices.add("missing-names", () => `column ${column + 1}`);
      }
      return [new Draft(store, name, units[column] || unitInName(name))];
    });
  }

  #columns(drafts: Draft[]): Column[] {
    const { name, notices, options } = this.#source;
    const ends = hasNamedNodes(drafts, this.#rows, name) ? drafts.slice(0, 2) : [];
    const texts = drafts.filter((draft) => {
      if (draft.type === "text") return true;
      if (draft.type === "time") return options.dateOrder === "text" && draft.hasAmbiguousDates;
      if (!ends.includes(draft) && !isIdentifier(draft)) return false;
      notices.add("identifiers", () =>
        draft.name ? quoted(draft.name) : `column ${drafts.indexOf(draft) + 1}`,
      );
      return true;
    });
    const spellings = this.#spellings(texts);
    return drafts.map((draft) => {
      const store = spellings.get(draft);
      const context = this.#context(draft);
      if (store) return textColumn(draft, store, ends.includes(draft) ? ends : [], context);
      const column = numberColumn(draft, context);
      if (column.type !== "time") return column;
      const times = { clock: options.clock, besideDates: drafts.some(holdsDates) };
      this.#clock = settleTimes(draft, column, context, times) ?? this.#clock;
      return column;
    });
  }

  /** Columns of text that hold numbers are read again, since 1.10 and 1.1 are different names. */
  #spellings(texts: Draft[]): Map<Draft, CellStore> {
    const stores = new Map(texts.map((draft) => [draft, draft.store]));
    const again = texts
      .filter(({ store }) => store.plainCount > 0)
      .map((draft) => ({
        draft,
        column: this.#stores.indexOf(draft.store),
        store: new CellStore(this.#capacity, "text"),
      }));
    if (again.length === 0) return stores;
    let row = 0;
    visitBody(this.#table, this.#layout, new Notices(), ({ cells }) => {
      for (const { column, store } of again) store.set(row, cells[column] ?? "");
      row++;
    });
    for (const { draft, store } of again) stores.set(draft, store);
    return stores;
  }

  #markOf({ store, marks }: Draft): DecimalMark | undefined {
    if (this.#source.options.decimal) return this.#source.options.decimal;
    if (marks.isDivided) return undefined;
    const hasCommas = store.levels.some((level) => /\d,\d/.test(level));
    const usual = this.#pointIsUsual && !hasCommas ? "." : undefined;
    return marks.unanimous ?? this.#marks.unanimous ?? usual;
  }

  #context(draft: Draft): ColumnContext {
    const { name, notices, options } = this.#source;
    const given = options.dateOrder === "text" ? undefined : options.dateOrder;
    return {
      rows: this.#rows,
      file: name,
      notices,
      placeOf: (row) => `${this.#table.noun} ${this.#lines[row]}`,
      mark: draft.type === "number" ? this.#markOf(draft) : draft.store.mark,
      order:
        given ??
        (draft.orders.isDivided ? undefined : (draft.orders.unanimous ?? this.#orders.unanimous)),
      orderIsGiven: given !== undefined,
    };
  }
}

export function readTable(
  table: RowSource,
  source: Source,
  layout = findLayout(table, source),
): Table {
  return new TableReader(table, layout, source).read();
}
