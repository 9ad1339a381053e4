import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertClose } from "../support/lab.ts";

const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "my data.csv"), '"a, b",c,d\n1,1,5\n2,3,\n3,5,5\n');

function cli(...args) {
  const program = join(import.meta.dirname, "../../dist/cli.js");
  return spawnSync(process.execPath, [program, ...args], { cwd: folder, encoding: "utf8" });
}

function json(...args) {
  const { status, stdout, stderr } = cli(...args);
  assert.deepEqual([status, stderr], [0, ""]);
  return JSON.parse(stdout);
}

test("list describes each lab's parameters and presets", () => {
  const mcmc = json("list").find(({ id }) => id === "mcmc");
  const parameter = (wanted) => mcmc.params.find(({ key }) => key === wanted);
  assert.ok(parameter("sampler").choices.includes("metropolis"));
  assert.equal(parameter("temperature").effect, "live");
  assert.equal(parameter("temperature").default, 1);
  assert.ok(mcmc.presets.length >= 3);
});

test("inspect gives null for a missing cell", () => {
  const { rows, columns } = json("inspect", "my data.csv", "--values");
  assert.equal(rows, 3);
  assert.deepEqual([columns[2].missing, columns[2].values], [1, [5, null, 5]]);
});

test("run takes a file, and a list with a comma inside a name", () => {
  const result = json("run", "pca", "--data", "my data.csv", "--set", "columns=a\\, b,c");
  assert.equal(result.status, "converged");
  assertClose(result.tables.spectrum.variance, [5, 0], 1e-12);
});

test("--steps stops a run early, and lets a sampler go past its default length", () => {
  const early = json("run", "pagerank", "--steps", "2", "--seed", "7");
  assert.deepEqual([early.step, early.status, early.seed], [2, "running", 7]);
  const length = json("run", "mcmc", "--steps", "0").params.length;
  assert.equal(json("run", "mcmc", "--steps", String(length + 5)).step, length + 5);
});

test("sweep prints a curve for a metric", () => {
  const range = ["--parameter", "components", "--from", "1", "--to", "4", "--metric", "explained"];
  const { values, metrics } = json("sweep", "pca", ...range);
  assert.deepEqual(values, [1, 2, 3, 4]);
  assertClose(metrics.explained.mean, [0.92461872, 0.97768521, 0.99478782, 1], 1e-8);
});

test("a query joins files, and a converted database opens at any table", () => {
  writeFileSync(join(folder, "gains.csv"), "c,gain\n1,2\n3,6\n5,10\n");
  json("convert", "my data.csv", "--with", "gains.csv", "--to", "both.sqlite");
  assert.equal(json("inspect", "both.sqlite").columns[0].name, "a, b");
  assert.equal(json("inspect", "both.sqlite", "--sheet", "gains").columns[1].mean, 6);
  const query = ["--query", 'select "a, b", gain / 2 from my_data join gains using (c)'];
  for (const files of [["both.sqlite"], ["my data.csv", "--with", "gains.csv"]]) {
    const { tables } = json("run", "pca", "--data", ...files, ...query);
    assertClose(tables.spectrum.variance, [5, 0], 1e-12);
  }
  json("convert", "both.sqlite", "--sheet", "gains", "--to", "gains.json");
  assert.deepEqual(JSON.parse(readFileSync(join(folder, "gains.json")))[2], { c: 5, gain: 10 });
});

for (const [args, cause] of [
  [["inspect", "my data.csv", "--query", 'select "e" from my_data'], /no such column/],
  [["inspect", "my data.csv", "--query", "select * from my_data where 0"], /no rows/],
  [["run", "pca", "--query", "select 1"], /goes with --data/],
  [["convert", "my data.csv", "--to", "my data.csv"], /exists already/],
  [["convert", "my data.csv", "--to", "a.xls"], /must end in/],
  [["sweep", "pca"], /needs --parameter/],
  [[], /Usage/],
  [["run", "pac"], /no lab “pac”/],
  [["run", "pca", "--preset", "x"], /no preset “x”/],
  [["run", "pca", "--set", "k=2"], /no parameter “k”/],
  [["run", "pca", "--set", "standardize=yes"], /true or false/],
  [["run", "pagerank", "--set", "epsilon=2"], /between 0 and 1/],
  [["run", "pagerank", "--set", "epsilon="], /must be a number/],
  [["run", "pca", "--set", "dataset=own"], /none is loaded/],
  [["run", "pca", "--seed", "1.5"], /whole number/],
  [["run", "pca", "--seed", "one"], /whole number from 0 to \d+, not “one”/],
  [["run", "pca", "--set", "a\u001b[2J=1"], /no parameter “a \[2J”/],
  [["run", "pca", "--steps=-1"], /whole number/],
  [["run", "pca", "--colour"], /--colour/],
  [["inspect", "absent.csv"], /absent.csv/],
]) {
  test(`${JSON.stringify(args.join(" "))} gets a message and status 2`, () => {
    const { status, stdout, stderr } = cli(...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  });
}
