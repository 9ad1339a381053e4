import { zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { checkCount, checkFileSize, checkShape, largestDocument, mostCells } from "../limits.ts";
import { type Contents, decoding, noteSheet, requestedSheet, type Source } from "../source.ts";
import { kindOf } from "../table/cells.ts";
import { type Cell, isBlank, type Row, sampleOf } from "../table/row.ts";
import { readTable } from "../table/table.ts";
import { totalSize, type ZipEntry } from "./zip.ts";

/** The library fills a sheet out to its furthest cell, so that is checked first. */
function extentOf(xml: Uint8Array) {
  let [rows, columns, formattedRows] = [0, 0, 0];
  const addresses =
    /<(?:\w+:)?(c|row)\s(?:[^<>]*?\s)?r\s*=\s*["']([^"'\d]*)([^"']*)["'][^<>]*?(\/?)>/g;
  for (const [, tag, letters = "", row, empty] of new TextDecoder()
    .decode(xml)
    .matchAll(addresses)) {
    formattedRows = Math.max(formattedRows, Number(row) || 0);
    if (tag !== "c" || empty) continue;
    rows = formattedRows;
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
  }
  return { rows, columns, formattedRows };
}

/** Packed again without compression: the library would check no size, and start workers to unpack. */
async function checkedArchive(entries: ZipEntry[], name: string): Promise<Uint8Array> {
  const needed = entries.filter(
    (entry) =>
      /^xl\/.*\.(?:xml|rels)$/.test(entry.name) &&
      !/calcChain|pivotCache|drawings|charts\//.test(entry.name),
  );
  checkFileSize(`${name}, when unpacked,`, totalSize(needed), largestDocument);
  const files: Record<string, Uint8Array> = {};
  let cells = 0;
  for (const entry of needed) {
    const xml = await entry.read();
    const { rows, columns, formattedRows } = extentOf(xml);
    checkShape(name, rows, columns);
    // Even an empty row takes the room of several cells.
    cells += Math.max(rows * columns, 8 * formattedRows);
    checkCount(name, cells, mostCells, "cell");
    files[entry.name] = xml;
  }
  return zipSync(files, { level: 0 });
}

/** Day 0 of a workbook. A time on that day is a clock time, and one soon after is a duration. */
const dayZero = Date.UTC(1899, 11, 30);

function dateText(date: Date): string {
  // The library rounds down, so a whole second may come a millisecond early.
  const time = date.getTime() + (date.getUTCMilliseconds() === 999 ? 1 : 0);
  if (Number.isNaN(time)) return "#VALUE!";
  const written = new Date(time).toISOString();
  const hours = Math.floor((time - dayZero) / 3_600_000);
  return hours >= 0 && hours < 1000 ? `${hours}${written.slice(13, -1)}` : written;
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return dateText(value);
  return typeof value === "number" ? value : String(value ?? "");
}

function* rowsOf(data: unknown[][]): Generator<Row> {
  for (const [index, values] of data.entries())
    yield { line: index + 1, cells: values.map(toCell) };
}

/** Without the empty columns to the left of the table. */
function trimmed(data: unknown[][]): unknown[][] {
  const indent = data.reduce((least, values) => {
    const first = values.findIndex((value) => value !== null);
    return first < 0 ? least : Math.min(least, first);
  }, Infinity);
  return indent > 0 ? data.map((values) => values.slice(indent)) : data;
}

/** 2 for a table with numbers, 1 for anything else, 0 for nothing. */
function promiseOf(data: unknown[][]): number {
  const sample = sampleOf(rowsOf(data));
  const valued = sample.filter(({ cells }) =>
    cells.some((cell) => !isBlank(cell) && kindOf(cell) === "value"),
  );
  return valued.length > 1 && 2 * valued.length >= sample.length - 2
    ? 2
    : Math.min(sample.length, 1);
}

/** The chosen sheet of a workbook, or the first that holds a table of numbers. */
export async function readXlsx(entries: ZipEntry[], source: Source): Promise<Contents> {
  const archive = await checkedArchive(entries, source.name);
  const workbook = await decoding(source.name, "workbook", async () => {
    const read = await readWorkbook(archive.buffer as ArrayBuffer);
    // The library gives a sheet with broken XML no data, and no error.
    if (read.some(({ data }) => !data)) throw new Error("a sheet cannot be read");
    return read;
  });
  const sheets = workbook.map(({ sheet }) => sheet);
  const requested = requestedSheet(source, sheets);
  const ranked = workbook
    .map((each) => ({ ...each, promise: promiseOf(each.data) }))
    .sort((a, b) => b.promise - a.promise);
  const chosen = ranked.find(({ sheet }) => requested === undefined || sheet === requested);
  const { sheet = "", data = [] } = chosen ?? {};
  if (requested === undefined) {
    noteSheet(
      source,
      sheet,
      ranked.filter(({ promise }) => promise > 0).map((each) => each.sheet),
    );
  }
  const cells = trimmed(data);
  const table = readTable(
    { rows: () => rowsOf(cells), lineCount: cells.length, noun: "row" },
    source,
  );
  return { ...table, reading: { format: "xlsx", ...table.reading, sheet, sheets } };
}
