import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, assertHonest, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, seed = 1) => lab.run("monte-carlo", { params, seed });
const chain = (params, seed = 1) => run({ method: "chain", length: 5000, ...params }, seed);

test("direct sampling has the binomial error", async () => {
  const result = await run({ length: 10_000, chains: 200 });
  assert.equal(result.status, "finished");
  assertAgrees(result, "pi", Math.PI);
  const { pi_error, naive_error, chain_error, naive_coverage } = result.metrics;
  const error = Math.sqrt((Math.PI * (4 - Math.PI)) / 2e6);
  assertClose([pi_error, naive_error], [error, error], error / 200);
  assertClose(chain_error, error, (4 * error) / Math.sqrt(2 * 199));
  assertClose(naive_coverage, 0.6827, 4 * Math.sqrt((0.6827 * 0.3173) / 200));
});

test("staying put is right with every proposal, and redrawing with none", async () => {
  // The mean over steps of (1 − |Δx|/2)(1 − |Δy|/2), for δ = 0.3 and δ₂ = 0.8.
  const acceptances = {
    circle: 1 - 0.6 / Math.PI + 0.09 / (4 * Math.PI),
    square: 0.925 ** 2,
    rectangle: 0.925 * 0.8,
  };
  for (const [proposal, acceptance] of Object.entries(acceptances)) {
    const right = await chain({ proposal });
    assertAgrees(right, "pi", Math.PI);
    assert.deepEqual(codesOf(right), []);
    const independent = 160_000 / (2 * right.metrics.correlation_time);
    assertClose(right.metrics.acceptance, acceptance, 2 / Math.sqrt(independent));

    const wrong = await chain({ proposal, boundary: "redraw", length: 20_000 });
    assert.deepEqual(codesOf(wrong), ["wrong-method"]);
    assertAgrees(wrong, "pi", wrong.metrics.redraw_limit);
    assert.ok(wrong.metrics.pi - Math.PI > 10 * wrong.metrics.pi_error);
  }
});

test("redrawing with the largest square step has a closed form", async () => {
  // The weight is (2 − |x|)(2 − |y|): π − 4/3 + 1/8 on a quarter disc, and 9/4 on its square.
  const { metrics } = await chain({ boundary: "redraw", step_size: 1, length: 100 });
  assertClose(metrics.redraw_limit, (4 * (Math.PI - 4 / 3 + 1 / 8)) / 2.25, 1e-4);
});

test("error bars from many chains are honest, and naive ones are not", async () => {
  await assertHonest(100, (seed) => chain({ length: 600 }, seed), "pi", Math.PI);
  const naive = await chain({ step_size: 0.15, error_bars: "naive" });
  const { pi_error, chain_error, naive_coverage, correlation_time } = naive.metrics;
  assert.deepEqual(codesOf(naive), ["naive-errors"]);
  assertClose(correlation_time, (chain_error / pi_error) ** 2, 1e-9);
  assert.ok(chain_error > 3 * pi_error && naive_coverage < 0.4);
});

test("short chains and walkers that wander off are pointed out", async () => {
  assert.deepEqual(codesOf(await chain({ step_size: 0.01, length: 200 })), ["short-run"]);
  const lost = await chain({ boundary: "discard" });
  assert.deepEqual(codesOf(lost), ["wasted-steps"]);
  assert.equal(lost.metrics.pi_error, null);
  assert.ok(lost.metrics.acceptance < 0.1);
});

test("the ball has its volume, shell and angles in ten dimensions", async () => {
  const result = await run({ experiment: "ball", dimension: 10 });
  const volume = Math.PI ** 5 / 120;
  assertClose(result.metrics.exact_volume / 1024, 0.00249039, 1e-8);
  assertAgrees(result, "volume", volume);
  assertAgrees(result, "rejection_volume", volume);
  assertAgrees(result, "shell_share", 1 - 0.95 ** 10);
  assertAgrees(result, "squared_cosine", 0.1);
  assertClose(result.metrics.inner_radius, Math.sqrt(10) - 1, 1e-14);
  const { volume: volumes, error } = result.tables.rejection;
  assertClose(volumes[5], 64 * 0.0807455, 4 * error[5]);
});

test("the volume's error bar is honest", async () => {
  const params = { experiment: "ball", dimension: 8, length: 100 };
  await assertHonest(60, (seed) => run(params, seed), "volume", Math.PI ** 4 / 24);
});

test("in a hundred dimensions rejection gives nothing, and the chains go on", async () => {
  const result = await lab.run("monte-carlo", { preset: "hundred", params: { shell: 0.01 } });
  assert.equal(result.metrics.rejection_volume, null);
  assert.deepEqual(codesOf(result), ["few-hits"]);
  assertClose(result.metrics.exact_volume, 2.368202e-40, 1e-46);
  assertAgrees(result, "volume", 2.368202e-40);
  assertAgrees(result, "shell_share", 1 - 0.99 ** 100);
  assertAgrees(result, "squared_cosine", 0.01);
  assert.ok(result.metrics.acceptance > 0.3);
});
