import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, assertHonest, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, seed = 1) => lab.run("hard-spheres", { params, seed });

test("three samplers give the exact density of two rods", async () => {
  // With R = 1 and L = 8, the kinks at 3 and 5 fall between bins.
  const density = (x) => (Math.max(x - 3, 0) + Math.max(5 - x, 0)) / 16;
  for (const sampler of ["sorted", "reject", "chain"]) {
    const result = await run({ sampler, radius: 1, box: 8 });
    assert.deepEqual([result.status, codesOf(result)], ["finished", []]);
    assertClose(result.metrics.exact_wall_share, 7 / 16, 1e-14);
    assertAgrees(result, "wall_share", 7 / 16);
    const { x, density: sampled, error } = result.tables.density;
    for (const [bin, at] of x.entries()) assertClose(sampled[bin], density(at), 4.5 * error[bin]);
  }
});

test("placing one rod after the other leaves the first uniform", async () => {
  const result = await run({ sampler: "sequential" });
  assert.deepEqual(codesOf(result), ["wrong-method"]);
  assertAgrees(result, "wall_share", 1 / 3);
  assertClose([result.metrics.ideal_wall_share, result.metrics.packing], [1 / 3, 0.5], 1e-14);
  // Between L − 3R and 3R the first rod leaves no room: a third of its places.
  const tight = await run({ sampler: "sequential", radius: 0.2, length: 200 });
  assertAgrees(tight, "acceptance", 2 / 3);
});

test("rejection accepts the share of space that is allowed", async () => {
  const result = await run({ system: "rods", count: 4, radius: 0.05, sampler: "reject" });
  assertClose(result.metrics.exact_acceptance, (2 / 3) ** 4, 1e-14);
  assertAgrees(result, "acceptance", (2 / 3) ** 4);
  assertAgrees(result, "wall_share", (1 - (11 / 12) ** 4) / 2);

  const hopeless = await run({ system: "rods", count: 30, radius: 0.015, sampler: "reject" });
  assert.deepEqual([hopeless.metrics.wall_share, codesOf(hopeless)], [null, ["few-samples"]]);
});

test("a chain of ten rods has an honest error bar", async () => {
  const params = { system: "rods", sampler: "chain", length: 200 };
  await assertHonest(60, (seed) => run(params, seed), "wall_share", (1 - 0.85 ** 10) / 5);
});

test("two discs follow the exact law", async () => {
  // By SciPy's quadrature over both centres.
  const [share, allowed] = [0.66562509, 0.43053337];
  const params = { system: "discs", count: 2, radius: 0.18 };
  const rejected = await run({ ...params, sampler: "reject" });
  const { exact_wall_share, exact_acceptance } = rejected.metrics;
  assertClose([exact_wall_share, exact_acceptance], [share, allowed], 2e-6);
  assertAgrees(rejected, "acceptance", allowed);
  assertAgrees(rejected, "wall_share", share);
  assertAgrees(await run(params), "wall_share", share);
});

test("for four discs the chain agrees with rejection, and placing in turn does not", async () => {
  const params = { system: "discs", count: 4, radius: 0.15 };
  const exact = (await run({ ...params, sampler: "reject", length: 40_000 })).metrics;
  const distance = ({ metrics }) =>
    Math.abs(metrics.wall_share - exact.wall_share) /
    Math.hypot(metrics.wall_share_error, exact.wall_share_error);
  assert.equal(exact.exact_wall_share, null);
  assert.ok(distance(await run(params)) < 4);
  assert.ok(distance(await run({ ...params, sampler: "sequential", length: 1000 })) > 6);
});

test("many discs crowd at the wall, and a frozen chain is pointed out", async () => {
  const result = await lab.run("hard-spheres", { preset: "discs" });
  assert.deepEqual(codesOf(result), ["no-exact-result"]);
  const { density } = result.tables.density;
  assert.ok(density[0] > 2 * density[density.length / 2]);
  const frozen = await run({ system: "discs", radius: 0.097, length: 300 });
  assert.ok(codesOf(frozen).includes("short-run"));
  assert.equal(frozen.metrics.wall_share_error, null);
});

test("what cannot be sampled is refused", async () => {
  await assert.rejects(run({ radius: 0.25 }), /2 rods of radius 0.25 have no room/);
  await assert.rejects(run({ system: "discs", sampler: "sorted" }), /Only rods/);
});
