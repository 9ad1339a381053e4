import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params) => lab.run("random-graph", { params });

test("large graphs have the giant of the theory", async () => {
  for (const [mean_degree, exact] of [
    [1.3, 0.42296995],
    [2, 0.79681213],
  ]) {
    const result = await run({ mean_degree, nodes: 100000, graphs: 30 });
    assertClose(result.metrics.exact_giant_fraction, exact, 1e-8);
    assertAgrees(result, "giant_fraction", exact);
    assertAgrees(result, "small_size", result.metrics.exact_small_size);
  }
});

test("below the threshold there is no giant", async () => {
  const result = await run({ mean_degree: 0.5, nodes: 100000, graphs: 30 });
  assert.deepEqual([result.metrics.exact_giant_fraction, codesOf(result)], [0, ["no-giant"]]);
  assert.ok(result.metrics.giant_fraction < 1e-3);
  assertAgrees(result, "small_size", 2);
});

test("three nodes match the eight graphs of G(3, p)", async () => {
  const [p, q] = [0.4, 0.6];
  const result = await run({ mean_degree: 2 * p, nodes: 3, graphs: 10000 });
  assertAgrees(result, "giant_fraction", q ** 3 / 3 + 2 * p * q * q + 3 * p * p * q + p ** 3);
});

test("no edges, and all of them", async () => {
  assertClose((await run({ mean_degree: 0, nodes: 50 })).metrics.giant_fraction, 1 / 50, 1e-15);
  const complete = await run({ mean_degree: 20, nodes: 4 });
  assert.deepEqual([complete.metrics.giant_fraction, complete.metrics.small_size], [1, null]);
  assert.deepEqual(codesOf(complete), ["complete-graph"]);
});

test("a live change ends as a fresh run does", async () => {
  const live = await lab.start("random-graph");
  live.step(150);
  await live.set({ mean_degree: 1.3 });
  assert.equal(live.result().metrics.degree_reached, 1.3);
  live.step(Infinity);
  assert.deepEqual(live.result().metrics, (await run({ mean_degree: 1.3 })).metrics);
  live.dispose();
});
