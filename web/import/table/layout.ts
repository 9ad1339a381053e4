import { InputError } from "../../input-error.ts";
import type { Source } from "../source.ts";
import { splitLine } from "../text/records.ts";
import { counted, quoted } from "../wording.ts";
import { kindOf } from "./cells.ts";
import { bareUnit, findHeader, type Header, isUnitsRow } from "./header.ts";
import {
  commentMark,
  filledWidth,
  isComment,
  type Row,
  type RowSource,
  sampleOf,
  textOf,
} from "./row.ts";
import { Sample } from "./sample.ts";
import { parseMoment } from "./times.ts";

/** Where a table starts and what its columns are called. */
export interface Layout {
  /** The line of the names, or 0. */
  headerRow: number;
  firstLine: number;
  names: string[];
  units: string[];
  /** The number of cells that a row should have. */
  width: number;
  /** The first rows of data. */
  sample: Sample;
}

export const placeOf = (row: Row, { noun }: RowSource) =>
  `${noun} ${row.line} (${quoted(row.text?.trim() ?? row.cells.join(" ").trim())})`;

/** Names split by white space may hold spaces themselves: t (s), Channel A, or t / s. */
function splitSpacedNames(text: string, width: number): string[] {
  const words = splitLine(text, " ");
  const readings = [
    text.trim().match(/[^\s([]+(?:\s*(?:\([^)]*\)|\[[^\]]*\]|\/ \S+))*\S*/g) ?? [],
    text.trim().split(/\t+ *| {2,}/),
    words[0]?.endsWith(":") ? words.slice(1) : [],
  ];
  return words.length === width
    ? words
    : (readings.find(({ length }) => length === width) ?? words);
}

function namesIn(row: Row, width: number, separator: string | undefined): string[] {
  const text = row.text?.replace(commentMark, "");
  if (text === undefined || separator === undefined) return row.cells.map(textOf);
  if (separator === " ") return splitSpacedNames(text, width);
  const names = row.cells.map(textOf);
  if (!isComment(row)) return names;
  if (names.length === 1 && width > 1) return splitSpacedNames(text, width);
  return names.with(0, textOf(names[0]).replace(commentMark, "").trim());
}

/** NumPy and SNAP write the names as the last comment above the data. */
function headerInComments(sample: Sample, firstLine: number, separator?: string): Header {
  const asNames = (row: Row) => ({ ...row, cells: namesIn(row, sample.width, separator) });
  const fits = (row: Row) => {
    const surplus = filledWidth(row) - sample.width;
    const words = row.cells.every((cell) => kindOf(cell) !== "value");
    return words && (surplus === 0 || (sample.width > 5 && Math.abs(surplus) === 1));
  };
  const [above, last] = [-2, -1].map((at) =>
    sample.comments
      .filter((row) => row.line < firstLine && /[\p{L}\d]/u.test(row.text ?? ""))
      .at(at),
  );
  if (!last || !fits(asNames(last))) return { firstLine };
  return above && fits(asNames(above)) && isUnitsRow(asNames(last), asNames(above), sample)
    ? { names: above, units: last, firstLine }
    : { names: last, firstLine };
}

function* rowsFrom(line: number, table: RowSource): Generator<Row> {
  for (const row of table.rows()) if (row.line >= line) yield row;
}

function givenHeader(line: number, table: RowSource, name: string): Header {
  const [names] = rowsFrom(line, table);
  if (names?.line !== line || filledWidth(names) === 0)
    throw new InputError(`${name} has no column names on ${table.noun} ${line}.`);
  const below = new Sample(sampleOf(rowsFrom(line + 1, table)));
  const [next] = below.rows;
  return next && isUnitsRow(next, names, below)
    ? { names, units: next, firstLine: next.line + 1 }
    : { names, firstLine: line + 1 };
}

