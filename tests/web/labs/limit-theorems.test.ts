import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

const run = (params) => lab.run("limit-theorems", { params });
const runOn = async (values, params) =>
  lab.run("limit-theorems", { data: await readText(["v", ...values].join("\n")), params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const runs = 400;

test("running means spread as σ/√n, and the bands hold their share", async () => {
  const { metrics: m } = await run({ rate: 0.5, length: 400, confidence: 0.8 });
  assertClose([m.exact_mean, m.standard_error, m.exact_spread], [2, 0.1, 0.1], 1e-14);
  assertClose(m.mean, 2, 4 * 0.1);
  assertClose(m.spread, 0.1, 0.4 / Math.sqrt(2 * runs));
  assertClose(m.gaussian_coverage, 0.8, 4 * Math.sqrt(0.16 / runs));
  // Chebyshev's band reaches √5 standard errors.
  assertClose(m.chebyshev_coverage, 0.97465, 4 * Math.sqrt(0.025 / runs));
});

test("Cauchy means stay as wide as single draws", async () => {
  const result = await run({ law: "cauchy", scale: 2, length: 500 });
  const m = result.metrics;
  assertClose(m.typical_distance, 2, (4 * Math.PI) / Math.sqrt(runs));
  assert.deepEqual([m.exact_mean, m.standard_error, m.gaussian_coverage], [null, null, null]);
  assert.deepEqual(codes(result), ["no-mean"]);
});

test("correlated means have the variance that their covariances add up to", async () => {
  const [n, rho] = [12, 0.7];
  let covariances = 0;
  for (let i = 0; i < n * n; i++) covariances += rho ** Math.abs((i % n) - Math.floor(i / n));
  const spread = Math.sqrt(covariances) / n;
  const result = await run({ experiment: "batches", law: "normal", n, rho });
  assertClose(result.metrics.exact_spread, spread, 1e-14);
  assertClose(result.metrics.spread, spread, (4 * spread) / Math.sqrt(5000));
  assert.deepEqual(codes(result), ["correlated"]);
  const { metrics: m } = await run({ experiment: "variance", law: "normal", n, rho });
  assertClose(m.exact_variance, ((1 - spread ** 2) * n) / (n - 1), 1e-14);
  assertClose(m.variance, m.exact_variance, 4 * m.variance_error);
});

test("means of batches lose their skewness and near the normal law", async () => {
  const length = 20_000;
  const single = (await run({ experiment: "batches", n: 1, length })).metrics;
  // The normal law puts Φ(−1) below 0, where the exponential law has nothing.
  assertClose(single.normal_distance, 0.158655, 1e-3);
  const { metrics: m } = await run({ experiment: "batches", n: 25, length });
  assertClose([m.exact_skewness, m.standard_error], [0.4, 0.2], 1e-14);
  assertClose(m.skewness, 0.4, 5 * Math.sqrt(6 / length));
  assertClose(m.mean, 1, 4 * m.mean_error);
  // Edgeworth's first term: skewness / (6 √(2π)).
  assertClose(m.normal_distance, 0.0266, 2 / Math.sqrt(length));
});

test("dividing by n falls short by (n − 1)/n", async () => {
  const { metrics: m } = await run({ experiment: "variance", law: "normal", sigma: 3, n: 4 });
  const error = 9 * Math.sqrt(2 / 3 / 5000);
  assertClose([m.true_variance, m.exact_biased_variance], [9, 6.75], 1e-14);
  assertClose([m.variance, m.biased_variance], [9, 6.75], 4 * error);
  assertClose(m.variance_error, error, 0.1 * error);
  await assert.rejects(run({ experiment: "variance", n: 1 }), /2 or more/);
});

const offset = [1, 2, 3, 6].map((x) => x + 1e9);

test("a column is a population, under any offset", async () => {
  const { metrics: m } = await runOn(offset, { experiment: "batches", n: 14 });
  assertClose([m.exact_mean, m.standard_error], [1e9 + 3, 0.5], 1e-12);
  assertClose(m.exact_skewness, 4.5 / 3.5 ** 1.5 / Math.sqrt(14), 1e-12);
  assertClose(m.spread, 0.5, 2 / Math.sqrt(2 * 5000));
  await assert.rejects(runOn([0.1, 0.1, 0.1], {}), /no spread/);
});

test("the bootstrap agrees with a count of all resamples", async () => {
  const mean = await runOn(offset, { experiment: "bootstrap" });
  const limit = Math.sqrt(3.5 / 4);
  const m = mean.metrics;
  assertClose(
    [m.estimate, m.standard_error, m.exact_bootstrap_error],
    [1e9 + 3, Math.sqrt(14 / 12), limit],
    1e-12,
  );
  assertClose(m.bootstrap_error, limit, (4 * limit) / Math.sqrt(2 * 5000));
  assert.deepEqual(codes(mean), ["small-sample"]);

  // Of the 27 resamples of three values, 7, 13 and 7 have each as their median.
  const median = (await runOn([0, 1, 2], { experiment: "bootstrap", statistic: "median" })).metrics;
  assert.deepEqual([median.estimate, median.percentile_low, median.percentile_high], [1, 0, 2]);
  // Even their whole range holds the true median only three times in four.
  assert.equal(median.interval_low, null);
  assertClose(median.bootstrap_error ** 2, 14 / 27, 2 / Math.sqrt(5000));

  // Half the resamples of two values have no spread.
  const deviation = (await runOn([0, 2], { experiment: "bootstrap", statistic: "deviation" }))
    .metrics;
  assertClose([deviation.estimate, deviation.bootstrap_error], [Math.SQRT2, Math.SQRT1_2], 2e-3);
});

test("the bootstrap's interval covers for a small, skewed sample", async () => {
  const seeds = 300;
  for (const [law, statistic] of [
    ["exponential", "mean"],
    ["normal", "deviation"],
  ]) {
    let covered = 0;
    for (let seed = 1; seed <= seeds; seed++) {
      const params = { experiment: "bootstrap", law, statistic, n: 12, length: 400 };
      const { metrics: m } = await lab.run("limit-theorems", { params, seed });
      if (m.interval_low < 1 && m.interval_high > 1) covered++;
    }
    assertClose(covered / seeds, 0.95, 3 * Math.sqrt((0.95 * 0.05) / seeds));
  }
});

test("the bootstrap misses correlation, and says so", async () => {
  const { metrics: m } = await run({
    experiment: "bootstrap",
    law: "normal",
    n: 200,
    rho: 0.8,
    length: 1000,
  });
  const spread = Math.sqrt(8.8 / 200);
  assertClose(m.fresh_spread, spread, (4 * spread) / Math.sqrt(2 * 1000));
  assert.ok(m.bootstrap_error < spread / 2);
  const drifting = Array.from({ length: 50 }, (_, i) => Math.sin(i / 5));
  assert.deepEqual(codes(await runOn(drifting, { experiment: "bootstrap", length: 50 })), [
    "rows-correlated",
  ]);
});

test("subject numbers and times are not taken for the values", async () => {
  const rows = [3, 1, 4, 1, 6].map((value, row) => [100 + row * row, row / 2, value]);
  const data = await readText(["Student ID,t,v", ...rows].join("\n"));
  const params = { experiment: "bootstrap", length: 1 };
  assert.equal((await lab.run("limit-theorems", { data, params })).metrics.estimate, 3);
});
