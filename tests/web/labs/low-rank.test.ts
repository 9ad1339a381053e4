import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { readDataset } from "../../../dist/converge-lab.js";
import { assertClose, lab, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const codesOf = (result) => result.notices.map(({ code }) => code);
const run = (options) => lab.run("low-rank", options);
const typed = (matrix, params = {}) => run({ params: { dataset: "typed", matrix, ...params } });
const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);

test("a shear has the golden ratio and its inverse as singular values", async () => {
  const golden = (1 + Math.sqrt(5)) / 2;
  const { status, metrics, tables } = await typed("1,1;0,1", { k: 1 });
  assert.equal(status, "converged");
  assertClose(tables.singular_values.value, [golden, 1 / golden], 1e-14);
  assertClose(
    [metrics.squared_error, metrics.predicted_squared_error, metrics.spectral_error],
    [golden ** -2, golden ** -2, 1 / golden],
    1e-14,
  );
  assertClose(metrics.relative_error, 1 / golden / Math.sqrt(3), 1e-14);
  const length = Math.hypot(1, golden);
  assertClose(tables.right_vectors.v1, [1 / length, golden / length], 1e-14);
  assertClose(tables.left_vectors.u1, [golden / length, 1 / length], 1e-14);
});

test("the error of the listed approximation is the discarded Σσ², for any shape", async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = seededRandom(seed);
    const [m, n] = [3 + Math.floor(8 * random()), 3 + Math.floor(8 * random())];
    const rows = Array.from({ length: m }, () => Array.from({ length: n }, () => random() - 0.3));
    const { metrics, tables } = await typed(rows.join(";"), { k: 2 });
    const errors = rows.flatMap((row, i) =>
      row.map((entry, j) => entry - tables.approximation[`column_${j + 1}`][i]),
    );
    const squared = dot(errors, errors);
    assertClose(
      [metrics.squared_error, metrics.predicted_squared_error],
      [squared, squared],
      1e-12,
    );
    const [{ u1, u2 }, { v1, v2 }] = [tables.left_vectors, tables.right_vectors];
    assertClose([dot(u1, u1), dot(u1, u2), dot(v2, v2), dot(v1, v2)], [1, 0, 1, 0], 1e-13);
    assert.equal(metrics.numbers_stored, 2 * (m + n + 1));
    assertClose(metrics.storage_saved, 1 - (2 * (m + n + 1)) / (m * n), 1e-15);
  }
});

test("the digits have NumPy's singular values and staircase", async () => {
  const { metrics, tables } = await run({ preset: "digits" });
  assertClose(
    tables.singular_values.value.slice(0, 3),
    [2193.11933683, 566.99677184, 542.00493276],
    1e-7,
  );
  assertClose(metrics.squared_error, 228727.621016, 1e-5);
  assert.deepEqual([metrics.rank, metrics.first_defect, metrics.last_rise], [61, 52, 801]);
});

test("the staircase stays level at dependent rows, tall or wide", async () => {
  for (const matrix of [
    "1,0,0;0,1,0;1,1,0;3,4,0;0,0,1",
    "0.1,0,0,0,0,0.7;0,0.2,0,0,0,0.1;0.1,0.2,0,0,0,0.8;0.3,0.8,0,0,0,2.5;0,0,1e-9,0,0,0",
  ]) {
    const { metrics, tables } = await typed(matrix);
    assert.deepEqual(tables.staircase, { dimension: [1, 2, 3], row: [1, 2, 5] });
    assert.deepEqual([metrics.rank, metrics.triples, metrics.first_defect], [3, 3, 3]);
  }
});

