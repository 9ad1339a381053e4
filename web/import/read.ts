import type { Column, Dataset } from "../data/dataset.ts";
import { InputError } from "../input-error.ts";
import { readContents } from "./formats.ts";
import { checkFileSize } from "./limits.ts";
import { Notices } from "./notices.ts";
import { checkOptions, type ReadOptions, type SourceFile } from "./options.ts";
import { counted, quoted } from "./wording.ts";

export { AmbiguousFileError, type Answer } from "./ambiguous-file.ts";
export { checkFileSize, largestFile } from "./limits.ts";
export type { Corrections, ReadOptions, SourceFile } from "./options.ts";

/** Gives every column a name of its own. A name that was written stays with its first column. */
function withDistinctNames(columns: Column[], notices: Notices): Column[] {
  const taken = new Set(columns.map(({ name }) => name));
  const uses = new Map<string, number>();
  return columns.map((column, index) => {
    const base = column.name || `column ${index + 1}`;
    let use = uses.get(base) ?? 0;
    let name: string;
    do name = ++use === 1 ? base : `${base} ${use}`;
    while (name !== column.name && taken.has(name));
    uses.set(base, use);
    taken.add(name);
    if (column.name && name !== column.name) notices.add("columns-renamed", () => quoted(name));
    return { ...column, name };
  });
}

async function readAlone({ name, bytes }: SourceFile, options: ReadOptions): Promise<Dataset> {
  checkFileSize(name, bytes.length);
  const notices = new Notices();
  const contents = await readContents(bytes, { name, options: checkOptions(options), notices });
  const columns = withDistinctNames(contents.columns, notices);
  return { name, ...contents, columns, notices: notices.list() };
}

/** In a list of words, only the number of rows tells whether the first one is a name. */
async function readLabels(file: SourceFile, rows: number, options: ReadOptions): Promise<Dataset> {
  const { decimal, dateOrder, clock, readDatabase } = options;
  const shared = { decimal, dateOrder, clock, readDatabase };
  const labels = await readAlone(file, shared);
  const [first] = labels.columns;
  const headerRow = labels.reading?.headerRow;
  if (labels.columns.length > 1 && headerRow) return labels;
  if (first?.type === "text" && labels.reading?.format === "text") {
    const asLines = { ...shared, separator: labels.reading.separator === " " ? "" : undefined };
    for (const header of [headerRow, 0, 1]) {
      const retried = await readAlone(file, { ...asLines, headerRow: header }).catch(() => labels);
      if (retried.rows === rows) return retried;
    }
  }
  return labels;
}

function labelColumn({ name, columns }: Dataset): Column {
  const column =
    columns.length === 1
      ? columns[0]
      : columns.find((each) => /^(?:labels?|class|target|y)$/i.test(each.name));
  if (column) return column;
  throw new InputError(
    `${name} has ${counted(columns.length, "column")}. A file of labels has one, or one named “label”. To join tables, use SQL.`,
  );
}

function withLabels(data: Dataset, labels: Dataset): Dataset {
  const label = { ...labelColumn(labels), name: "label" };
  if (labels.rows !== data.rows) {
    throw new InputError(
      `${labels.name} has ${counted(labels.rows, "label")}, but ${data.name} has ${counted(data.rows, "row")}.`,
    );
  }
  const notices = new Notices();
  notices.add("labels-added", () => labels.name);
  // The labels come first here so that they keep their name, should the data have such a column.
  const [, ...columns] = withDistinctNames([label, ...data.columns], notices);
  const ofLabels = labels.notices
    .filter(({ code }) => code !== "no-header")
    .map((notice) => ({ ...notice, message: `${labels.name}: ${notice.message}` }));
  return {
    ...data,
    columns: [...columns, label],
    notices: [...data.notices, ...notices.list(), ...ofLabels],
  };
}

/** Reads a file of any supported format. Throws InputError, or AmbiguousFileError with a question. */
export async function readDataset(file: SourceFile, options: ReadOptions = {}): Promise<Dataset> {
  let dataset = await readAlone(file, options);
  if (options.labels)
    dataset = withLabels(dataset, await readLabels(options.labels, dataset.rows, options));
  options.onProgress?.(1);
  return dataset;
}

/** Reads files that were dropped together: one of data, or data and labels in either order. */
export async function readDatasets(
  files: SourceFile[],
  options: ReadOptions = {},
): Promise<Dataset> {
  const [one, other] = files;
  if (!one || files.length > 2) {
    throw new InputError(
      `Load one file, or one of data with one of labels, not ${counted(files.length, "file")}.`,
    );
  }
  if (!other) return readDataset(one, options);
  const width = async (file: SourceFile) =>
    (await readAlone(file, { readDatabase: options.readDatabase }).catch(() => undefined))?.columns
      .length;
  const [smaller, larger] = one.bytes.length < other.bytes.length ? [one, other] : [other, one];
  const named = files.filter(({ name }) => /label|target|class|(?:^|[\W_])y[\W_]/i.test(name));
  const labels = named.length === 1 ? named[0] : (await width(smaller)) === 1 ? smaller : larger;
  return readDataset(labels === one ? other : one, { ...options, labels });
}

/** Reads text that was pasted or typed, such as cells copied from a spreadsheet. */
export function readPasted(
  text: string,
  options: ReadOptions = {},
  name = "Pasted data",
): Promise<Dataset> {
  return readDataset({ name, bytes: new TextEncoder().encode(text) }, options);
}
