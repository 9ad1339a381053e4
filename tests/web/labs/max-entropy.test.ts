import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

const run = (params, options = {}) => lab.run("max-entropy", { params, ...options });
const fit = async (text, params = {}) => run(params, { data: await readText(text) });
const codesOf = (result) => result.notices.map(({ code }) => code);
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const gaussianEntropy = (variance) => Math.log(2 * Math.PI * Math.E * variance) / 2;

async function assertLaw(params, expected) {
  const { status, metrics } = await run(params);
  assert.equal(status, "converged");
  assertClose([metrics.lambda_1, metrics.lambda_2, metrics.entropy], expected, 1e-8);
  if (metrics.exact_entropy === null) return;
  assertClose(
    [metrics.exact_lambda_1, metrics.exact_lambda_2, metrics.exact_entropy],
    expected,
    1e-8,
  );
}

test("the constraints give the uniform, exponential and Gaussian laws", async () => {
  await assertLaw({ experiment: "interval", low: -1, high: 4 }, [0, 0, Math.log(5)]);
  await assertLaw({ experiment: "positive", mean: 4 }, [-0.25, 0, 1 + Math.log(4)]);
  await assertLaw({ mean: -3, deviation: 2 }, [0, -1 / 8, gaussianEntropy(4)]);
  await assertLaw({ mean: 1e6, deviation: 0.5, rate: 1 }, [0, -2, gaussianEntropy(0.25)]);
});

test("a range cuts those laws off", async () => {
  // On [0, 1], exp(2x)/Z has this Z and this mean.
  const [partition, centre] = [Math.expm1(2) / 2, 1 / -Math.expm1(-2) - 0.5];
  await assertLaw({ experiment: "interval", high: 1, constraints: "mean", mean: centre }, [
    2,
    0,
    Math.log(partition) - 2 * centre,
  ]);
  // Half of a standard normal law.
  const half = Math.sqrt(2 / Math.PI);
  const deviation = Math.sqrt(1 - half ** 2);
  await assertLaw({ experiment: "positive", constraints: "mean-variance", mean: half, deviation }, [
    -half,
    -0.5,
    gaussianEntropy(1) - Math.log(2),
  ]);
});

test("a mean energy gives Boltzmann's law and its temperature", async () => {
  const params = { experiment: "levels", levels: [2, 0, 2], mean: 0.5 };
  // The two upper states share ¼, so each is a sixth as likely as the lowest.
  await assertLaw(params, [-Math.log(6) / 2, 0, -0.75 * Math.log(0.75) + Math.log(8) / 4]);
  assertClose((await run(params)).metrics.temperature, 2 / Math.log(6), 1e-8);
});

test("Jaynes's die, a fair one and an impossible one", async () => {
  const die = (average) => run({ mean: average }, { preset: "impossible" });
  const loaded = await die(4.5);
  const published = [0.05435, 0.07877, 0.11416, 0.16545, 0.23977, 0.34749];
  assertClose(loaded.tables.law.probability, published, 1e-5);
  assert.deepEqual(codesOf(loaded), ["negative-temperature"]);
  assert.equal((await die(3.5)).metrics.temperature, null);
  for (const average of [6, 6.5, 0]) {
    const { status, metrics } = await die(average);
    assert.deepEqual([status, metrics.entropy, metrics.temperature], ["diverged", null, null]);
  }
});

test("where no law has the greatest entropy, the lab says why", async () => {
  const both = { constraints: "mean-variance" };
  await assert.rejects(run({ constraints: "mean" }), /wider one/);
  await assert.rejects(run({ experiment: "positive", ...both, deviation: 3 }), /above its mean/);
  const wide = await run({ experiment: "interval", high: 1, ...both, mean: 0.5, deviation: 0.6 });
  assert.match(wide.sentence, /σ must lie below 0\.5\./);
  const narrow = await run({ experiment: "levels", ...both, mean: 1.5, deviation: 0.4 });
  assert.match(narrow.sentence, /σ must lie above 0\.5\./);
});

test("iris has the known total variance and entropy", async () => {
  const variances = [4.22824171, 0.24267075, 0.0782095, 0.02383509];
  const { metrics } = await run({ experiment: "data", dataset: "iris" });
  assertClose(metrics.exact_total_variance, 4 * mean(variances), 1e-7);
  assertClose(metrics.total_variance_over_n, (4 * mean(variances) * 149) / 150, 1e-7);
  assertClose(metrics.entropy, 4 * mean(variances.map(gaussianEntropy)), 1e-6);
  assertClose(metrics.total_variance, 4 * mean(variances), 4 * metrics.total_variance_error);
});

test("samples have the data's correlation, unless it is left out", async () => {
  const [text, samples] = ["a,b\n1,1\n2,3\n3,2\n4,4\n", 4000];
  for (const [covariance, expected] of Object.entries({ full: 0.8, diagonal: 0 })) {
    const { a, b } = (await fit(text, { covariance, samples })).tables.samples;
    const products = a.map((value, i) => ((value - 2.5) * (b[i] - 2.5)) / (5 / 3));
    assertClose(mean(products), expected, 4 * Math.sqrt((1 + expected ** 2) / samples));
  }
});

test("constant and dependent columns stay so, whatever their scale", async () => {
  const rows = [1, 2, 4, 8].map((x) => `${1e9 + x},0.1,${x}e-19`);
  const result = await fit(`a,b,c\n${rows.join("\n")}\n`, { samples: 50 });
  const { a, b, c } = result.tables.samples;
  assertClose(b, Array(50).fill(0.1), 0);
  assertClose(
    a,
    c.map((value) => 1e9 + value * 1e19),
    1e-6,
  );
  assert.deepEqual([result.metrics.rank, result.metrics.entropy], [1, null]);
  assert.ok(codesOf(result).includes("singular-covariance"));
  await assert.rejects(fit("a,b\n1,2\n"), /two complete rows/);
});

test("digits are fitted whole or by group", async () => {
  const all = await run({ group: "", samples: 10 }, { preset: "digits" });
  assert.equal(all.metrics.rank, 61);
  assert.match((await run({ samples: 10 }, { preset: "digits" })).sentence, /183 rows/);
  await assert.rejects(run({ group: "three" }, { preset: "digits" }), /No row has/);
});

test("a mean in the middle of an interval leaves the law uniform", async () => {
  const { sentence, metrics } = await run({ experiment: "interval", constraints: "mean", mean: 5 });
  assertClose(metrics.entropy, Math.log(10), 1e-12);
  assert.match(sentence, /the uniform law/);
});
