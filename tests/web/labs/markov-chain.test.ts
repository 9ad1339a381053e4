import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

const run = (params, options = {}) => lab.run("markov-chain", { params, ...options });
const typed = (matrix, params = {}, options = {}) =>
  run({ dataset: "typed", matrix, ...params }, options);
const codesOf = (result) => result.notices.map(({ code }) => code);
const testsOf = ({ metrics }) => [metrics.irreducible, metrics.period, metrics.detailed_balance];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const shares = (weights) => weights.map((weight) => weight / sum(weights));

function assertWithinErrors({ frequency, error }, expected) {
  for (const [a, share] of expected.entries()) assertClose(frequency[a], share, 4 * error[a]);
}

test("the nine squares have λ₂ = ¾, and decay with that τ", async () => {
  const result = await run({});
  const { metrics, tables } = result;
  assert.equal(result.status, "finished");
  assertClose([metrics.second_eigenvalue, metrics.exact_tau], [0.75, 3.4760595], 1e-8);
  assertClose(metrics.tau, 3.4760595, 1e-4);
  assertClose(tables.states.probability, Array(9).fill(1 / 9), 1e-14);
  assertWithinErrors(tables.states, Array(9).fill(1 / 9));
  assert.deepEqual([testsOf(result), codesOf(result)], [[1, 1, 1], []]);
});

test("a step is one multiplication by T", async () => {
  const { tables } = await run({}, { steps: 1 });
  assertClose(tables.states.probability, [0.5, 0.25, 0, 0.25, 0, 0, 0, 0, 0], 1e-15);
});

test("a start in the middle misses the slowest modes, and says so", async () => {
  const result = await run({ start: 5 });
  assertClose(result.metrics.tau, 1 / Math.log(2), 1e-4);
  assert.deepEqual(codesOf(result), ["tau-differs"]);
});

test("the asymmetric board is as slow as its slower direction", async () => {
  const { metrics } = await run({ dataset: "asymmetric" });
  assertClose([metrics.second_eigenvalue, Math.exp(-1 / metrics.tau)], [0.9, 0.9], 1e-6);
  const stuck = await run({ dataset: "asymmetric", sideways: 0.5 });
  assert.deepEqual([testsOf(stuck), stuck.metrics.exact_tau], [[0, 1, 1], null]);
  assertClose(stuck.tables.states.stationary, shares([1, 1, 1, 0, 0, 0, 0, 0, 0]), 1e-15);
});

test("a king who stays is uniform, and one who draws again goes by his legal moves", async () => {
  const right = await run({ dataset: "king" });
  assertWithinErrors(right.tables.states, Array(64).fill(1 / 64));
  const wrong = await run({ dataset: "king", rejected: "redraw", length: 100_000 });
  const { stationary } = wrong.tables.states;
  assertClose([stationary[0], stationary[1], stationary[9]], [3 / 420, 5 / 420, 8 / 420], 1e-14);
  assertWithinErrors(wrong.tables.states, stationary);
  const { frequency, exact_frequency, frequency_error } = wrong.metrics;
  assert.ok(exact_frequency - frequency > 10 * frequency_error);
  assert.deepEqual(codesOf(wrong), ["wrong-method"]);
});

test("Metropolis settles on Boltzmann's distribution, with either proposal", async () => {
  const energies = [1e6, 1e6 + 2, 1e6 - 1, 1e6 + 0.5];
  const target = shares(energies.map((energy) => Math.exp((1e6 - energy) / 1.5)));
  for (const proposal of ["neighbour", "any"]) {
    const result = await run({ dataset: "metropolis", energies, temperature: 1.5, proposal });
    const { energy, exact_energy, energy_error } = result.metrics;
    assertClose(result.tables.states.probability, target, 1e-12);
    assertClose(exact_energy, sum(target.map((p, a) => p * energies[a])), 1e-8);
    assertClose(energy, exact_energy, 4 * energy_error);
    assert.deepEqual(testsOf(result), [1, 1, 1]);
  }
});

test("a frozen chain keeps its tiny probabilities, and quotes no τ or error", async () => {
  const result = await run({ dataset: "metropolis", energies: [0, 1, 0], temperature: 0.01 });
  const { exact_tau, tau, frequency_error } = result.metrics;
  assertClose(result.tables.states.stationary[1] / Math.exp(-100), 0.5, 1e-12);
  assert.deepEqual([exact_tau, tau, frequency_error], [null, null, null]);
  assert.deepEqual(codesOf(result), ["tau-unresolved", "too-short"]);
});

