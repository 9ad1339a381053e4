import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readPath, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

// The figures for Iris and the digits are those of scikit-learn's KMeans.

const codesOf = (result) => result.notices.map(({ code }) => code);
const run = (options) => lab.run("k-means", options);
const tableOf = (rows) =>
  readText(`${rows[0].map((_, j) => `c${j}`)}\n${rows.map((row) => row.join(",")).join("\n")}\n`);
const lineOf = (values) => tableOf(values.map((value) => [value]));

test("Iris reaches the known optimum, elbow and agreement", async () => {
  const { status, metrics, tables } = await run({ preset: "iris" });
  assert.equal(status, "converged");
  assertClose([metrics.inertia, metrics.best_inertia], [78.85144143, 78.85144143], 1e-8);
  assertClose(tables.elbow.inertia.slice(0, 3), [681.3706, 152.34795176, 78.85144143], 1e-8);
  assertClose(
    [metrics.adjusted_rand, metrics.purity, metrics.explained],
    [0.73023827, 134 / 150, 1 - 78.85144143 / 681.3706],
    1e-8,
  );
  assert.deepEqual(tables.clusters.size.toSorted(), [38, 50, 62]);
});

test("the digits end as scikit-learn's do from the first ten rows", async () => {
  const data = await readPath(`${import.meta.dirname}/../../../dist/data/digits.csv`);
  const centres = Array.from({ length: 640 }, (_, at) => data.columns[at % 64].values[at >> 6]);
  const live = await lab.start("k-means", {
    data,
    params: { k: 10, starts: 1, centres, tolerance: 0.1 },
  });
  live.step(Infinity);
  assertClose(live.result().metrics.inertia, 1167990.1725188, 1e-5);

  await live.set({ tolerance: 0 });
  live.step(Infinity);
  const { metrics, tables } = live.result();
  assertClose(metrics.inertia, 1167859.3840066, 1e-5);
  assertClose(metrics.adjusted_rand, 0.65237423, 1e-8);
  assert.deepEqual(tables.clusters.size, [179, 120, 89, 178, 163, 370, 181, 199, 164, 154]);
  live.dispose();
});

test("assignment and update are separate steps", async () => {
  const options = { data: await lineOf([0, 2, 10, 14]), params: { k: 2, centres: [0, 2] } };
  const expected = [
    [[1, 2, 2, 2], [0, 2], 208],
    [[1, 2, 2, 2], [0, 26 / 3], 224 / 3],
    [[1, 1, 2, 2], [0, 26 / 3], 4 + 272 / 9],
    [[1, 1, 2, 2], [1, 12], 10],
  ];
  for (const [index, [labels, centres, inertia]] of expected.entries()) {
    const { tables, metrics } = await run({ ...options, steps: index + 1 });
    assert.deepEqual(tables.assignments.cluster, labels);
    assertClose([...tables.centres.centre_1, ...tables.centres.centre_2], centres, 1e-14);
    assertClose(metrics.inertia, inertia, 1e-12);
  }
  const { status, step, metrics, tables } = await run(options);
  assert.deepEqual([status, step, metrics.updates], ["converged", 5, 2]);
  assertClose(tables.clusters.inertia, [2, 8], 1e-14);
});

test("sliced steps on large data end with every point at its nearest mean", async () => {
  const random = seededRandom(3);
  const rows = Array.from({ length: 30_000 }, (_, i) => [(i % 4) + random(), (i % 3) + random()]);
  const params = { k: 12, starts: 1, init: "random" };
  const result = await run({ data: await tableOf(rows), params });
  assert.equal(result.status, "converged");
  assert.ok(result.step > 2 * result.metrics.updates + 1);
  assert.deepEqual(codesOf(result), ["rows-sampled"]);
  assert.equal(result.tables.elbow.inertia, undefined);

  const centres = Array.from({ length: 12 }, (_, j) => result.tables.centres[`centre_${j + 1}`]);
  const sums = centres.map(() => [0, 0]);
  rows.forEach(([x, y], i) => {
    const distances = centres.map(([a, b]) => (x - a) ** 2 + (y - b) ** 2);
    const j = result.tables.assignments.cluster[i] - 1;
    assert.equal(distances[j], Math.min(...distances));
    sums[j] = [sums[j][0] + x - centres[j][0], sums[j][1] + y - centres[j][1]];
  });
  assertClose(sums.flat(), Array(24).fill(0), 1e-9);
});

