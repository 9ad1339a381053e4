import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readDataset } from "../../web/import/read.ts";
import { readDatabase } from "../../web/sql/database-file.ts";
import { databaseOf, open, rowsOf, sqlite } from "../web/sql/support.ts";
import { edited, editedBytes, editsWith, oddText } from "./edits.ts";
import { assertWorded, fuzz, unlessRefused } from "./fuzz.ts";
import { assertSound } from "./sound-table.ts";

const workspace = await open({ "runs.csv": "run,t (s),n\na,1.5,7\nb,,2\n" });
const scripts = [
  `select run, "t (s)" / n as rate from runs where n > 1 order by 2; -- the rates`,
  "create table t(a, b); insert into t values (1, 'x/y'); /* all */ select * from t;",
  "update runs set n = n / 2; select avg(n), stddev_samp([t (s)]) from runs group by `run`",
  "select a.run from runs a join runs b on a.n = b.n where a.run not in (select null)",
];
const pieces = [
  "/",
  "/*",
  "*/",
  "--",
  "'",
  '"',
  "`",
  "[",
  ";",
  "?",
  "(",
  " null ",
  " = ",
  " select ",
  "x'ff'",
  "*1.0e00/",
];

fuzz(
  "a damaged script gives a table, or a message with a place in it",
  200,
  fc.tuple(fc.constantFrom(...scripts), editsWith(pieces)),
  async ([sound, edits]) => {
    const script = edited(sound, edits);
    const result = await unlessRefused(() => {
      try {
        return workspace.run(script, 1);
      } catch (error) {
        assert.ok(!(error.offset > script.length), `The place is ${error.offset}.`);
        throw error;
      }
    }, script);
    for (const { message } of result?.notices ?? []) assertWorded(message, script);
  },
);

const text = fc
  .array(fc.oneof(oddText, fc.constantFrom(...pieces)))
  .map((parts) => parts.join("").toWellFormed().replaceAll("\0", ""));

fuzz(
  "texts and comments stay as they are, and division beside them is exact",
  100,
  fc.tuple(text, text),
  ([quoted, comment]) => {
    const literal = `'${quoted.replaceAll("'", "''")}'`;
    const block = `/* ${comment.replaceAll("*/", "* /")} */`;
    const script = `select ${literal}, ${block} 7 / 2 -- ${comment.replaceAll("\n", "")}\n, 1/4;`;
    assert.deepEqual(rowsOf(workspace, script), [[quoted, 3.5, 0.25]]);
  },
);

const database = databaseOf(
  "pragma page_size = 512; create table t(x real, name text); insert into t values (1.5, 'a'), (2, null); create view v as select x from t",
);
const overwrites = editsWith(["\0", "\xff\xff", "\x05", "\x0d"]).map((edits) =>
  edits.filter((edit) => !("insert" in edit || "repeat" in edit)),
);

fuzz("a damaged database file is read or refused", 100, overwrites, (edits) => {
  const file = { name: "a.db", bytes: editedBytes(database, edits) };
  const options = { readDatabase: async (bytes, source) => readDatabase(sqlite, bytes, source) };
  return unlessRefused(async () => assertSound(await readDataset(file, options), ""));
});
