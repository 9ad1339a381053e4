import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const run = (options) => lab.run("overfitting", options);
const range = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const dot = (a, b) => sum(a.map((value, index) => value * b[index]));
const deviation = (values) =>
  Math.sqrt(sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

/** Columns a0, a1 … of unlike sizes, and a y that depends on the first. */
function table(rows, width, seed = 1) {
  const random = seededRandom(seed);
  const x = range(width).map((j) => range(rows).map(() => 50 * j + 10 ** (j % 3) * random()));
  return { x, y: x[0].map((value) => Math.sin(5 * value) + 0.3 * random()) };
}

function fileOf({ x, y }) {
  const header = [...x.map((_, j) => `a${j}`), "y"];
  return readText([header, ...y.map((value, i) => [...x.map((a) => a[i]), value])].join("\n"));
}

const rowsIn = ({ tables: { split } }, part) =>
  split.row.filter((_, index) => split.part[index] === part).map((row) => row - 1);

/** The features and the residuals of the latest model, worked out from the notes. */
function recomputed({ x, y }, result, degree) {
  const training = rowsIn(result, "training");
  const standardised = (column) => {
    const seen = training.map((row) => column[row]);
    const [centre, unit] = [mean(seen), deviation(seen)];
    return column.map((value) => (value - centre) / unit);
  };
  const features = range(degree).flatMap((k) =>
    x.map((column) => standardised(standardised(column).map((value) => value ** (k + 1)))),
  );
  const [intercept, ...w] = result.tables.weights.latest;
  const residuals = y.map(
    (value, i) => value - intercept - sum(features.map((f, j) => f[i] * w[j])),
  );
  const matches = features.map((f) => sum(training.map((row) => f[row] * residuals[row])));
  return { w, residuals, matches, features, training };
}

test("the seed splits the rows 60/20/20, each row once", async () => {
  const data = await fileOf(table(50, 1));
  const [first, second] = [await run({ data }), await run({ data, seed: 2 })];
  const parts = ["training", "validation", "test"].map((part) => rowsIn(first, part));
  assert.deepEqual(
    parts.map(({ length }) => length),
    [30, 10, 10],
  );
  assert.deepEqual(
    parts.flat().sort((a, b) => a - b),
    range(50),
  );
  assert.notDeepEqual(rowsIn(second, "test"), parts[2]);
});

test("held-out rows have no say in the fit, nor test rows in the choice", async () => {
  const given = table(40, 2);
  const params = { degree: 4, lambda: 0.5 };
  const before = await run({ data: await fileOf(given), params });
  const spoil = async (part) => {
    for (const row of rowsIn(before, part)) {
      for (const column of [...given.x, given.y]) column[row] = 3 * column[row] + 7;
    }
    return run({ data: await fileOf(given), params });
  };
  assert.deepEqual((await spoil("test")).tables.weights, before.tables.weights);
  assert.deepEqual((await spoil("validation")).tables.weights.latest, before.tables.weights.latest);
});

test("without a penalty, each degree is the regression on the training rows", async () => {
  const given = table(60, 1);
  const data = await fileOf(given);
  const result = await run({ data, params: { degree: 12 } });
  const { errors } = result.tables;
  const exclude = [...rowsIn(result, "validation"), ...rowsIn(result, "test")].map((i) => i + 1);
  for (const degree of [0, 1, 5, 12]) {
    const params = { degree, exclude, predict_at: given.x[0] };
    const fitted = (await lab.run("regression", { data, params })).tables.predictions.value;
    for (const part of ["training", "validation", "test"]) {
      const expected = mean(rowsIn(result, part).map((i) => (given.y[i] - fitted[i]) ** 2));
      assertClose(errors[part][degree] / expected, 1, 1e-8);
    }
  }
  const best = errors.validation.indexOf(Math.min(...errors.validation));
  const { metrics } = result;
  assert.deepEqual(
    [metrics.best_degree, metrics.best_validation_error, metrics.best_test_error],
    [best, errors.validation[best], errors.test[best]],
  );
});

for (const [rows, width, degree] of [
  [50, 1, 10],
  [1500, 3, 2],
  [20, 30, 1],
]) {
  test(`ridge and LASSO are at their minima, for ${rows} rows of ${width} columns`, async () => {
    const given = table(rows, width, rows);
    // A repeated column ties with its twin all along the path.
    if (width > 1) given.x[2] = given.x[0];
    const data = await fileOf(given);
    for (const experiment of ["degree", "path"]) {
      for (const lambda of [0.002, 1.5]) {
        const params = { experiment, degree, lambda };
        const result = await run({ data, params });
        const ridge = recomputed(given, result, degree);
        assertClose(
          ridge.matches,
          ridge.w.map((w) => lambda * w),
          1e-8,
        );
        const testErrors = rowsIn(result, "test").map((row) => ridge.residuals[row] ** 2);
        assertClose(result.metrics.test_error / mean(testErrors), 1, 1e-9);
        assertClose(result.metrics.norm, Math.hypot(...ridge.w), 1e-12);

        const sparse = await run({ data, params: { ...params, penalty: "lasso" } });
        const { w, matches } = recomputed(given, sparse, degree);
        w.forEach((weight, j) => {
          assertClose(
            matches[j],
            (Math.sign(weight) * lambda) / 2,
            1e-8 + (weight ? 0 : lambda / 2),
          );
        });
      }
    }
  });
}

test("LASSO lets the columns that matter in first", async () => {
  const { tables, metrics } = await run({ preset: "lasso", params: { points: 1000, lambda: 120 } });
  assert.deepEqual(tables.weights.latest.slice(1).map(Math.sign), [
    1,
    -1,
    1,
    -1,
    ...Array(21).fill(0),
  ]);
  assert.deepEqual([tables.errors.nonzero[0], metrics.best_nonzero], [0, 4]);
});

test("descent from zero ends at the fit of least norm, and from elsewhere does not", async () => {
  const given = table(10, 20);
  const data = await fileOf(given);
  const params = { experiment: "descent", degree: 1 };
  const result = await run({ data, params });
  const { w, residuals, features, training } = recomputed(given, result, 1);
  assert.equal(result.status, "converged");
  assertClose(
    training.map((row) => residuals[row]),
    training.map(() => 0),
    1e-8,
  );

  // A perfect fit is the shortest if it lies in the span of the rows. Centred, five span all six.
  const without = (vector, axes) =>
    axes.reduce((rest, axis) => {
      const along = dot(rest, axis) / dot(axis, axis);
      return rest.map((value, j) => value - along * axis[j]);
    }, vector);
  const axes = [];
  for (const row of training.slice(1))
    axes.push(
      without(
        features.map((f) => f[row]),
        axes,
      ),
    );
  assertClose(Math.hypot(...without(w, axes)), 0, 1e-12);
  const direct = await run({ data, params: { degree: 1 } });
  assertClose(direct.tables.weights.latest.slice(1), w, 1e-8);

  const astray = await run({ data, params: { ...params, start_size: 1 } });
  const stray = Math.hypot(...without(astray.tables.weights.latest.slice(1), axes));
  assertClose(astray.metrics.distance, stray / Math.hypot(...w), 1e-7);
  assertClose(astray.metrics.training_error, 0, 1e-15);
  assert.match(astray.sentence, /not at the minimum-norm/);
});

test("early stopping keeps a better model than the end of the descent", async () => {
  const early = await run({ preset: "early-stopping" });
  const full = await run({
    preset: "early-stopping",
    params: { early_stopping: false, max_iterations: 5000 },
  });
  assert.match(early.sentence, /^Stopped early/);
  assert.deepEqual([early.status, full.status], ["finished", "finished"]);
  assert.equal(early.metrics.best_iterations, full.metrics.best_iterations);
  assert.ok(early.metrics.best_test_error < full.metrics.test_error / 1.5);
});

test("bias and variance match their closed forms", async () => {
  const [draws, n, noise] = [400, 24, 0.09];
  const { tables, metrics } = await run({ preset: "bias-variance", params: { draws } });
  const found = tables.bias_variance;
  for (const p of found.degree) {
    const variance = (noise * (p + 1)) / n;
    assertClose(found.exact_variance[p], variance, 1e-12);
    assertClose(found.variance[p] / variance, 1, 4 * Math.sqrt(2 / (p + 1) / (draws - 1)));
    assertClose(
      found.bias_squared[p],
      found.exact_bias_squared[p],
      (4 * Math.SQRT2 * variance) / draws,
    );
  }
  assertClose(metrics.expected_error, metrics.bias_squared + metrics.variance + noise, 1e-15);

  // The best line through sin πx on [−1, 1] leaves 1/2 − 3/π².
  const params = { draws: 2, points: 2000, degree: 1 };
  const line = await run({ preset: "bias-variance", params });
  assertClose(line.metrics.exact_bias_squared, 0.5 - 3 / Math.PI ** 2, 0.015);

  const shrunk = (await run({ preset: "bias-variance", params: { draws, lambda: 5 } })).metrics;
  assertClose(shrunk.variance / shrunk.exact_variance, 1, 4 * Math.sqrt(1 / draws));
});

test("the test error peaks where the features meet the rows, as theory has it", async () => {
  const repeats = 40;
  for (const columns of [8, 60]) {
    const params = { experiment: "double-descent", points: 40, columns };
    const errors = [];
    for (const seed of range(repeats)) {
      const direct = { dataset: "diffuse", points: 40, columns };
      errors.push((await run({ seed, params: direct })).metrics.test_error);
    }
    const expected = (await run({ params })).metrics.predicted_test_error;
    assertClose(mean(errors), expected, (3 * deviation(errors)) / Math.sqrt(repeats));
  }
  const {
    features,
    test: error,
    training,
  } = (await run({ preset: "double-descent" })).tables.errors;
  assertClose(features[error.indexOf(Math.max(...error))], 47, 2);
  assertClose(training[features.indexOf(47)], 0, 1e-20);
  assert.ok(error.at(-1) < Math.max(...error) / 10);
});

test("what cannot be done is refused or cut down, with the cause", async () => {
  await assert.rejects(run({ data: await fileOf(table(4, 1)) }), /at least 5/);
  const data = await fileOf(table(10, 30));
  await assert.rejects(run({ data, params: { experiment: "bias-variance" } }), /simulated wave/);
  const { notices, tables } = await run({ data });
  assert.match(notices.find(({ code }) => code === "degree-limited").message, /degree is 6/);
  assert.equal(tables.errors.degree.at(-1), 6);
  await assert.rejects(run({ data: await fileOf({ x: [range(9)], y: Array(9).fill(1) }) }), /same/);
});
