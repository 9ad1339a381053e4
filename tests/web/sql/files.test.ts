import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { readDataset } from "../../../web/import/read.ts";
import { databaseReader } from "../../../web/sql/database-reader.ts";
import { convertFiles, queryFiles } from "../../../web/sql/one-off.ts";
import { awkwardNames, isFormula } from "../../support/awkward-names.ts";
import { file, noticeOf, refuses, tableOf } from "../import/support.ts";
import { databaseOf, filesOf, loadAsset, open, peerRows, rowsOf, sqlite } from "./support.ts";

const read = (bytes, options) =>
  readDataset(file(bytes, "lab.db"), { readDatabase: databaseReader(loadAsset), ...options });
const converted = async (files, format, script) =>
  Buffer.from((await convertFiles(sqlite, filesOf(files), format, script)).bytes);

const lab = databaseOf(`
  create table notes (text);
  create table "my ""runs""" (id integer primary key autoincrement, mass real, who text collate nocase);
  insert into "my ""runs""" (mass, who) values (1.5, 'Ada'), (null, 'ADA'), (4, null);
  create view heavy as select mass from "my ""runs""" where mass > 2;`);

test("a database opens at its first table with rows, or at the table or view asked for", async () => {
  const dataset = await read(gzipSync(lab));
  assert.deepEqual(tableOf(dataset), {
    id: [1, 2, 3],
    mass: [1.5, null, 4],
    who: ["Ada", "ADA", null],
  });
  assert.deepEqual(dataset.reading.sheets, ["notes", 'my "runs"', "heavy"]);
  assert.match(noticeOf(dataset, "sheet-chosen"), /and not “notes”, “heavy”/);
  assert.deepEqual(tableOf(await read(lab, { sheet: "HEAVY" })), { mass: [4] });
  await refuses(read(lab, { sheet: "light" }), /no table “light”/);
  await refuses(read(lab, { sheet: "notes" }), /has no rows/);
});

test("in a query a database is itself, under its file's name", async () => {
  const workspace = await open({ "lab.db": lab, "heavy.csv": "mass\n9\n" });
  assert.deepEqual(
    workspace.tables.map(({ typed }) => typed),
    ["notes", '"my ""runs"""', "lab.heavy", "heavy"],
  );
  const script = `select count(*), (select mass from lab.heavy), (select mass from heavy)
    from "my ""runs""" where who = 'ada'`;
  assert.deepEqual(rowsOf(workspace, script), [[2, 4, 9]]);
  workspace.run("drop view lab.heavy");
  assert.deepEqual(rowsOf(workspace, "select * from lab.heavy"), [[4]]);
});

test("every kind of value comes through, or gets a notice", async () => {
  const dataset = await read(
    databaseOf(`
      create table t (id, count, picture, mixed, words, digits text, zip text, version text, day, late, unsure, huge);
      insert into t values
        (9007199254740993, 9007199254740993, x'00ff', 1, 'a', '1.5', '007', '1.1', '2024-01-31', '6/29/19 2:37', '1/2/19', 9e999),
        (9007199254740992, 2, null, 'broken', 'b', '', '123', '1.10', '2024-02-01T01:00+01:00', '7/1/19 0:00', '3/4/19', 1),
        (1, 3, x'', '2.5', 3, '-2e3', '124', '2', null, null, null, 2)`),
  );
  assert.deepEqual(tableOf(dataset), {
    id: ["9007199254740993", "9007199254740992", "1"],
    count: [2 ** 53, 2, 3],
    picture: [null, null, null],
    mixed: [1, null, 2.5],
    words: ["a", "b", "3"],
    digits: [1.5, null, -2000],
    zip: ["007", "123", "124"],
    version: ["1.1", "1.10", "2"],
    day: [Date.UTC(2024, 0, 31) / 1000, Date.UTC(2024, 1, 1) / 1000, null],
    late: [Date.UTC(2019, 5, 29, 2, 37) / 1000, Date.UTC(2019, 6, 1) / 1000, null],
    unsure: ["1/2/19", "3/4/19", null],
    huge: [null, 1, 2],
  });
  assert.match(noticeOf(dataset, "rounded-integers"), /row 1 in “count”/);
  assert.match(noticeOf(dataset, "unreadable-cells"), /“broken” on row 2 in “mixed”/);
  assert.match(noticeOf(dataset, "blobs"), /“picture”/);
  assert.match(noticeOf(dataset, "numbers-in-text"), /“digits”/);
  assert.match(noticeOf(dataset, "infinite-values"), /“huge”/);
});

test("a database with a write-ahead log opens, with a warning", async () => {
  const dataset = await read(
    databaseOf("pragma journal_mode = wal; create table t as select 1 as a"),
  );
  assert.deepEqual(tableOf(dataset), { a: [1] });
  assert.match(noticeOf(dataset, "write-ahead-log"), /lab.db-wal/);
});

