import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params) => lab.run("percolation", { params });

test("a 2 × 2 grid matches its sixteen states", async () => {
  const [p, q] = [0.37, 0.63];
  const result = await run({ p, size: 2, samples: 10000 });
  assertAgrees(result, "spanning_probability", 2 * p ** 2 - p ** 4);
  assertAgrees(
    result,
    "largest_cluster",
    (4 * p * q ** 3 + 10 * p ** 2 * q ** 2 + 12 * p ** 3 * q + 4 * p ** 4) / 4,
  );
  assertAgrees(result, "threshold", 1 - 2 / 3 + 1 / 5);
  assertClose(result.metrics.exact_isolated_sites, p * q * q, 1e-15);
});

test("a large square is crossed half of the time at the threshold", async () => {
  const result = await run({ p: 0.592746, size: 100 });
  assertAgrees(result, "spanning_probability", 0.5);
  assertAgrees(result, "threshold", 0.592746);
  assertAgrees(result, "isolated_sites", result.metrics.exact_isolated_sites);
  const { size, width } = result.tables.sizes;
  assert.deepEqual(size, [6, 25, 100]);
  // Each deviation has a relative error of 1/√(2n).
  assertClose(width[1] / width[2] / 4 ** 0.75, 1, 4 / Math.sqrt(1000));
});

test("the scaling curve is near the measured one, and p changes live", async () => {
  const live = await lab.start("percolation", { params: { p: 0.57, size: 64 } });
  for (const p of [0.57, 0.61]) {
    await live.set({ p });
    live.step(Infinity);
    const result = live.result();
    assert.equal(result.metrics.grids, 1000);
    assertAgrees(result, "spanning_probability", result.metrics.predicted_spanning_probability);
  }
  live.dispose();
});

test("empty and full grids, also in slices", async () => {
  for (const p of [0, 1]) {
    const { metrics, step } = await run({ p, size: 1024, samples: 1 });
    assert.deepEqual([metrics.spanning_probability, metrics.largest_cluster], [p, p]);
    assert.ok(step > 10);
  }
});

test("diagonal steps move the threshold to 1 − p_c", async () => {
  const result = await run({ neighbours: "corners", size: 100, samples: 300 });
  assertAgrees(result, "threshold", 1 - 0.592746);
  assert.deepEqual(codesOf(result), ["wrong-method"]);
});
