import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, assertCovers, assertHonest, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, seed = 1) => lab.run("random-walk", { params, seed });

test("every law with a variance diffuses with D = σ²/2τ", async () => {
  for (const law of ["gaussian", "coin", "uniform", "laplace"]) {
    for (const dimensions of [1, 2]) {
      const result = await run({ law, dimensions, step_size: 3, time_step: 0.5, length: 100 });
      assert.equal(result.metrics.exact_diffusion, 9);
      assertAgrees(result, "diffusion", 9);
      assertAgrees(result, "mean_square", 900 * dimensions);
      assertAgrees(result, "median_distance", 30 * 0.67448975);
    }
  }
});

test("the error bars of the fitted D and the median are honest", async () => {
  const small = (seed) => run({ walkers: 1000, length: 20 }, seed);
  await assertHonest(100, small, "diffusion", 0.5);
  await assertHonest(100, small, "median_distance", 0.67448975 * Math.sqrt(20));
});

test("the bars of thirty walkers cover too", async () => {
  const few = (seed) => run({ walkers: 30, dimensions: 1, length: 10 }, seed);
  await assertCovers(400, few, "diffusion", 0.5);
  await assertCovers(400, few, "median_distance", 0.67448975 * Math.sqrt(10));
});

test("Cauchy steps spread in proportion to time, and have no D", async () => {
  const result = await run({ law: "cauchy", length: 100 });
  assertAgrees(result, "median_distance", 100);
  const { diffusion, exact_diffusion, mean_square_error } = result.metrics;
  assert.deepEqual([diffusion, exact_diffusion, mean_square_error], [null, null, null]);
  assert.deepEqual(codesOf(result), ["heavy-tails"]);
});

test("a spring relaxes as exp(−t) towards equipartition", async () => {
  const params = { experiment: "langevin", potential: "harmonic", thermal_energy: 2 };
  const early = await run({ ...params, length: 100 });
  assertAgrees(early, "mean_x", -2 / Math.E);
  assert.deepEqual(codesOf(early), ["not-in-equilibrium"]);

  const late = await run({ ...params, length: 1000 });
  const { exact_energy, exact_mean_square, relaxation_time } = late.metrics;
  assertClose([exact_energy, exact_mean_square, relaxation_time], [1, 2, 1], 1e-4);
  assertAgrees(late, "energy", 1);
  assertAgrees(late, "mean_square", 2);
  assert.deepEqual(codesOf(late), []);
});

test("the double well reaches Boltzmann's law, and again after heating", async () => {
  // The means are by SciPy's quadrature.
  const live = await lab.start("random-walk", { preset: "langevin" });
  live.step(Infinity);
  assert.deepEqual(codesOf(live.result()), []);
  assertClose(live.result().metrics.exact_energy, 0.27286385, 1e-7);
  assertAgrees(live.result(), "energy", 0.27286385);
  assertAgrees(live.result(), "mean_x", 0);

  await live.set({ thermal_energy: 3 });
  live.step(Infinity);
  assertAgrees(live.result(), "energy", 0.78093713);
  live.dispose();
});

test("the simulated bead gives Avogadro's number, with drift and noise too", async () => {
  for (const preset of ["perrin", "real-camera"]) {
    const result = await lab.run("random-walk", { preset });
    assertClose(result.metrics.predicted_diffusion, 0.42944, 5e-6);
    assertAgrees(result, "diffusion", 0.42944);
    assertAgrees(result, "avogadro", 6.022e23);
    assert.deepEqual(codesOf(result), preset === "perrin" ? [] : ["noise-corrected"]);
  }
});

test("ignoring position noise adds s²/Δt to D", async () => {
  const result = await lab.run("random-walk", { preset: "face-value" });
  // One frame in twenty is lost, which lengthens the mean step.
  assertAgrees(result, "diffusion", 0.42944 + (0.95 * 0.15 ** 2) / 0.1);
  assertAgrees(result, "corrected_diffusion", 0.42944);
  assert.deepEqual(codesOf(result), ["noise-ignored"]);
});
