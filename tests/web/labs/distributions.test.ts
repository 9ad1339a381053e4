import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";

// Expected values that are not closed forms come from SciPy.

const run = (params) => lab.run("distributions", { params });
const exact = async (params) => (await run({ samples: 1, ...params })).metrics;
const codes = ({ notices }) => notices.map(({ code }) => code);
const plot = async (values, params = {}, seed = 1) =>
  lab.run("distributions", { data: await readText(["v", ...values].join("\n")), params, seed });

function assertDigits(actual, expected, digits = 9) {
  if (expected === null) assert.equal(actual, null);
  else assertClose(actual, expected, Math.abs(expected) * 10 ** -digits);
}

const bell = Math.exp(-8) / Math.sqrt(8 * Math.PI);
// The density at 9, P(X > 9), the quantile at 0.9, and M(−1/4); then the four moments.
for (const [params, values, moments] of [
  [{ law: "bernoulli", p: 0.2 }, [0, 0, 1, 0.8 + 0.2 * Math.exp(-0.25)], [0.2, 0.16, 1.5, 0.25]],
  [
    { law: "binomial" },
    [0.0653695655456, 0.0479618973313, 9, 0.253274335381],
    [6, 4.2, 0.19518001459, -0.0619047619048],
  ],
  [{ law: "poisson" }, [0.0132311916911, 0.00813224279693, 7, 0.412798017368], [4, 4, 0.5, 0.25]],
  [{ law: "uniform", to: 12 }, [1 / 12, 0.25, 10.8, (1 - Math.exp(-3)) / 3], [6, 12, 0, -1.2]],
  [
    { law: "exponential", rate: 2 },
    [2 * Math.exp(-18), Math.exp(-18), Math.LN10 / 2, 8 / 9],
    [0.5, 0.25, 2, 6],
  ],
  [
    { law: "normal", mu: 1, sigma: 2 },
    [bell, 3.16712418331e-5, 3.56310313109, Math.exp(-0.125)],
    [1, 4, 0, 0],
  ],
  [
    { law: "laplace", mu: 1, scale: 2 },
    [0.00457890972218, 0.00915781944437, 4.21887582487, Math.exp(-0.25) / 0.75],
    [1, 8, 0, 3],
  ],
  [
    { law: "cauchy", mu: 1, scale: 2 },
    [0.00936205547599, 0.0779791303774, 7.15536707435, null],
    [null, null, null, null],
  ],
  [
    { law: "chi-squared" },
    [0.0398866357074, 0.10906415795, 9.23635689978, 0.362887369298],
    [5, 10, 1.26491106407, 2.4],
  ],
  [{ law: "t" }, [7.46016643626e-5, 0.000141339987122, 1.47588404882, null], [0, 5 / 3, 0, 6]],
  [
    { law: "f" },
    [0.00078406844334, 0.00182228189847, 2.52164068621, 0.755819448283],
    [1.25, 1.35416666667, 3.86702031981, 50.8615384615],
  ],
]) {
  test(`${params.law} has its density, tail, quantile, generating function and moments`, async () => {
    const { metrics: m, tables } = await run({ ...params, upper: [9], probability: 0.9, t: -0.25 });
    const found = [
      tables.tails.density[1],
      m.strict_upper_tail,
      m.quantile,
      m.mgf,
      m.mean,
      m.variance,
      m.skewness,
      m.excess_kurtosis,
    ];
    for (const [i, value] of [...values, ...moments].entries()) assertDigits(found[i], value);
    const [mean, variance, , kurtosis] = moments;
    if (mean === null) return assert.equal(m.sample_mean_error, null);
    assertClose(m.sample_mean, mean, 4 * Math.sqrt(variance / 1e4));
    assertClose(m.sample_variance, variance, 4 * variance * Math.sqrt((kurtosis + 2) / 1e4));
  });
}

