import type { Dataset, Notice } from "../data/dataset.ts";
import { Notices } from "../import/notices.ts";
import { noteSheet, requestedSheet } from "../import/source.ts";
import { InputError } from "../input-error.ts";
import { writeDatabase } from "./database-file.ts";
import { type ListedFile, resultName, type TableFile } from "./listing.ts";
import type { Sqlite } from "./sqlite.ts";
import { type TextFormat, textFormats } from "./text-formats.ts";
import { datasetColumns } from "./to-dataset.ts";
import { type QueryResult, Workspace } from "./workspace.ts";

// One query or conversion from start to end, as the API and the command line have it.

async function openAll(sqlite: Sqlite, files: TableFile[]): Promise<Workspace> {
  const workspace = await Workspace.open(sqlite, files);
  for (const { problem } of workspace.files) if (problem) throw new InputError(problem);
  return workspace;
}

const noticesOf = (files: ListedFile[]): Notice[] =>
  files.flatMap(({ file, notices }) =>
    notices.map((notice) => ({ ...notice, message: `${file}: ${notice.message}` })),
  );

function rowsOf(workspace: Workspace, script: string): QueryResult {
  const result = workspace.run(script);
  if (result.table.columns.length === 0)
    throw new InputError("The query has no result. End it with a SELECT.");
  return { ...result, notices: [...noticesOf(result.used), ...result.notices] };
}

export async function queryFiles(
  sqlite: Sqlite,
  files: TableFile[],
  script: string,
): Promise<Dataset> {
  const { table, notices } = rowsOf(await openAll(sqlite, files), script);
  if (table.rows === 0) throw new InputError("The query's result has no rows.");
  const ofReading = new Notices();
  const columns = datasetColumns(table, ofReading);
  return {
    name: resultName,
    rows: table.rows,
    columns,
    notices: [...notices, ...ofReading.list()],
  };
}

/** Of the first file: the table that its options name, or else the first with rows. */
function chosenTable(workspace: Workspace, { name, options = {} }: TableFile): QueryResult {
  const { tables = [] } = workspace.files[0] ?? {};
  const source = { name, options: { sheet: options.sheet }, notices: new Notices() };
  const names = tables.map((table) => table.name);
  // Of a workbook, the sheet that was asked for comes first.
  const requested =
    tables[0]?.schema === "main" ? names[0] : requestedSheet(source, names, "table");
  const chosen = tables.find((table) =>
    requested === undefined ? table.rows !== 0 : table.name === requested,
  );
  if (!chosen) throw new InputError(`${name} has no rows of data.`);
  if (options.sheet === undefined) noteSheet(source, chosen.name, names);
  const result = rowsOf(workspace, `select * from ${chosen.typed}`);
  return { ...result, name: chosen.name, notices: [...result.notices, ...source.notices.list()] };
}

export async function convertFiles(
  sqlite: Sqlite,
  files: TableFile[],
  format: TextFormat | "sqlite",
  script?: string,
): Promise<{ bytes: Uint8Array; notices: Notice[] }> {
  const [first] = files;
  if (!first) throw new InputError("There is no file to convert.");
  const workspace = await openAll(sqlite, files);
  if (script === undefined && format === "sqlite" && first.options?.sheet === undefined) {
    return { bytes: workspace.allTables(), notices: noticesOf(workspace.files) };
  }
  if (script === undefined && files.length > 1) {
    throw new InputError("Several files make one table only through a query.");
  }
  const { name, table, notices } =
    script === undefined ? chosenTable(workspace, first) : rowsOf(workspace, script);
  const bytes =
    format === "sqlite"
      ? writeDatabase(sqlite, [[name, table]])
      : new TextEncoder().encode(textFormats[format](table));
  return { bytes, notices };
}
