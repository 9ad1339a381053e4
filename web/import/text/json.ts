import { InputError } from "../../input-error.ts";
import { checkCount, checkFileSize, checkShape, largestDocument, mostColumns } from "../limits.ts";
import { type Contents, noteSheet, requestedSheet, type Source } from "../source.ts";
import { type Cell, type Row, type RowSource, sampleOf } from "../table/row.ts";
import { Sample } from "../table/sample.ts";
import { readTable, type Table } from "../table/table.ts";
import { quoted } from "../wording.ts";

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isScalar = (value: unknown) => typeof value !== "object" || value === null;

/** An object or a list, and not a line such as [Settings] or a header such as [V],[A]. */
export const looksLikeJson = (text: string) =>
  /^\s*(?:\/\/.*\n\s*)*(?:\{\s*(?:["'}]|$)|\[\s*(?:[[{"\]]|$|(?:-?\d[\d.eE+-]*|null|NaN)\s*(?:,|$|\]\s*$)))/.test(
    text.slice(0, 2000),
  );

/** Python writes NaN and Infinity, and JSON.parse would round long integers: all become strings. */
function quoteSpecialNumbers(text: string): string {
  if (!/NaN|Infinity|(?<![\d.])\d{16}/.test(text)) return text;
  return text.replace(
    /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity|(?<![\d.eE+-])-?\d{16,}(?![\d.eE]))/g,
    (token, special) => (special ? `"${special}"` : token),
  );
}

function parse(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `${place} is not valid JSON, or is truncated: ${(error as Error).message}.`,
    );
  }
}

function parseDocument(whole: string, name: string): unknown {
  const text = quoteSpecialNumbers(whole);
  if (!/^\s*[[{].*[\]}][ \t]*\n\s*[[{]/.test(text)) return parse(text, name);
  return text
    .split("\n")
    .flatMap((line, index) => (line.trim() ? [parse(line, `${name}, line ${index + 1},`)] : []));
}

const tooDeep = () => new InputError("The JSON is nested too deeply to be a table.");

/** A list or an object stays JSON text, since [1,5] without its brackets would pass for a number. */
function toCell(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  try {
    return value === null || value === undefined ? "" : JSON.stringify(value);
  } catch {
    throw tooDeep();
  }
}

/** pandas writes a name of several levels as a list. */
const toName = (name: unknown) => String([name].flat().map(toCell));

/** Visits the scalars of a record, under names such as position.x. */
function visitFields(
  value: unknown,
  path: string,
  visit: (name: string, cell: Cell) => void,
): void {
  if (isScalar(value)) {
    visit(path, toCell(value));
    return;
  }
  if (path.length > 1000) throw tooDeep();
  for (const [key, inner] of Object.entries(value as Fields)) {
    visitFields(inner, path ? `${path}.${key}` : key || " ", visit);
  }
}

function readNamed(
  names: string[],
  count: number,
  cellsAt: (index: number) => Cell[],
  source: Source,
): Table {
  if (count === 0 || names.length === 0)
    throw new InputError(`${source.name} has no rows of data.`);
  checkShape(source.name, count, names.length);
  function* rows(): Generator<Row> {
    for (let index = 0; index < count; index++) yield { line: index + 1, cells: cellsAt(index) };
  }
  const table: RowSource = { rows, lineCount: count, noun: "record" };
  const sample = new Sample(sampleOf(rows()));
  return readTable(table, source, {
    headerRow: 0,
    firstLine: 1,
    names,
    units: [],
    width: names.length,
    sample,
  });
}

function withNestedAsText(record: unknown): unknown {
  if (!isFields(record)) return record;
  const asText = (value: unknown) => (isScalar(value) ? value : toCell(value));
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, asText(value)]));
}

function readRecords(given: unknown[], source: Source): Table {
  const records = source.options.keepNested ? given.map(withNestedAsText) : given;
  const columnOf = new Map<string, number>();
  for (const record of records) {
    visitFields(record, "", (name) => columnOf.has(name) || columnOf.set(name, columnOf.size));
    checkCount(source.name, columnOf.size, mostColumns, "column");
  }
  const cellsAt = (index: number) => {
    const cells = new Array<Cell>(columnOf.size).fill("");
    visitFields(records[index], "", (name, cell) => {
      cells[columnOf.get(name) ?? 0] = cell;
    });
    return cells;
  };
  return readNamed([...columnOf.keys()], records.length, cellsAt, source);
}

function readList(list: unknown[], source: Source): Table {
  const isRow = (item: unknown): item is unknown[] => Array.isArray(item) && item.every(isScalar);
  if (list.length === 0 || !list.every(isRow)) return readRecords(list, source);
  const rows = list.map((cells, index) => ({ line: index + 1, cells: cells.map(toCell) }));
  return readTable({ rows: () => rows, lineCount: rows.length, noun: "record" }, source);
}

/** An object of columns, each a list or, as pandas writes it, an object keyed by row. */
function readColumns(document: Fields, source: Source): Table {
  const columns = Object.values(document) as Fields[];
  const keys = [...new Set(columns.flatMap((column) => Object.keys(column)))];
  const cellsAt = (index: number) => {
    const key = keys[index] ?? "";
    return columns.map((column) => (Object.hasOwn(column, key) ? toCell(column[key]) : ""));
  };
  return readNamed(Object.keys(document), keys.length, cellsAt, source);
}

function readObject(
  document: Fields,
  source: Source,
): Table & { sheet?: string; sheets?: string[] } {
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return readNamed(
      columns.map(toName),
      data.length,
      (index) => data[index]?.map(toCell) ?? [],
      source,
    );
  }
  const isColumn = (value: unknown) =>
    !isScalar(value) && Object.values(value as Fields).every(isScalar);
  if (Object.values(document).every(isColumn)) return readColumns(document, source);
  const listOf = (key: string) => document[key] as unknown[];
  const lists = Object.keys(document).filter((key) => Array.isArray(document[key]));
  const sheets = lists.filter((key) => !isColumn(document[key]));
  const [longest] = sheets.toSorted((a, b) => listOf(b).length - listOf(a).length);
  if (longest === undefined) {
    if (lists.length === 0) return readRecords([document], source);
    const others = Object.keys(document).filter((key) => !lists.includes(key));
    for (const key of others) source.notices.add("fields-skipped", () => quoted(key));
    return readColumns(Object.fromEntries(lists.map((key) => [key, document[key]])), source);
  }
  const requested = requestedSheet(source, sheets);
  const sheet = requested ?? sheets.find((key) => key === "links" || key === "edges") ?? longest;
  if (requested === undefined) noteSheet(source, sheet, lists);
  return { ...readList(listOf(sheet), source), sheet, sheets };
}

/** JSON Lines, or JSON that holds records, rows or columns. */
export function readJson(text: string, source: Source): Contents {
  checkFileSize(source.name, text.length, largestDocument);
  const document = parseDocument(
    text.replace(/^\s*(?:\/\/.*\s*)+/, (comments) => comments.replace(/.+/g, "")),
    source.name,
  );
  const { rows, columns, reading, ...choice } = isFields(document)
    ? readObject(document, source)
    : readList([document].flat(), source);
  return {
    rows,
    columns,
    reading: { ...reading, ...choice, format: "json", headerRow: undefined },
  };
}