test("the normal law has the reference values, and far tails keep their digits", async () => {
  assertDigits((await exact({ lower: [-1], upper: [1] })).between, 0.68268949, 8);
  assertDigits((await exact({ probability: 0.995 })).quantile, 2.5758293, 8);
  const far = await exact({ lower: [-10], upper: [10], probability: 7.619853e-24 });
  for (const tail of [far.lower_tail, far.upper_tail]) assertDigits(tail, 7.619853e-24, 7);
  assertClose([far.quantile, far.upper_quantile], [-10, 10], 1e-8);
  assertDigits((await exact({ lower: [10], upper: [20] })).between, 7.619853e-24, 7);
  assertDigits((await exact({ law: "chi-squared", upper: [200] })).upper_tail, 2.840623e-41, 6);
});

test("a tail too small to keep its digits is not given as 0", async () => {
  const result = await run({ lower: [39], upper: [40], probability: 1e-300, samples: 1 });
  const { lower_tail, between, upper_tail, quantile } = result.metrics;
  assert.deepEqual([lower_tail, between, upper_tail, quantile], [1, null, null, null]);
  assert.deepEqual(result.tables.tails.greater_than, [null, null]);
  assert.deepEqual(codes(result), ["tail-underflow"]);
  assert.equal((await exact({ law: "uniform", upper: [2] })).upper_tail, 0);
});

test("a count's tails are given with and without their end points", async () => {
  const coins = { law: "binomial", trials: 4, p: 0.5, samples: 1 };
  const { metrics: m, tables } = await run({ ...coins, lower: [1], upper: [2.5] });
  const { less_than, at_most, at_least, greater_than, density } = tables.tails;
  const sixteenths = [less_than, at_most, at_least, greater_than, density]
    .flat()
    .map((p) => 16 * p);
  assertClose(sixteenths, [1, 11, 5, 11, 15, 5, 11, 5, 4, 0], 1e-12);
  assertClose([m.lower_tail, m.between, m.upper_tail], [5 / 16, 6 / 16, 5 / 16], 1e-14);
  for (const [probability, count] of [
    [5 / 16, 1],
    [0.313, 2],
    [11 / 16, 2],
    [1, 4],
  ]) {
    assert.equal((await exact({ ...coins, probability })).quantile, count);
  }
});

test("moments that do not exist are null", async () => {
  for (const [params, existing] of [
    [{ law: "t", df: 1 }, 0],
    [{ law: "t", df: 2 }, 1],
    [{ law: "t", df: 4 }, 3],
    [{ law: "f", df_2: 2 }, 0],
    [{ law: "f", df_2: 6 }, 2],
    [{ law: "bernoulli", p: 1 }, 2],
  ]) {
    const m = await exact(params);
    assert.equal([m.mean, m.variance, m.skewness, m.excess_kurtosis].indexOf(null), existing);
  }
  assert.equal((await exact({ law: "exponential", t: 1 })).mgf, null);
  assert.equal((await exact({ mu: 1000, t: 2 })).log_mgf, 2002);
});

test("laws of too many normals to build are drawn correctly too", async () => {
  for (const params of [
    { law: "chi-squared", df: 300 },
    { law: "t", df: 300 },
    { law: "f", df: 1, df_2: 300 },
  ]) {
    const { metrics: m } = await run(params);
    assertClose(m.sample_mean, m.mean, 4 * Math.sqrt(m.variance / 1e4));
    assertClose(m.sample_variance / m.variance, 1, 4 * Math.sqrt((m.excess_kurtosis + 2) / 1e4));
  }
});

test("dragging moves a tail to a round number, and the quantile to a height", async () => {
  const normal = await start("distributions", engine.presetValues("distributions"));
  assert.deepEqual(normal.act("upper", [1.23456, 0.1]), { upper: [1.23] });
  assert.deepEqual(normal.act("probability", [0, 0.7504]), { probability: 0.75 });
  const counts = await start("distributions", engine.presetValues("distributions", "binomial"));
  assert.deepEqual(counts.act("lower", [3.4, 0.1]), { lower: [3] });
});

