import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab } from "../../support/lab.ts";

const run = (preset, params = {}) => lab.run("counting", { preset, params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const exact = ({ tables: { counts } }, key) => counts.value[counts.key.indexOf(key)];
const factorial = (n) => (n === 0 ? 1n : BigInt(n) * factorial(n - 1));
const choose = (n, k) => factorial(n) / factorial(k) / factorial(n - k);

test("permutations and combinations keep every digit", async () => {
  const cards = await run("cards");
  assert.deepEqual(
    ["combinations", "permutations", "orders", "sequences"].map((key) => cards.metrics[key]),
    [2598960, 311875200, 120, 52 ** 5],
  );
  assert.equal(
    exact(cards, "factorial"),
    "80658175170943878571660636856403766975289505440883277824000000000000",
  );
  for (const [n, k] of [
    [0, 0],
    [7, 0],
    [7, 7],
    [56, 28],
    [57, 28],
    [1000, 500],
  ]) {
    const result = await run("cards", { n, k });
    assert.equal(exact(result, "combinations"), String(choose(n, k)));
    assert.equal(exact(result, "permutations"), String(factorial(n) / factorial(n - k)));
  }
  const none = await run("cards", { n: 3, k: 4 });
  assert.deepEqual([none.metrics.permutations, none.metrics.combinations], [0, 0]);
});

test("a count past 2^53 is withheld as a number, and the notice says where it is", async () => {
  assert.equal((await run("cards", { n: 56, k: 28 })).metrics.combinations, 7648690600760440);
  const beyond = await run("cards", { n: 57, k: 28 });
  assert.ok(!Number.isFinite(beyond.metrics.combinations));
  assert.deepEqual(codes(beyond), ["long-counts"]);
});

test("the listed selections are all different, and as many as the count", async () => {
  for (const [ordered, count] of [
    [true, 360],
    [false, 15],
  ]) {
    const { selection } = (await run("selections", { n: 6, k: 4, ordered })).tables.selections;
    assert.deepEqual([selection.length, new Set(selection).size], [count, count]);
    assert.equal(selection.at(-1), ordered ? "(6, 5, 4, 3)" : "{3, 4, 5, 6}");
  }
});

test("Pascal's additions give the binomial coefficients", async () => {
  const { metrics: m } = await run("pascal");
  assert.deepEqual([m.entry, m.exact_entry, m.row_sum, m.exact_row_sum], [35, 35, 128, 128]);
  const last = await run("pascal", { row: 256, entry: 100 });
  assert.deepEqual(
    last.tables.row.entry,
    last.tables.row.k.map((k) => String(choose(256, k))),
  );
  assert.equal(exact(last, "row_sum"), String(2n ** 256n));
});

test("the binomial theorem is exact, for decimals too, where floating point is not", async () => {
  const whole = await run("binomial", { degree: 60, a: 7, x: -10 });
  assert.equal(exact(whole, "sum"), String(3n ** 60n));
  assert.deepEqual(
    whole.tables.terms.term,
    whole.tables.terms.k.map((k) =>
      String(choose(60, k) * 7n ** BigInt(60 - k) * (-10n) ** BigInt(k)),
    ),
  );
  const cancelled = await run("cancellation");
  assert.equal(exact(cancelled, "sum"), `0.${"0".repeat(29)}1`);
  assert.deepEqual([cancelled.metrics.sum, cancelled.metrics.exact_sum], [1e-30, 1e-30]);
  assert.deepEqual(codes(cancelled), ["cancellation"]);
  const benign = await run("cancellation", { x: 1.1 });
  assertClose(benign.metrics.floating_sum / benign.metrics.sum, 1, 1e-14);
  assert.equal(exact(await run("binomial", { degree: 3, a: 0.05, x: -0.25 }), "sum"), "-0.008");
  assert.equal((await run("binomial", { degree: 0, a: 0, x: 0 })).metrics.sum, 1);
  assert.deepEqual(codes(await run("binomial", { degree: 100, a: 1e-5, x: 0 })), ["too-small"]);
  await assert.rejects(run("binomial", { x: 1e-150 }), /24 decimal places/);
});

test("Stirling's formula has the errors of its series", async () => {
  const { metrics: ten } = await run("stirling", { up_to: 10 });
  const formula = Math.sqrt(20 * Math.PI) * (10 / Math.E) ** 10;
  assert.equal(ten.factorial, 3628800);
  assertClose([ten.ratio, ten.log10_formula], [3628800 / formula, Math.log10(formula)], 1e-14);
  const last = await run("stirling", { up_to: 1000 });
  const tail = 1 / 288e6 - 139 / 51840e9 - 571 / 2488320e12;
  assertClose(last.metrics.excess, 1 / 12e3 + tail, 1e-15);
  assertClose(last.metrics.corrected_excess, tail / (1 + last.metrics.predicted_excess), 1e-15);
  assertClose(last.metrics.log10_factorial, 2567.604644222133, 1e-11);
  assert.equal(exact(last, "factorial"), String(factorial(1000)));
});

test("(1 + x/n)^n keeps its digits where the formula as written does not", async () => {
  for (const [rate, periods, value] of [
    [1, 2, 2.25],
    [1, 100, 2.704813829421526],
    [-5, 2, 2.25],
    [-3, 3, 0],
    [-9, 3, -8],
  ]) {
    const { metrics: m } = await run("exponential", { rate, periods });
    assertClose([m.value, m.gap], [value, value - Math.exp(rate)], 1e-14);
  }
  const far = await run("rounding");
  assertClose([far.metrics.value, far.metrics.exact_value], [Math.E, Math.E], 3e-15);
  assertClose(
    [far.metrics.gap, far.metrics.predicted_gap],
    [-Math.E / 2e15, -Math.E / 2e15],
    1e-28,
  );
  assertClose(far.metrics.as_written, 3.035035206549262, 1e-14);
  assert.deepEqual(codes(far), ["rounding"]);
});

test("complex products and quotients", async () => {
  const { metrics: m } = await run("complex-product", { z: [1, 2], w: [-3, 4] });
  assert.deepEqual([m.real, m.imaginary], [-11, -2]);
  const angle = (Math.atan2(-2, -11) * 180) / Math.PI;
  assertClose(
    [m.length, m.exact_length, m.angle, m.exact_angle],
    [125 ** 0.5, 125 ** 0.5, angle, angle],
    1e-12,
  );
  const divide = (z, w) => run("complex-product", { z, w, operation: "quotient" });
  const { metrics: back } = await divide([-11, -2], [-3, 4]);
  assert.deepEqual([back.real, back.imaginary], [1, 2]);
  const { metrics: opposite } = await divide([0.1, 0.3], [-0.7, -2.1]);
  assertClose([opposite.imaginary, opposite.angle, opposite.exact_angle], [0, 180, 180], 1e-12);
  const byZero = await divide([1, 1], [0, 0]);
  assert.ok(!Object.values(byZero.metrics).some(Number.isFinite));
  assert.deepEqual(codes(byZero), ["division-by-zero"]);
});

test("the powers of a root of unity come back to 1, and add up to 0", async () => {
  for (const [d, root, order] of [
    [12, 5, 12],
    [12, 8, 3],
    [1, 0, 1],
    [200, 199, 200],
  ]) {
    const { metrics: m, tables } = await run("roots", { d, root });
    assert.deepEqual([m.order, m.exact_order, m.sum_length], [order, order, d === 1 ? 1 : 0]);
    const angles = tables.roots.k.map((k) => (2 * Math.PI * k) / d);
    assertClose(tables.roots.real, angles.map(Math.cos), 2e-15);
    assertClose(
      [m.imaginary, m.ring_eigenvalue],
      [Math.sin(angles[root]), 2 - 2 * Math.cos(angles[root])],
      4e-15,
    );
  }
  assert.deepEqual((await run("roots", { d: 4 })).tables.roots.imaginary, [0, 1, 0, -1]);
});

test("a finished picture follows a click at once", async () => {
  const values = engine.presetValues("counting", "pascal");
  const triangle = await start("counting", values);
  triangle.advance(Infinity);
  const changes = triangle.act("choose", [-3.1, -8.6]);
  triangle.change(engine.changedValues("counting", values, { ...changes, rows: 40 }));
  assert.equal(triangle.status, "finished");
  assert.match(triangle.report().sentence, /^C\(10, 2\) is 45, the sum of 9 and 36/);
});

test("the triangle says why it has more rows than were asked for", async () => {
  assert.deepEqual(codes(await run("pascal", { rows: 5, row: 7 })), ["rows-extended"]);
  assert.deepEqual(codes(await run("pascal", { rows: 5, row: 5 })), []);
});

test("the table of Stirling's formula starts from log 1! = 0", async () => {
  const { ratios } = (await run("stirling", { up_to: 3 })).tables;
  assert.equal(ratios.log10_factorial[0], 0);
  assertClose(ratios.log10_factorial[2], Math.log10(6), 1e-15);
});