test("the tartan has rank 3, and its noise is cut there", async () => {
  assert.equal((await run({ preset: "tartan" })).metrics.rank, 3);

  // To first order, rank r keeps r(m + n − r) of the noise's mn dimensions: a χ² variable.
  const { metrics, tables } = await run({ preset: "denoising" });
  const beta = 160 / 224;
  const factor = 2 * (beta + 1) + (8 * beta) / (beta + 1 + Math.sqrt(beta ** 2 + 14 * beta + 1));
  const variance = metrics.threshold ** 2 / factor / 224;
  const [kept, discarded] = [3 * (160 + 224 - 3), 157 * 221];
  assertClose(metrics.clean_error / variance, kept, 4 * Math.sqrt(2 * kept));
  assertClose(metrics.squared_error / variance, discarded, 4 * Math.sqrt(2 * discarded));
  assert.equal(metrics.best_rank, 3);
  assert.equal(tables.singular_values.value.filter((value) => value > metrics.threshold).length, 3);
});

test("the error from the clean matrix is that of the listed approximation", async () => {
  const clean = [
    [1, 2, 3, 4],
    [2, 1, 0, 5],
    [3, 3, 3, 9],
  ];
  const { metrics, tables } = await typed(clean.join(";"), { k: 1, noise: 0.5 });
  const errors = clean.flatMap((row, i) =>
    row.map((entry, j) => entry - tables.approximation[`column_${j + 1}`][i]),
  );
  assertClose(metrics.clean_error, dot(errors, errors), 1e-11);
});

test("k and the tolerance move a stopped run either way", async () => {
  const params = { dataset: "typed", matrix: "4,0,0,0;0,3,0,0;0,0,2,0;0,0,0,1" };
  const live = await lab.start("low-rank", { params });
  for (const [changes, error] of [
    [{ k: 3 }, 1],
    [{ k: 2 }, 5],
    [{ k: 9 }, 0],
    [{ k: 1 }, 14],
    [{ k: 4, tolerance: 0.41 }, 5],
  ]) {
    await live.set(changes);
    live.step(Infinity);
    assertClose(live.result().metrics.squared_error, error, 1e-13);
  }
  live.dispose();
});

test("small singular values keep their digits, and degenerate matrices are handled", async () => {
  const nearlyParallel = await typed("1,1;1e-9,0;0,1e-9");
  assertClose(nearlyParallel.tables.singular_values.value[1], 1e-9, 1e-20);
  assertClose((await typed("3e100,4e100")).tables.singular_values.value, [5e100], 1e86);

  const zero = await typed("0,0;0,0");
  assert.deepEqual(
    [zero.status, zero.metrics.rank, zero.metrics.relative_error],
    ["converged", 0, null],
  );
  await assert.rejects(typed("1e200"), /too extreme/);
});

test("a table loses only its incomplete rows", async () => {
  const result = await run({ data: await readText("name,a,b\np,3,0\nq,,1\nr,0,4\n") });
  assertClose(result.tables.singular_values.value, [4, 3], 1e-14);
  assert.deepEqual(result.tables.left_vectors.row, [1, 3]);
  assert.ok(codesOf(result).includes("missing-rows"));
});

test("a picture is taken as it is, and reduced only if it is large", async () => {
  for (const [height, width, rows, columns] of [
    [30, 40, 30, 40],
    [400, 3200, 100, 800],
  ]) {
    const data = new Uint8Array(height * width).fill(10);
    const bytes = encode({ width, height, data, channels: 1 });
    const result = await run({ data: await readDataset({ name: "grey.png", bytes }) });
    assertClose(result.tables.singular_values.value[0], 10 * Math.sqrt(rows * columns), 1e-8);
    assert.equal(result.metrics.rank, 1);
    assert.equal(codesOf(result).includes("picture-reduced"), rows < height);
  }
});

test("bytes that are only flags make a matrix, not a black picture", async () => {
  const data = Uint8Array.from({ length: 100 }, (_, at) => Number(at % 11 === 0));
  const bytes = encode({ width: 10, height: 10, data, channels: 1 });
  const { tables } = await run({ data: await readDataset({ name: "flags.png", bytes }) });
  assert.deepEqual(tables.staircase.row, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});