for (const [params, expected] of [
  [{ experiment: "pair", rho: -0.6, sigma_x: 3 }, [-0.6, 0.36]],
  [{ experiment: "pair", joint: "cross", rho: 0.9 }, [0, 0.81]],
  [{ experiment: "pair", joint: "disc" }, [0, -1 / 3]],
  [{ experiment: "mean-variance", mu: 1000 }, [0, 0]],
  [{ experiment: "mean-variance", law: "exponential" }, [2 / Math.sqrt(8.5), 6 / Math.sqrt(136)]],
  [{ experiment: "mean-variance", law: "bernoulli", p: 0.5, n: 3 }, [0, -1]],
]) {
  test(`${JSON.stringify(params)} has its two correlations`, async () => {
    const { metrics: m } = await run(params);
    assertClose([m.exact_correlation, m.exact_spread_correlation], expected, 1e-12);
    assertClose(m.correlation, expected[0], 4 * m.correlation_error);
    assertClose(m.spread_correlation, expected[1], 4 * m.spread_correlation_error + 1e-12);
  });
}

test("a normal vector's correlation has the error (1 − ρ²)/√n", async () => {
  assertClose((await run({ experiment: "pair" })).metrics.correlation_error, 0.0051, 4e-4);
});

const lengths = [12.8, 1.4, 2.1, 2.6, 3.3, 4.2, 5.9, 7.5];

test("a Q–Q plot has SciPy's line, under any offset", async () => {
  const line = ({ metrics: m }) => [m.qq_slope, m.qq_intercept, m.qq_correlation];
  assertClose(line(await plot(lengths)), [3.843972891288, 4.975, 0.926040656951], 1e-11);
  assertClose(
    line(await plot(lengths, { law: "exponential" })),
    [4.622102282324, 0.740803410156, 0.994679144849],
    1e-11,
  );
  assertClose(
    line(await plot(lengths.map((x) => x + 1e9))),
    [3.8439729, 1e9 + 4.975, 0.9260407],
    1e-6,
  );
});

test("the plot's p-value is uniform for three normal values", async () => {
  // Their direction is uniform on a circle, and r is the cosine of an angle from 0 to 30°.
  const { metrics } = await plot([0, 1, 4]);
  const p = 1 - Math.acos(metrics.qq_correlation) / (Math.PI / 6);
  assertClose(metrics.p_value, p, 4 * Math.sqrt((p * (1 - p)) / 999));
});

test("what cannot be used is refused", async () => {
  await assert.rejects(plot([0.1, 0.1, 0.1]), /no spread/);
  await assert.rejects(plot([1, 2]), /from 3 to 100,000/);
  await assert.rejects(run({ law: "uniform", from: 2 }), /above/);
  await assert.rejects(run({ upper: [1, 2] }), /one number/);
});

test("coarse rounding is named as a cause of a bent plot", async () => {
  const marks = [1, 4, 6, 4, 1].flatMap((count, mark) => Array(3 * count).fill(mark));
  assert.ok(codes(await plot(marks)).includes("many-ties"));
  assert.ok(!codes(await plot(marks, { law: "binomial" })).includes("many-ties"));
});

test("the quantiles of t and F are right far out", async () => {
  const at = (probability, law) => exact({ ...law, probability });
  // With two degrees on each side, the upper tail of F is 1/(1 + x).
  for (const q of [1e-7, 1e-17, 1e-200]) {
    const { quantile, upper_quantile } = await at(q, { law: "f", df: 2, df_2: 2 });
    assertDigits(quantile, q / (1 - q));
    assertDigits(upper_quantile, 1 / q - 1);
  }
  assertDigits((await at(1e-100, { law: "f" })).quantile, 5.660982999329145e-41);
  assertDigits((await at(1e-200, { law: "t", df: 1 })).quantile, -1e200 / Math.PI);
});
