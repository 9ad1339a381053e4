import { loaderOf } from "../../../assets.ts";
import { Notices } from "../../../import/notices.ts";
import { InputError } from "../../../input-error.ts";
import { SqlError } from "../../../sql/connection.ts";
import { readChosenTable, writeDatabase } from "../../../sql/database-file.ts";
import { resultName, type TableFile } from "../../../sql/listing.ts";
import { loadSqlite, type Sqlite } from "../../../sql/sqlite.ts";
import type { Value } from "../../../sql/table.ts";
import { textFormats } from "../../../sql/text-formats.ts";
import { Workspace } from "../../../sql/workspace.ts";
import type { DataSource, Origin } from "../source.ts";
import type { Jobs, SqlReply, SqlRequest } from "./protocol.ts";

const mostCellsShown = 4000;
const mostRowsShown = 200;
const longestShown = 300;

let sqlite: Sqlite;
let workspace: Workspace;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** The sources have been read once, so their files are at hand. */
async function tableFile({ files, labels, corrections, table }: DataSource): Promise<TableFile> {
  const open = async (origin: Origin | undefined) => {
    const file = origin?.file as File;
    return { name: file.name, bytes: await bytesOf(file) };
  };
  const options = { ...corrections, labels: labels && (await open(labels)) };
  return { ...(await open(files[0])), options, table };
}

const shortened = (value: Value) =>
  typeof value === "string" || value instanceof Uint8Array ? value.slice(0, longestShown) : value;

const jobs: {
  [Job in keyof Jobs]: (...args: Parameters<Jobs[Job]>) => Promise<ReturnType<Jobs[Job]>>;
} = {
  async open(sources, assets) {
    sqlite = await loadSqlite(loaderOf(assets));
    workspace = await Workspace.open(sqlite, await Promise.all(sources.map(tableFile)));
    return workspace.files;
  },

  async run(script) {
    const { name, table, notices, used } = workspace.run(script);
    const width = table.columns.length;
    const shown = Math.min(mostRowsShown, Math.max(5, Math.floor(mostCellsShown / width)));
    const doubts = used.flatMap(({ file, notices }) =>
      notices
        .filter(({ warning }) => warning)
        .map((notice) => ({ ...notice, message: `${file}: ${notice.message}` })),
    );
    return {
      name,
      rows: table.rows,
      columns: table.columns.map(({ name, unit, values }) => ({
        name,
        unit,
        values: values.slice(0, shown).map(shortened),
      })),
      database: width > 0 ? new Blob([writeDatabase(sqlite, [[name, table]])]) : undefined,
      notices: [...notices, ...doubts],
      used: used.map((file) => ({ at: workspace.files.indexOf(file), table: file.name })),
    };
  },

  async asText(database, format) {
    const source = { name: resultName, options: { sheet: "1" }, notices: new Notices() };
    const { table } = readChosenTable(sqlite, await bytesOf(database), source);
    return new Blob([textFormats[format](table)]);
  },

  allTables: async (script) => new Blob([workspace.allTables(script)]),
};

self.onmessage = async ({ data: { job, args } }: MessageEvent<SqlRequest>) => {
  const work = jobs[job] as (...given: unknown[]) => Promise<unknown>;
  const reply = await work(...args).then(
    (done): SqlReply => ({ done }),
    (error: Error): SqlReply => ({
      failure: {
        message: error instanceof InputError ? error.message : `SQLite stopped: ${error.message}.`,
        offset: error instanceof SqlError ? error.offset : undefined,
      },
    }),
  );
  postMessage(reply);
};
