import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, preset) => lab.run("random-numbers", { params, preset });
const lcg = async (multiplier, increment, modulus, start = 1, draws = 1) =>
  (await run({ multiplier, increment, modulus, start, draws })).metrics;
const codes = ({ notices }) => notices.map(({ code }) => code);

function walk(a, c, m, start) {
  const seen = new Map();
  let state = start;
  for (; !seen.has(state); state = (a * state + c) % m) seen.set(state, seen.size);
  return [seen.get(state), seen.size - seen.get(state)];
}

function shortestNormal(a, m, depth) {
  let least = m * m;
  for (let h3 = 0; h3 <= depth; h3++) {
    for (let h2 = h3 === 0 ? 1 : -40; h2 <= 40; h2++) {
      const rest = Math.abs(a * h2 + a * a * h3) % m;
      least = Math.min(least, Math.min(rest, m - rest) ** 2 + h2 * h2 + h3 * h3);
    }
  }
  return Math.sqrt(least);
}

test("periods and lattices agree with a full search", async () => {
  for (let i = 1; i <= 150; i++) {
    const m = 2 + ((i * 379) % 1000);
    const [a, c, start] = [(i * i * 31) % m, (i % 4) * 3, i % m];
    const found = await lcg(a, c, m, start);
    assert.deepEqual([found.lead_in, found.period], walk(a, c, m, start));
    assertClose(
      [1 / found.line_spacing, 1 / found.plane_spacing],
      [shortestNormal(a, m, 0), shortestNormal(a, m, 12)],
      1e-9,
    );
  }
});

test("well-known generators have their published figures", async () => {
  const randu = await lcg(65539, 0, 2 ** 31);
  assert.deepEqual([randu.period, randu.planes], [2 ** 29, 15]);
  assertClose(randu.plane_spacing, 1 / Math.sqrt(118), 1e-15);
  const minimal = await lcg(16807, 0, 2 ** 31 - 1, 1, 10_000);
  assert.deepEqual([minimal.period, minimal.state], [2 ** 31 - 2, 1043618065]);
  const full = await lcg(69069, 1, 2 ** 32);
  assert.equal(full.period, 2 ** 32);
  assertClose([full.line_spacing ** -2, full.plane_spacing ** -2], [4243209856, 2072544], 1e-3);
});

test("the uniformity test gives Pearson's χ², and objects to both extremes", async () => {
  // The states 1, 2, 4 of 7 put 20 numbers in the lower half and 10 in the upper.
  const { metrics } = await run({ multiplier: 2, increment: 0, modulus: 7, draws: 30, bins: 2 });
  assertClose([metrics.chi_squared, metrics.p_value], [10 / 3, 0.0678891549], 1e-9);
  assert.deepEqual(codes(await run({ draws: 16384 })), ["too-uniform"]);
  assert.deepEqual(codes(await run({}, "short-period")), ["not-uniform", "period-exceeded"]);
  assert.equal((await run({ draws: 99 })).metrics.p_value, null);
});

const laws = [
  "bernoulli",
  "binomial",
  "poisson",
  "uniform",
  "exponential",
  "normal",
  "laplace",
  "cauchy",
  "chi-squared",
  "t",
  "f",
  "typed",
];

for (const method of ["inverse", "rejection"]) {
  test(`${method} samples every law`, async () => {
    for (const law of laws) {
      const { metrics: m } = await run({ method, law });
      assert.ok(m.p_value > 1e-4, law);
      if (law !== "cauchy") assertClose(m.mean, m.exact_mean, 4 * m.mean_error);
      if (method === "inverse") continue;
      assertClose(m.acceptance, m.predicted_acceptance, 4 * Math.sqrt(0.25 / 5000));
    }
  });
}

test("Box–Muller gives uncorrelated standard normals", async () => {
  const { metrics, tables } = await run({ method: "box-muller" });
  const { x } = tables.samples;
  assertClose(metrics.mean, 0, 4 / Math.sqrt(1e4));
  assertClose(metrics.variance, 1, 4 * Math.sqrt(2 / 1e4));
  assert.ok(metrics.p_value > 1e-4);
  const products = x.reduce((sum, value, i) => sum + (i % 2 ? value * x[i - 1] : 0), 0);
  assertClose(products / 5000, 0, 4 / Math.sqrt(5000));
});

const typed = (density, range, more = {}) =>
  run({ method: "rejection", law: "typed", density, range, ...more });

test("a typed density is normalised, and a low envelope is wrong", async () => {
  const { metrics: m } = await typed("7*x^2", [0, 1]);
  assertClose([m.exact_mean, m.exact_variance], [3 / 4, 3 / 80], 1e-10);
  assertClose(m.predicted_acceptance, 1 / 3.03, 1e-4);
  const low = await typed("x^2", [0, 1], { envelope: 0.25 });
  assertClose(low.metrics.predicted_acceptance, 1 - Math.sqrt(0.2525) * (2 / 3), 1e-4);
  assert.deepEqual(codes(low), ["not-uniform", "envelope-too-low"]);
});

test("what cannot be sampled is refused, with the cause", async () => {
  await assert.rejects(typed("sin(x)", [0, 6]), /not negative/);
  await assert.rejects(typed("sqrt(x)", [-1, 1]), /sqrt\(x\)/);
  await assert.rejects(typed("1/sqrt(x)", [0, 1]), /pole/);
  await assert.rejects(typed("exp(-x)", [0, 1e4]), /too narrow/);
  await assert.rejects(typed("a*x", [0, 1]), /one variable/);
  await assert.rejects(typed("x", [1, 0]), /rising/);
  for (const params of [
    { law: "chi-squared", df: 1 },
    { law: "f", df_2: 1 },
  ]) {
    await assert.rejects(run({ method: "rejection", ...params }), /No Cauchy envelope/);
  }
});
