import { readFileSync } from "node:fs";
import { dataInUse, Panel, pick } from "./data-student.ts";
import { expect, test } from "./student.ts";

const runs = { name: "runs.csv", text: "run,x\na,1\nb,2\nc,3\n" };
const gains = { name: "gains.csv", text: "run;gain\nc;6\nb;4\na;2\n" };
const join = "select x, gain from runs join gains using (run)";

async function openSql(student) {
  const { dialog } = await Panel.open(student);
  await student.button("SQL").click();
  const query = dialog.getByRole("textbox", { name: "Query" });
  await expect(query).toBeFocused();
  return {
    dialog,
    query,
    tables: dialog.locator(".sql-tables summary code"),
    cells: dialog.locator(".sql-rows td"),
    async run(script) {
      await query.fill(script);
      await query.press("Control+Enter");
    },
  };
}

async function downloaded(student, label) {
  const download = student.page.waitForEvent("download");
  await student.button(label).click();
  const file = await download;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path()) };
}

test("a join becomes the lab's data, and outlasts a reload and a save", async ({
  student,
  page,
}) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const variance = student.column("spectrum", 1).first();
  await student.open("pca?preset=iris&standardize=false");
  await student.drop({ name: "private.csv", text: "p,q\n1,2\n2,1\n3,3\n" });
  await expect(dataInUse(student)).toHaveText("private.csv");
  await student.drop(runs);
  await expect(dataInUse(student)).toHaveText("runs.csv");
  expect(fetched.filter((url) => /sql/.test(url))).toEqual([]);

  let sql = await openSql(student);
  await student.drop(gains);
  await expect(sql.tables).toHaveText(["private", "runs", "gains"]);
  await expect(dataInUse(student)).toHaveText("runs.csv");
  await sql.run(join);
  await student.button("Use as the data").click();
  await expect(variance).toHaveText("5");
  await expect(sql.dialog.getByRole("heading")).toHaveText("Query result");
  await page.keyboard.press("Escape");
  const saved = await downloaded(student, "Save");

  const isWhole = async () => {
    await expect(variance).toHaveText("5");
    sql = await openSql(student);
    await expect(sql.query).toHaveValue(join);
    await expect(sql.tables).toHaveText(["runs", "gains"]);
    await student.button("Run").click();
    await expect(sql.cells).toHaveText(["1", "2", "2", "4", "3", "6"]);
  };
  await page.reload();
  await isWhole();
  await page.goto("about:blank");
  await student.open("pca?step=1");
  await student.drop(saved);
  await isWhole();
});

test("errors, changes and runaway queries lose nothing, and results convert", async ({
  student,
  page,
  site,
}) => {
  await page.goto(site);
  const sql = await openSql(student);
  await pick(student, "Add files…", { [runs.name]: runs.text, [gains.name]: gains.text });
  await expect(sql.tables).toHaveText(["runs", "gains"]);
  await sql.run("drop table gains; update runs set x = 0");
  await expect(sql.dialog).toContainText("last for this run only");
  await sql.run("select '<b>=' || run as \"<i>\", x / 2 as half from runs where x = 1");
  await expect(sql.cells).toHaveText(["<b>=a", "0.5"]);

  await sql.run('select "gian" from gains');
  await expect(sql.dialog.getByRole("alert").first()).toContainText("The columns are run, gain");
  await sql.run(
    "with recursive c(n) as (select 1 union all select n + 1 from c) select count(*) from c",
  );
  await expect(student.button("Cancel")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(sql.dialog).toContainText("Cancelled");
  await expect(sql.query).toHaveValue(/^with recursive/);
  await expect(sql.dialog).toContainText("This result is from before");
  const json = await downloaded(student, "Save as JSON");
  expect(JSON.parse(json.text)).toEqual([{ "<i>": "<b>=a", half: 0.5 }]);

  await student.button("Keep as a table").click();
  await expect(sql.tables).toHaveText(["runs", "gains", "result"]);
  const database = await downloaded(student, "Save all as SQLite");
  await student.button("Back to the data").click();
  await student.drop(database);
  const panel = new Panel(student);
  await panel.field("Table").selectOption("gains");
  await expect(panel.figure("gain", "mean")).toHaveText("4");
});