test("two states have the known error bar, and it covers", async () => {
  // σ² = π₁π₂(1 + λ₂)/(1 − λ₂)
  const error = Math.sqrt(((2 / 9) * 1.7) / 0.3 / 2000);
  const count = 100;
  let squares = 0;
  for (let seed = 1; seed <= count; ++seed) {
    const { metrics } = await typed("0.9,0.2;0.1,0.8", { length: 2000 }, { seed });
    assertClose([metrics.frequency_error, metrics.exact_frequency], [error, 2 / 3], 1e-12);
    squares += ((metrics.frequency - 2 / 3) / error) ** 2;
  }
  assertClose(squares / count, 1, 3.5 * Math.sqrt(2 / count));
});

test("periods, circulation and traps are recognised", async () => {
  const cycle = await typed("0,0,1;1,0,0;0,1,0");
  assert.deepEqual([testsOf(cycle), cycle.metrics.tau], [[1, 3, 0], null]);
  // Round trips of two and of three steps.
  assert.deepEqual(testsOf(await typed("0,1/2,1;1,0,0;0,1/2,0")), [1, 1, 0]);
  assert.deepEqual(testsOf(await run({ rejected: "redraw" })), [1, 2, 1]);

  const ruin = await typed("1,1/2,0,0;0,0,1/2,0;0,1/2,0,0;0,0,1/2,1", { start: 2 });
  assertClose(ruin.tables.states.stationary, [2 / 3, 0, 0, 1 / 3], 1e-15);
  assert.deepEqual(codesOf(ruin), ["reducible", "several-endings"]);
  assert.equal(ruin.metrics.frequency_error, null);
});

test("a matrix means the same by rows, rounded, as counts or in a file", async () => {
  const cases = [
    [await typed("0.9,0.1;0.2,0.8"), ["transposed"]],
    [await typed("0.891,0.2;0.099,0.8"), ["rescaled"]],
    [await typed("9,1;4,16", { rescale: "rows" }), []],
    [await typed("9,4;1,16", { rescale: "columns" }), []],
    [await run({}, { data: await readText("sun,rain\n0.9,0.1\n0.2,0.8\n") }), ["transposed"]],
  ];
  for (const [result, codes] of cases) {
    assertClose(result.tables.states.stationary, [2 / 3, 1 / 3], 1e-14);
    assert.deepEqual(codesOf(result), codes);
  }
});

test("what is no transition matrix is refused, with the place", async () => {
  await assert.rejects(typed("0.5,0.2;0.5,0.3"), /column 2 sums to 0\.5/);
  await assert.rejects(typed("1.5,0;-0.5,1"), /negative.*row 2, column 1/);
  await assert.rejects(typed("1,0,0;0,1,1"), /square/);
  await assert.rejects(typed("1,0;1,0", { rescale: "columns" }), /State 2 leads nowhere/);
});

test("a loaded matrix may number its states", async () => {
  for (const text of ["0,1\n0.9,0.1\n0.5,0.5\n", ",1,2\n1,0.9,0.1\n2,0.5,0.5\n"]) {
    const { tables } = await run({ length: 10 }, { data: await readText(text) });
    assertClose(tables.states.stationary, [5 / 6, 1 / 6], 1e-12);
  }
});

test("in the cold, the error of the energy allows for the start", async () => {
  const params = { dataset: "metropolis", proposal: "any", temperature: 0.05, length: 3000 };
  const { energy, exact_energy, energy_error } = (await run(params)).metrics;
  assertClose(energy, exact_energy, 4 * energy_error);
});

test("named states keep their names, in any order of the rows and as percentages", async () => {
  for (const text of [
    ",sun,rain\nsun,0.9,0.1\nrain,0.5,0.5\n",
    ",sun,rain\nrain,0.5,0.5\nsun,0.9,0.1\n",
    "from,sun,rain\nrain,0.5,0.5\nsun,0.9,0.1\n",
    "sun,rain\n90%,10%\n50%,50%\n",
  ]) {
    const { states } = (await run({}, { data: await readText(text), steps: 0 })).tables;
    assert.deepEqual(states.name, ["sun", "rain"]);
    assertClose(states.stationary, [5 / 6, 1 / 6], 1e-15);
  }
});

test("drawing again is not said to miss a target that it keeps", async () => {
  const { notices, tables } = await run({ side: 2, rejected: "redraw" }, { steps: 0 });
  assertClose(tables.states.stationary, Array(4).fill(1 / 4), 1e-15);
  assert.match(notices[0].message, /keeps the target/);
});
