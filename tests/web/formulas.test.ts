import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, needsSharedData, readText, sharedData } from "../support/lab.ts";

const cli = (...args) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../../dist/cli.js"), ...args], {
    encoding: "utf8",
  });

test("every lab that takes data takes computed columns and a filter", () => {
  for (const { id, params } of lab.list()) {
    const has = (key) => params.some((parameter) => parameter.key === key);
    assert.deepEqual([has("computed"), has("filter")], [has("dataset"), has("dataset")], id);
  }
});

test("the Pantheon fit, from the command line", needsSharedData, () => {
  const settings = [
    "computed=logz=log10(zcmb)",
    "filter=zcmb < 0.1",
    "x=logz",
    "y=mb",
    "sigma=dmb",
  ];
  const { stdout } = cli(
    ...["run", "mcmc", "--data", join(sharedData, "real/pantheon_supernovae.txt")],
    ...settings.flatMap((setting) => ["--set", setting]),
  );
  const { status, metrics, tables, notices } = JSON.parse(stdout);
  assert.equal(status, "converged");
  assert.match(notices.find(({ code }) => code === "filtered-rows").message, /keeps 211 of 1,048/);
  assertClose(tables.summary.exact_mean, [24.12528, 5.18635], 5e-6);
  assertClose(tables.summary.exact_sd, [0.05461, 0.03758], 5e-6);
  assertClose(metrics.chi_square, 225.055, 5e-4);
});

test("a bad formula gets status 2 and its place", () => {
  const { status, stdout, stderr } = cli("run", "pca", "--set", "filter=1 < (2");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /In filter, at character 5: This bracket is never closed/);
});

test("formulas give what a file edited by hand would", async () => {
  const data = await readText("t,d,kind\n1,2,a\n2,9,b\n3,19,a\n4,31,a\n5,52,a\n6,70,\n");
  const edited = await readText("t2,d\n1,2\n9,19\n16,31\n25,52\n");
  const formulas = { computed: "t2 = t^2", filter: 'kind == "a"' };
  for (const [id, params, table] of [
    ["gradient-descent", { x: ["t2"], y: "d" }, "weights"],
    ["mcmc", { x: "t2", y: "d", length: 1000 }, "summary"],
    ["pca", { columns: ["t2", "d"] }, "loadings"],
  ]) {
    const typed = await lab.run(id, { data, params: { ...params, ...formulas } });
    const { tables } = await lab.run(id, { data: edited, params });
    assert.ok(tables[table], id);
    assert.deepEqual(typed.tables[table], tables[table], id);
  }
});

test("a filter picks the links of a graph", async () => {
  const data = await readText("source,target,year\nA,B,2020\nB,C,1999\n");
  const { tables } = await lab.run("pagerank", { data, params: { filter: "year > 2000" } });
  assertClose(tables.ranking.score.toSorted(), [20 / 57, 37 / 57], 1e-8);
});
