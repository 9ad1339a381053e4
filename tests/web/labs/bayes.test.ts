import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

const run = (preset, params = {}) => lab.run("bayes", { preset, params });
const sevenOfTen = [0.39025744, 0.89073656];

test("seven heads in ten give Beta(8, 4)", async () => {
  const { metrics: m } = await run("seven-of-ten");
  assertClose([m.credible_low, m.credible_high], sevenOfTen, 1e-8);
  assertClose(
    [m.posterior_a, m.posterior_b, m.posterior_mean, m.posterior_mode, m.share, m.posterior_sd],
    [8, 4, 2 / 3, 0.7, 0.7, Math.sqrt(32 / 13) / 12],
    1e-12,
  );
  // A flat prior makes all 11 counts equally likely; P(p > ½) is that of at most 7 heads in 11.
  assertClose([m.evidence, m.above_half], [1 / 11, 1816 / 2048], 1e-12);
});

test("the prior and the level are used", async () => {
  // Beta(5, 1) has the cumulative function p⁵.
  const { metrics } = await run("seven-of-ten", { tosses: 2, heads: 2, prior_a: 3, level: 0.8 });
  assertClose([metrics.credible_low, metrics.credible_high], [0.1 ** 0.2, 0.9 ** 0.2], 1e-12);
  assert.equal(metrics.posterior_mode, 1);
});

test("a long record is counted in full, and overcomes a wrong prior", async () => {
  const typed = await run("seven-of-ten", { tosses: 100_000, heads: 31_415 });
  assert.deepEqual([typed.metrics.posterior_a, typed.metrics.posterior_b], [31_416, 68_586]);
  assert.ok((await run("stubborn")).metrics.credible_high < 0.7);
  const { metrics } = await run("stubborn", { tosses: 20_000 });
  assertClose(metrics.posterior_mean, (60 + 14_000) / 20_200, 4 * Math.sqrt(0.21 / 20_000));
  await assert.rejects(run("seven-of-ten", { heads: 11 }), /more heads/);
});

test("a column of outcomes gives the same, however they are spelt", async () => {
  for (const [head, tail] of [
    [1, 0],
    ["H", "T"],
    ["Yes", "No"],
  ]) {
    const cells = [...Array(7).fill(head), "", ...Array(3).fill(tail)];
    const data = await readText(`trial,toss\n${cells.map((cell, i) => [i, cell]).join("\n")}`);
    const { metrics } = await lab.run("bayes", { data });
    assertClose([metrics.credible_low, metrics.credible_high], sevenOfTen, 1e-8);
  }
  await assert.rejects(lab.run("bayes", { data: await readText("x\n1\n2\n3") }), /two values/);
});

test("counted cases agree with the areas", async () => {
  const { metrics: m, tables } = await run("rare-disease", { samples: 20_000 });
  assertClose(
    [m.exact_posterior, m.evidence, m.posterior_without_b],
    [0.018 / 0.0964, 0.0964, 0.002 / 0.9036],
    1e-12,
  );
  const error = Math.sqrt((0.1867 * 0.8133) / (0.0964 * 20_000));
  assertClose(m.posterior, m.exact_posterior, 4 * error);
  assertClose(m.posterior_error / error, 1, 0.15);
  assertClose(tables.cases.probability, [0.018, 0.0784, 0.002, 0.9016], 1e-12);

  const never = await run("areas", { p_b_given_a: 0, p_b_given_not_a: 0 });
  assert.equal(never.metrics.exact_posterior, null);
  assert.equal(never.notices[0].code, "impossible-condition");
});

test("Gaussian classes give the logistic curve and the Bayes error", async () => {
  const { metrics } = await run("logistic", { mean_a: 0, sd_a: 2, sd_b: 2, p_class_b: 0.2 });
  assertClose(
    [metrics.slope, metrics.intercept, metrics.curvature],
    [0.25, -1 / 8 - Math.log(4), 0],
    1e-12,
  );
  // Φ(−1); the overlap by SciPy's quadrature; and the rarer of two classes that are alike.
  for (const [preset, params, exact] of [
    ["logistic", {}, 0.15865525],
    ["unequal-widths", {}, 0.24154512],
    ["logistic", { mean_a: 1, p_class_b: 0.3 }, 0.3],
  ]) {
    const { metrics } = await run(preset, params);
    assertClose(metrics.exact_error_rate, exact, 1e-8);
    assertClose(metrics.error_rate, exact, 4 * Math.sqrt((exact * (1 - exact)) / 4000));
  }
});

test("a table of counts gives the posterior of its tosses", async () => {
  const data = await readText("side,count\nheads,7\ntails,3");
  const { metrics } = await lab.run("bayes", { data });
  assertClose([metrics.credible_low, metrics.credible_high], sevenOfTen, 1e-8);
});
