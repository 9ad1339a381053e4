import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab } from "../../support/lab.ts";

const run = (preset, params = {}, seed = 1) => lab.run("entropy", { preset, params, seed });
const codes = ({ notices }) => notices.map(({ code }) => code);

test("entropy, cross-entropy and divergence have the usual signs, in bits and nats", async () => {
  const params = { p: [4, 2, 1, 1], q: [1, 1, 2, 4] };
  for (const [unit, perBit] of [
    ["bits", 1],
    ["nats", Math.LN2],
  ]) {
    const { metrics: m } = await run("divergence", { ...params, unit });
    assertClose(
      [m.entropy, m.cross_entropy, m.kl, m.reverse_kl].map((value) => value / perBit),
      [1.75, 2.625, 0.875, 0.875],
      1e-12,
    );
    // Surprises of 1, 2, 3, 3 bits under p, and of 3, 3, 2, 1 under q.
    const errors = [11 / 16, 31 / 64].map((variance) => perBit * Math.sqrt(variance / 3000));
    assertClose(m.surprise_p, m.entropy, 4 * errors[0]);
    assertClose(m.surprise_q, m.cross_entropy, 4 * errors[1]);
    assertClose([m.surprise_p_error / errors[0], m.surprise_q_error / errors[1]], [1, 1], 0.1);
  }
});

test("an outcome that is ruled out costs nothing under p, and everything under q", async () => {
  const result = await run("divergence", { p: [1, 1, 0], q: [] });
  assertClose([result.metrics.entropy, result.metrics.kl], [Math.LN2, Math.log(1.5)], 1e-12);
  assert.ok(!Number.isFinite(result.metrics.reverse_kl));
  assert.equal(result.tables.outcomes.count[2], 0);
  const refuted = await run("ruled-out");
  assert.ok(![refuted.metrics.kl, refuted.metrics.surprise_q].some(Number.isFinite));
  assert.deepEqual(codes(refuted), ["infinite-divergence"]);
  await assert.rejects(run("divergence", { p: [1, 1] }), /2 outcomes, but q has 5/);
  await assert.rejects(run("divergence", { p: [0, 0] }), /all zero/);
});

test("softmax ignores an offset, and follows the temperature", async () => {
  const { metrics, tables } = await run("softmax", {
    scores: [900, 900 + Math.log(3) / 2],
    temperature: 0.5,
  });
  assertClose(tables.outcomes.p, [0.25, 0.75], 1e-12);
  assertClose([metrics.top_probability, metrics.perplexity], [0.75, 4 / 3 ** 0.75], 1e-12);
  assertClose((await run("softmax", { temperature: 0.01 })).metrics.entropy, 0, 1e-12);
});

test("sequences are counted exactly, and grow as exp(nH)", async () => {
  const { metrics: m } = await run("counting", { length: 10 });
  const crude = 1 / (0.3 ** 3 * 0.7 ** 7);
  assertClose(
    [m.sequences, m.bound_sequences, m.predicted_sequences, m.growth, m.entropy],
    [120, crude, crude / Math.sqrt(4.2 * Math.PI), Math.log(120) / 10, Math.log(crude) / 10],
    1e-10,
  );
  // Stirling's series for the middle coefficient goes on with −1/(4n).
  const { metrics } = await run("counting", { length: 1000, share: 0.5 });
  assertClose(metrics.sequences / metrics.predicted_sequences, 1 - 1 / 4000, 1e-7);
});

// The exact chances come from SciPy.
for (const [params, exact] of [
  [{}, 2.842577998e-3],
  [{ threshold: 0.55, tosses: 100 }, 0.1841008087],
  [{ bias: 0.2, threshold: 0.1, tosses: 100, tilted: true }, 5.696380956e-3],
  [{ threshold: 0.8, tilted: true }, 1.692007989e-18],
]) {
  test(`the large deviation ${JSON.stringify(params)} is simulated rightly`, async () => {
    const { metrics: m } = await run("deviations", params);
    const { bias = 0.5, threshold: f = 0.6, tosses = 200 } = params;
    const rate = f * Math.log(f / bias) + (1 - f) * Math.log((1 - f) / (1 - bias));
    assertClose(
      [m.exact_probability / exact, m.kl, Math.log(m.bound_probability), m.decay],
      [1, rate, -tosses * rate, -Math.log(exact) / tosses],
      1e-9,
    );
    assertClose(m.probability, exact, 4 * m.probability_error);
  });
}

test("the tilted coin's error bars cover two times in three", async () => {
  const seeds = 100;
  let covered = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const { metrics: m } = await run("too-rare", { tilted: true, tosses: 50, samples: 500 }, seed);
    if (Math.abs(m.probability - m.exact_probability) < m.probability_error) covered++;
  }
  assertClose(covered / seeds, 0.683, 4 * Math.sqrt((0.683 * 0.317) / seeds));
});

test("an event that never came up is not given the chance 0", async () => {
  const result = await run("too-rare");
  assert.equal(result.metrics.probability, null);
  assert.deepEqual(codes(result), ["too-rare"]);
});

test("the error of the mean surprise counts an outcome that has not come up yet", async () => {
  const { metrics, tables } = await run("divergence", { p: [999, 1], q: [], samples: 100 });
  assert.deepEqual([...tables.outcomes.count], [100, 0]);
  assertClose(metrics.surprise_p_error, (Math.log(999) * Math.sqrt(0.999 * 0.001)) / 10, 1e-14);
  assert.equal(metrics.surprise_q_error, 0);
});

test("probabilities that do not add up to 1 are pointed out, and counts are not", async () => {
  assert.deepEqual(codes(await run("divergence", { p: [0.5, 0.4], q: [] })), [
    "probabilities-scaled",
  ]);
  assert.deepEqual(codes(await run("divergence", { p: [5, 4], q: [0.5, 0.5] })), []);
});
