import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgrees, assertCovers, codesOf } from "../../support/estimates.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, preset) => lab.run("ising", { preset, params: { scan: false, ...params } });

test("Onsager's values at T = 2, whatever the size and the start", async () => {
  for (const params of [{ size: 16 }, { size: 65 }, { size: 256, start: "random" }]) {
    const result = await run({ temperature: 2, ...params });
    const { exact_magnetization, exact_energy, exact_heat_capacity } = result.metrics;
    assert.deepEqual([result.status, codesOf(result)], ["finished", []]);
    assertClose([exact_magnetization, exact_energy], [0.91131938, -1.74556458], 1e-8);
    assertAgrees(result, "magnetization", 0.91131938);
    assertAgrees(result, "energy", -1.74556458);
    assertAgrees(result, "heat_capacity", exact_heat_capacity);
  }
});

test("the default method reaches the critical energy, where Metropolis says it is slow", async () => {
  const params = { temperature: 2.269185, size: 128 };
  const result = await run(params);
  // Ferdinand and Fisher's expansion in 1/L.
  const expected = -Math.SQRT2 - 0.622439 / 128;
  assertClose(result.metrics.finite_lattice_energy, expected, 1e-5);
  assertAgrees(result, "energy", expected);
  assert.deepEqual(codesOf(result), ["finite-size"]);

  const slow = await run({ ...params, method: "metropolis" });
  assert.ok(codesOf(slow).includes("too-short"));
  assert.ok(slow.metrics.correlation_time > 10 * result.metrics.correlation_time);
});

test("a field is followed, and has no exact result", async () => {
  // The low-temperature series, to clusters of two flipped spins.
  const [u, y] = [Math.exp(-4), Math.exp(-1)];
  const flipped = u ** 2 * y + 2 * (2 * u ** 3 - 2.5 * u ** 4) * y ** 2;
  const result = await run({ temperature: 1, field: -0.5, size: 64, start: "opposed" });
  assertAgrees(result, "signed_magnetization", 2 * flipped - 1);
  assert.equal(result.metrics.exact_magnetization, null);

  const params = { temperature: 1.5, field: 0.01, size: 64, start: "opposed" };
  assert.ok(codesOf(await run({ ...params, method: "metropolis" })).includes("metastable"));
  assert.ok((await run(params)).metrics.signed_magnetization > 0.98);
});

test("a live change starts a new burn-in and new averages", async () => {
  const live = await lab.start("ising", { params: { temperature: 4, size: 200, scan: false } });
  live.step(Infinity);
  await live.set({ temperature: 2 });
  live.step(300);
  assert.equal(live.result().metrics.magnetization, null);
  live.step(Infinity);
  const result = live.result();
  live.dispose();
  assert.equal(result.step, 4800);
  assertAgrees(result, "magnetization", 0.91131938);
  assert.deepEqual(result.tables.visited.temperature, [4]);
});

test("the scan peaks near the critical point", async () => {
  const { scan } = (await run({ size: 2, scan: true })).tables;
  const peak = scan.temperature[scan.susceptibility.indexOf(Math.max(...scan.susceptibility))];
  assertClose(peak, 2.35, 0.11);
  assertClose(
    scan.magnetization[1],
    (1 - Math.sinh(2 / 1.7) ** -4) ** 0.125,
    4 * scan.magnetization_error[1],
  );
});

test("what goes wrong is named", async () => {
  const wrong = await run({}, "simultaneous");
  assert.deepEqual(codesOf(wrong), ["wrong-method"]);
  assert.ok(wrong.metrics.energy > wrong.metrics.exact_energy + 1);
  assert.deepEqual(codesOf(await run({}, "quench")), ["domains"]);
  assert.deepEqual(codesOf(await run({ sweeps: 100 })), ["no-averages"]);
  const frozen = await run({ temperature: 0.1, size: 40 });
  assert.deepEqual(codesOf(frozen), ["frozen"]);
  assert.deepEqual([frozen.metrics.energy, frozen.metrics.energy_error], [-2, null]);
});

test("error bars cover on a small cold lattice, where excursions are rare", async () => {
  const params = { size: 4, temperature: 0.9, scan: false };
  const exact = (await run(params)).metrics.finite_lattice_energy;
  await assertCovers(150, (seed) => lab.run("ising", { seed, params }), "energy", exact);
});

test("what a run is too short to measure is not given", async () => {
  const single = await run({ size: 32, temperature: 2.1, method: "metropolis" });
  assert.deepEqual(codesOf(single), ["rare-reversals"]);
  assert.equal(single.metrics.susceptibility, null);
  assertAgrees(single, "energy", single.metrics.finite_lattice_energy);

  const { metrics } = await run({ size: 32, temperature: 2.3, method: "metropolis" });
  assert.ok(metrics.magnetization > 0);
  const withheld = [metrics.magnetization_error, metrics.susceptibility, metrics.heat_capacity];
  assert.deepEqual(withheld, [null, null, null]);
});