test("k-means++ draws by squared distance, and keeps the better of its two candidates", async () => {
  // From 0, the points 2 and 3 are drawn as 4 to 9, and do equally well. From 3, the point 2 is
  // drawn once in 10, and kept only if it is drawn twice.
  const data = await lineOf([0, 2, 3]);
  const counts = new Map();
  const runs = 600;
  for (let seed = 1; seed <= runs; seed++) {
    const { start } = (await run({ data, seed, params: { k: 2, starts: 1 } })).tables;
    const key = `${start.centre_1} ${start.centre_2}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  for (const [key, chance] of Object.entries({ "0 2": 4 / 39, "0 3": 9 / 39, "3 0": 0.33 })) {
    assertClose(counts.get(key) / runs, chance, 4 * Math.sqrt((chance * (1 - chance)) / runs));
  }
});

test("a local optimum is named, and the best of many starts avoids it", async () => {
  // Splitting this rectangle the long way leaves 4 · 2², and the short way 4 · (½)².
  const data = await readText("x,y\n0,0\n0,1\n4,0\n4,1\n");
  const stuck = await run({ data, params: { k: 2, centres: [2, 0, 2, 1] } });
  assert.deepEqual([stuck.metrics.inertia, stuck.metrics.best_inertia], [16, 1]);
  assert.ok(codesOf(stuck).includes("local-optimum"));
  assert.equal((await run({ data, params: { k: 2, init: "random" } })).metrics.inertia, 1);
});

test("the scenes show what they say", async () => {
  for (const [preset, codes] of [
    ["blobs", []],
    ["plus-plus", []],
    ["local-optimum", ["local-optimum"]],
    ["empty-cluster", ["empty-cluster", "local-optimum"]],
  ]) {
    assert.deepEqual(codesOf(await run({ preset })), codes, preset);
  }
});

test("an empty cluster has no centre until it is rescued", async () => {
  const params = { k: 2, centres: [1, 100], relocate: false };
  const live = await lab.start("k-means", { data: await lineOf([0, 1, 8]), params });
  live.step(Infinity);
  const { metrics, tables } = live.result();
  assert.deepEqual([metrics.empty_clusters, metrics.inertia], [1, 38]);
  assert.deepEqual([tables.centres.centre_1, tables.centres.centre_2], [[3], [null]]);

  await live.set({ relocate: true });
  live.step(Infinity);
  assert.deepEqual(
    [live.result().metrics.inertia, live.result().tables.centres.centre_2],
    [0.5, [8]],
  );
  live.dispose();
});

test("offsets, outliers, gaps and constant columns do no harm", async () => {
  const text = "a,b\n1000000000,5\n1000000001,5\n,5\n1000000010,5\n1000000012,5\n1e20,5\n";
  const result = await run({ data: await readText(text), params: { k: 3 } });
  assertClose(result.metrics.inertia, 2.5, 1e-12);
  assert.deepEqual(result.tables.assignments.row, [1, 2, 4, 5, 6]);
  assert.equal(result.metrics.adjusted_rand, null);
});

test("standardised centres are given in the data's units", async () => {
  const data = await readText("a,b\n0,1000\n0,3000\n1,1000\n1,3000\n");
  const params = { k: 1, standardize: true };
  const { metrics, tables } = await run({ data, params });
  assertClose([metrics.inertia, ...tables.centres.centre_1], [6, 0.5, 2000], 1e-10);
});

test("too few rows are refused, and too few different ones are named", async () => {
  await assert.rejects(run({ data: await lineOf([1, 2]), params: { k: 3 } }), /at least 3/);
  await assert.rejects(run({ params: { centres: [1, 2, 3] } }), /10 numbers, not 3/);
  const result = await run({ data: await lineOf([0.1, 0.1, 0.1, 7]), params: { k: 3 } });
  assert.deepEqual([result.status, result.metrics.inertia], ["converged", 0]);
  assert.ok(codesOf(result).includes("too-few-points"));
});

test("a dragged centre moves, and the others stay", async () => {
  const live = await start("k-means", engine.presetValues("k-means", "local-optimum"));
  assert.deepEqual(live.act("centres", [1, -4.25, 2.5]), {
    centres: [3, 0, -4.25, 2.5, 2, -4, 2, -3, -3, -2],
  });
});