function chooseHeader(sample: Sample, table: RowSource, { name, options }: Source): Header {
  if (options.headerRow) return givenHeader(options.headerRow, table, name);
  const [first] = sample.rows;
  if (!first)
    throw new InputError(
      `${name} is empty${sample.comments.length ? ", apart from comments" : ""}.`,
    );
  if (options.headerRow === 0) return { firstLine: first.line };
  const header = findHeader(sample);
  return header.names
    ? header
    : { ...header, ...headerInComments(sample, header.firstLine, table.separator) };
}

function noteHeader(header: Header, sample: Sample, table: RowSource, source: Source): void {
  const { names, units, firstLine } = header;
  const { notices, options } = source;
  const isHeader = ({ line }: Row) => line === names?.line || line === units?.line;
  const skipped = [...sample.comments, ...sample.rows].filter(
    (row) => row.line < firstLine && !isHeader(row),
  );
  for (const row of skipped.sort((a, b) => a.line - b.line)) {
    const likeData =
      !isComment(row) && sample.count(row, "value") > 1 && sample.count(row, "word") === 0;
    notices.add(likeData ? "numbers-skipped" : "lines-skipped", () => placeOf(row, table));
  }
  if (units) notices.add("units-row", () => placeOf(units, table));
  if (options.headerRow !== undefined) return;
  const first = sample.rows.find(({ line }) => line === firstLine);
  if (!names && header.doubtful && first)
    notices.add("first-row-data", () => placeOf(first, table));
  else if (!names) notices.add("no-header", () => `${table.noun} ${firstLine}`);
  else if (
    skipped.length > 0 ||
    isComment(names) ||
    sample.count(names, "value") > 0 ||
    sample.valueColumns.length === 0
  ) {
    notices.add("header-assumed", () => placeOf(names, table));
  }
}

/** x,y above 1,5,2,5: decimal commas between separating commas cannot be told apart. */
function refuseSplitDecimals(
  names: string[],
  body: Sample,
  table: RowSource,
  source: Source,
): void {
  const [first] = body.rows;
  const isSplit = ({ cells, text = "" }: Row) =>
    cells.length === 2 * names.length && /^[-\d, ]+$/.test(text);
  if (table.separator !== "," || !first || !body.rows.every(isSplit)) return;
  throw new InputError(
    `${source.name} has ${counted(names.length, "column name")} but twice as many cells on ${placeOf(first, table)}. If commas are also its decimal marks, save it with semicolons or tabs between the columns.`,
  );
}

/** R writes no name above its quoted row names, and a space may split a date from its time. */
function addUnwrittenName(names: string[], header: Row, first: Row): void {
  const texts = first.cells.map(textOf);
  const clock = texts.findIndex(
    (text, at) => at > 0 && parseMoment(`${texts[at - 1]} ${text}`) && /^\d+:/.test(text),
  );
  if (clock > 0) names.splice(clock, 0, `${names[clock - 1]} clock`);
  else if ([header, first].every(({ text }) => text?.startsWith('"'))) names.unshift("rownames");
}

export function findLayout(table: RowSource, source: Source): Layout {
  const top = new Sample(sampleOf(table.rows()));
  const header = chooseHeader(top, table, source);
  const sample = new Sample(sampleOf(rowsFrom(header.firstLine, table)));
  const [first] = sample.rows;
  if (!first) {
    throw new InputError(
      `${source.name} has column names on ${table.noun} ${header.names?.line} but no rows of data. If that is data, set the header row to 0.`,
    );
  }
  noteHeader(header, top, table, source);
  const cellsOf = (row: Row | undefined) =>
    row ? namesIn(row, sample.width, table.separator) : [];
  const names = cellsOf(header.names);
  refuseSplitDecimals(names, sample, table, source);
  if (header.names && names.length === filledWidth(first) - 1)
    addUnwrittenName(names, header.names, first);
  while (names.at(-1) === "") names.pop();
  return {
    headerRow: header.names?.line ?? 0,
    firstLine: header.firstLine,
    names,
    units: cellsOf(header.units).map((unit) => bareUnit(unit).replace(/^-$/, "")),
    width: Math.max(
      sample.width,
      Math.min(names.length, Math.max(...sample.rows.map(({ cells }) => cells.length))),
    ),
    sample,
  };
}
