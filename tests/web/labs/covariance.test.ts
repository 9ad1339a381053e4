import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";

const codesOf = (result) => result.notices.map(({ code }) => code);
const run = (params, options = {}) => lab.run("covariance", { params, ...options });
const entriesOf = (table) => Object.values(table).slice(1).flat();

// The mean is (1, 2), and the sums of squares and products are 10, 6 and 10.
const kite = "3,4;-1,0;2,1;0,3";

test("the mean, the covariance and its ellipse are those worked by hand", async () => {
  const { metrics, tables } = await run({ points: kite });
  const { count, mean_x, mean_y, variance_x, variance_y, covariance, correlation } = metrics;
  assertClose(
    [count, mean_x, mean_y, variance_x, variance_y, covariance, correlation],
    [4, 1, 2, 10 / 3, 10 / 3, 2, 0.6],
    1e-14,
  );
  assertClose(
    [metrics.greatest_variance, metrics.least_variance, metrics.widest_angle],
    [16 / 3, 4 / 3, 45],
    1e-13,
  );
  assertClose(entriesOf(tables.covariance_by_n), [2.5, 1.5, 1.5, 2.5], 1e-14);
  assertClose(entriesOf(tables.inverse), [15 / 32, -9 / 32, -9 / 32, 15 / 32], 1e-14);
  assert.equal((await run({ points: "1,0;0,1;-1,0;0,-1" })).metrics.widest_angle, null);
});

test("the mean square distance is least at the mean, by Pythagoras", async () => {
  const { metrics } = await run({ points: kite, view: "mean", trial: [4, 6] });
  assertClose([metrics.msd, metrics.predicted_msd, metrics.least_msd], [30, 30, 5], 1e-13);
  await assert.rejects(run({ view: "mean", trial: [1] }), /two numbers/);
});

test("standardised, the variance along θ is 1 + r sin 2θ with either divisor", async () => {
  for (const divisor of ["n", "n-minus-1"]) {
    for (const angle of [0, 20, 45, 90, 135]) {
      const points = "300,4;-100,0;200,1;0,3";
      const params = { points, view: "direction", standardize: true, divisor, angle };
      const { metrics } = await run(params);
      const expected = 1 + 0.6 * Math.sin((angle * Math.PI) / 90);
      assertClose(
        [metrics.variance_along, metrics.predicted_variance_along],
        [expected, expected],
        1e-14,
      );
    }
  }
});

test("Iris has the published variances and correlation", async () => {
  const { metrics, tables } = await run({ dataset: "iris" });
  assertClose(tables.eigenvalues.variance, [4.22824171, 0.24267075, 0.0782095, 0.02383509], 1e-8);
  assertClose(metrics.correlation, -0.11756978, 1e-8);
});

test("directions of zero variance come with the equations that the points obey", async () => {
  const line = await run({}, { preset: "line" });
  assertClose(entriesOf(line.tables.covariance), [8, 8, 8, 8], 1e-14);
  assertClose(line.tables.zero_variance.c1, [1, -1, -1], 1e-14);
  const across = await run({ view: "direction", angle: 135 }, { preset: "line" });
  assert.equal(across.metrics.variance_along, 0);

  const plane = await run({}, { preset: "plane" });
  assertClose(plane.tables.zero_variance.c1, [1, 1, 2, 6], 1e-13);

  // Centred, these four rows are all multiples of (1, 1, 1, 1, 1).
  const points = "1,2,3,4,5;6,7,8,9,10;11,12,13,14,15;16,17,18,19,20";
  const { metrics } = await run({ points, view: "zero-variance" });
  assert.deepEqual([metrics.columns, metrics.dimension, metrics.zero_directions], [5, 1, 4]);
  assertClose(metrics.total_variance, 625 / 3, 1e-12);
  assert.equal((await run({}, { preset: "digits" })).metrics.dimension, 61);
});

test("offsets and units neither make nor hide a variance", async () => {
  const offset = await run({ points: "999999999,1000000001;1e9,1e9;1000000001,999999999" });
  assertClose(offset.tables.eigenvalues.variance, [2, 0], 1e-14);

  const shifted = [0.1, 0.7, 1.3, 2.9].map((t) => `${1e9 + t},${2e9 + 2 * t + 5}`).join(";");
  const { zero_variance } = (await run({ points: shifted })).tables;
  assertClose(zero_variance.c1, [1, -0.5, -2.5], 1e-6);

  const tiny = await run({ points: "0.1,1e-19;0.1,2e-19;0.1,3e-19" });
  assert.deepEqual([tiny.metrics.variance_x, tiny.metrics.correlation], [0, null]);
  assertClose(tiny.metrics.variance_y * 1e38, 1, 1e-14);
  assert.ok(codesOf(tiny).includes("constant-columns"));

  const graded = await run({ points: "3e20,4;-1e20,0;2e20,1;0,3" });
  assertClose(graded.metrics.least_variance, (10 / 3) * (1 - 0.36), 1e-13);
  const extreme = { points: "3e200,4;-1e200,0;2e200,1;0,3" };
  await assert.rejects(run(extreme), /Standardise/);
  assertClose((await run({ ...extreme, standardize: true })).metrics.correlation, 0.6, 1e-14);
});

test("a file loses its counter and its incomplete rows, and a total is found", async () => {
  const data = await readText(
    "id,a,b,total\n1,0.1,7,7.1\n2,0.5,2,2.5\n3,,1,\n4,0.2,4,4.2\n5,0.9,5,5.9\n",
  );
  const result = await run({ view: "zero-variance" }, { data });
  assert.equal(result.metrics.count, 4);
  assertClose(result.tables.zero_variance.c1, [1, 1, -1, 0], 1e-12);
  await assert.rejects(run({}, { data: await readText("a,b\n1,2\n") }), /at least 2/);
});

test("the scenes of misleading correlations mislead as they say", async () => {
  assert.equal((await run({}, { preset: "parabola" })).metrics.correlation, 0);
  const outlier = await run({}, { preset: "outlier" });
  assertClose(outlier.metrics.correlation, 576 / 636, 1e-14);
  assert.match(outlier.notices[0].message, /Without row 10, the correlation would be 0\./);
  assert.equal((await run({ exclude: [10] }, { preset: "outlier" })).metrics.correlation, 0);
});

test("a simulated sample is within four standard errors of its law", async () => {
  const count = 40_000;
  const { metrics } = await run({ dataset: "simulated", count, rho: -0.6, sigma_x: 2, sigma_y: 3 });
  assertClose([metrics.exact_correlation, metrics.exact_covariance], [-0.6, -3.6], 1e-15);
  assertClose(metrics.correlation, -0.6, (4 * (1 - 0.36)) / Math.sqrt(count));
  assertClose(metrics.covariance, -3.6, 4 * 6 * Math.sqrt((1 + 0.36) / count));
});

test("gestures move the right point, add one, and turn the direction", async () => {
  const values = { ...engine.presetValues("covariance"), points: kite, exclude: [1] };
  const dragged = await start("covariance", values);
  assert.deepEqual(dragged.act("move-point", [0, -1.52, 0.49]), { points: "3,4;-1.5,0.5;2,1;0,3" });
  assert.deepEqual(dragged.act("add-point", [1.01, 2]), { points: `${kite};1,2` });
  assert.deepEqual(dragged.act("angle", [1 / 3 + 2, 4 / 3 - 2]), { angle: 135 });
});
