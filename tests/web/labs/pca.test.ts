import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertClose,
  lab,
  needsSharedData,
  readPath,
  readText,
  sharedData,
} from "../../support/lab.ts";

const codesOf = (result) => result.notices.map(({ code }) => code);

test("numbers that only name the rows are not taken for measurements", async () => {
  const data = await readText("CustomerID,a,b\n1007,1,2\n2210,2,1\n3450,3,6\n");
  const { params, metrics } = await lab.run("pca", { data });
  assert.deepEqual(params.columns, ["a", "b"]);
  assertClose(metrics.total_variance, 1 + 7, 1e-12);
});

async function converged(options) {
  const result = await lab.run("pca", options);
  assert.equal(result.status, "converged");
  return result;
}

function assertRatios({ tables }, expected) {
  assertClose(tables.spectrum.ratio.slice(0, expected.length), expected, 1e-8);
}

test("Iris has the reference variances, by n − 1 and by n", async () => {
  const variances = [4.22824171, 0.24267075, 0.0782095, 0.02383509];
  const { tables, metrics } = await converged({});
  assertClose(tables.spectrum.variance, variances, 1e-8);
  assertClose(
    tables.spectrum.variance_n,
    variances.map((variance) => (variance * 149) / 150),
    1e-8,
  );
  assertClose(
    [metrics.first_variance, metrics.total_variance, metrics.explained, metrics.rate],
    [4.22824171, 4.57295705, 4.47091246 / 4.57295705, 0.0782095 / 0.24267075],
    2e-8,
  );
  assert.deepEqual([metrics.rank, metrics.rows, metrics.columns], [4, 150, 4]);
});

test("Iris has scikit-learn's loadings and scores, whatever the seed and method", async () => {
  for (const [seed, method] of ["subspace", "subspace", "inverse", "inverse"].entries()) {
    const { loadings, scores } = (await converged({ seed, params: { method } })).tables;
    assertClose(loadings.pc1, [0.36138659, -0.08452251, 0.85667061, 0.3582892], 1e-8);
    assertClose(loadings.pc2, [0.65658877, 0.73016143, -0.17337266, -0.07548102], 1e-8);
    assertClose([scores.pc1[0], scores.pc2[0]], [-2.68412563, 0.31939725], 1e-8);
  }
});

test("standardised Iris has the reference ratios, and variances that add up to 4", async () => {
  const result = await converged({ params: { standardize: true } });
  assertRatios(result, [0.72962445, 0.22850762]);
  assertClose(result.tables.spectrum.variance_n[0], 4 * 0.72962445, 4e-8);
});

test("the digits have rank 61, and 21 components keep 90 %", async () => {
  const result = await converged({ preset: "digits", params: { components: 64 } });
  assertRatios(result, [0.14890594, 0.13618771, 0.11794594]);
  assert.equal(result.metrics.rank, 61);
  assert.deepEqual(result.tables.spectrum.variance.slice(61), [0, 0, 0]);
  assert.equal(result.tables.spectrum.cumulative.findIndex((share) => share > 0.9) + 1, 21);
  assert.deepEqual(codesOf(result), ["columns-skipped", "constant-columns", "fewer-components"]);
});

test("the penguins lose their incomplete rows, and need standardising", async () => {
  const result = await converged({ preset: "penguins" });
  assertRatios(result, [0.68843878, 0.19312919]);
  assert.equal(result.metrics.rows, 342);
  assert.deepEqual(codesOf(result), ["missing-rows"]);
  assert.ok(codesOf(await converged({ preset: "wrong-units" })).includes("dominant-column"));
});

test("the 1000 Genomes file needs no settings", needsSharedData, async () => {
  const data = await readPath(join(sharedData, "real/genomes1000_aisnp.csv"));
  const result = await converged({ data });
  assertRatios(result, [0.25128627, 0.11074168]);
  assert.equal(result.params.label, "superpopulation");
});

test("a large offset costs nothing", async () => {
  const rows = [-1, 0, 1].map((i) => `${1e9 + i},${1e9 - i}\n`);
  const result = await converged({ data: await readText(`a,b\n${rows.join("")}`) });
  assertClose(result.tables.spectrum.variance, [2, 0], 1e-15);
  assertClose(result.tables.loadings.pc1, [Math.SQRT1_2, -Math.SQRT1_2], 1e-15);
  assert.equal(result.metrics.rank, 1);
  assert.ok(codesOf(result).includes("large-offset"));
});

test("a column of 0.1 is constant, and a column near 1e-19 is not", async () => {
  const data = await readText("flat,tiny\n0.1,1e-19\n0.1,2e-19\n0.1,3e-19\n");
  for (const standardize of [false, true]) {
    const { tables, notices } = await converged({ data, params: { standardize } });
    const variance = standardize ? 1 : 1e-38;
    assertClose(tables.spectrum.variance, [variance, 0], 1e-15 * variance);
    assert.deepEqual(tables.loadings.pc1, [0, 1]);
    const { message } = notices.find(({ code }) => code === "constant-columns");
    assert.match(message, /flat/);
    assert.doesNotMatch(message, /tiny/);
  }
});

test("asking for more components lets a converged run go on", async () => {
  const run = await lab.start("pca");
  const steps = run.step(Infinity);
  await run.set({ components: 3 });
  assert.deepEqual([run.status, run.result().step], ["running", steps]);
  run.step(Infinity);
  assertClose(
    run.result().tables.loadings.pc3,
    [-0.58202985, 0.59791083, 0.07623608, 0.54583143],
    1e-8,
  );
  run.dispose();
});