test("a table that needs an absent module is passed over", async () => {
  const bytes = databaseOf("create virtual table f using fts4(t); create table t as select 1 as a");
  assert.deepEqual(tableOf(await read(bytes)), { a: [1] });
  const { bytes: copy, notices } = await convertFiles(sqlite, filesOf({ "a.db": bytes }), "sqlite");
  assert.deepEqual(peerRows(copy, "select a from t"), [[1]]);
  assert.match(notices[0].message, /“f” cannot be read/);
});

test("a database that cannot be read is refused with the cause", async () => {
  for (const length of [20, 100, 4096, lab.length - 4096, lab.length - 1]) {
    await refuses(
      read(lab.subarray(0, length)),
      /lab.db is a damaged or truncated SQLite database/,
    );
  }
  await refuses(read(Buffer.from(lab).fill(255, 100)), /damaged/);
  await refuses(read(databaseOf("pragma encoding = 'utf-16'; create table t (a)")), /UTF-16/);
  await refuses(read(databaseOf("create table t (a); drop table t")), /no tables/);
});

const logger = `day,clock,U,name,id
,,mV,,
2024-01-31,12:30:05.25,0.1,"Zoë, ""Z""",9007199254740993
1969-12-31,12:30:06,,b,007
2024-02-29,23:59:59,1e-300,,5
`;

test("a table passes through SQL and through a database file unchanged", async () => {
  const { columns } = await readDataset(file(logger));
  const files = { "logger.csv": logger };
  assert.deepEqual(
    (await queryFiles(sqlite, filesOf(files), "select * from logger")).columns,
    columns,
  );
  assert.deepEqual((await read(await converted(files, "sqlite"))).columns, columns);
});

test("doubles keep every bit from CSV through JSON and SQLite to CSV", async () => {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const numbers = Array.from(
    { length: 500 },
    () => (next() - 0.5) * 10 ** Math.round(600 * next() - 300),
  );
  const json = await converted({ "a.csv": `x\n${numbers.join("\n")}` }, "json");
  assert.deepEqual(
    JSON.parse(json).map(({ x }) => x),
    numbers,
  );
  const database = await converted({ "a.json": json }, "sqlite");
  assert.deepEqual(peerRows(database, "select x from a").flat(), numbers);
  const csv = await converted({ "a.db": database }, "csv");
  assert.deepEqual(String(csv).trim().split("\r\n").slice(1).map(Number), numbers);
});

test("several files become one database, with types that other programs understand", async () => {
  const database = await converted({ "a.csv": "n,x,s\n1,1.5,u\n2,2,\n", "lab.db": lab }, "sqlite");
  assert.deepEqual(peerRows(database, "pragma integrity_check"), [["ok"]]);
  assert.deepEqual(peerRows(database, "select name from sqlite_master").flat(), [
    "a",
    "notes",
    'my "runs"',
  ]);
  assert.deepEqual(peerRows(database, "select typeof(n), typeof(x), s from a"), [
    ["integer", "real", "u"],
    ["integer", "real", null],
  ]);
});

test("text files hold long integers, blobs and nested JSON, and no spreadsheet formula", async () => {
  const script = `select 9007199254740993 as "=n", x'00ff' as b, -2 as m, '=1+1' as f, '[1,{"a":2}]' as j, null as z`;
  assert.equal(
    String(await converted({ "lab.db": lab }, "csv", script)),
    `\uFEFF"'=n",b,m,f,j,z\r\n9007199254740993,00ff,-2,"'=1+1","[1,{""a"":2}]",\r\n`,
  );
  assert.equal(
    String(await converted({ "lab.db": lab }, "json", script)),
    '[\n{"=n":9007199254740993,"b":"00ff","m":-2,"f":"=1+1","j":[1,{"a":2}],"z":null}\n]\n',
  );
});

test("awkward names of columns and values stay text in every format", async () => {
  const record = Object.fromEntries(awkwardNames.map((name) => [name, name]));
  const files = { "names.json": JSON.stringify([record]) };
  const names = awkwardNames.map((name) => name.replace(/[\t\r]/, " "));
  const values = awkwardNames.map((name) => name.trim());
  const database = await converted(files, "sqlite");
  assert.deepEqual(peerRows(database, "select name from pragma_table_info('names')").flat(), names);
  const [back] = JSON.parse(await converted({ "names.db": database }, "json"));
  assert.deepEqual(
    Object.entries(back),
    names.map((name, at) => [name, values[at]]),
  );
  const cells = Papa.parse(String(await converted(files, "csv")).trimEnd()).data.flat();
  assert.deepEqual(cells.filter(isFormula), []);
  assert.deepEqual(
    cells.map((cell) => cell.replace(/(^|;)'/, "$1")),
    [...names, ...values],
  );
});
