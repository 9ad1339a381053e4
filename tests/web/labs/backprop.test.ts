import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, outcome, start } from "../../support/engine.ts";
import { assertClose, lab } from "../../support/lab.ts";

const id = "backprop";
const codesOf = (result) => result.notices.map(({ code }) => code);
const at = (formula, point, more = {}) => lab.run(id, { params: { formula, point, ...more } });

test("a variable that is used twice sums its shares", async () => {
  const { metrics, tables, status, step } = await lab.run(id);
  assert.deepEqual([status, step, metrics.value], ["finished", 7, 6]);
  assert.deepEqual(tables.gradient.derivative, [2, 5, 0]);
  assertClose(tables.gradient.finite_difference, [2, 5, 0], 1e-9);
  assertClose(metrics.gradient_norm, Math.sqrt(29), 1e-14);
  assert.deepEqual([metrics.sweep_cost, metrics.difference_cost], [6, 18]);
  assert.deepEqual(tables.chain_rule, {
    from: ["v₃", "v₃", "v₂", "v₂", "v₁", "v₁"],
    to: ["v₁", "v₂", "y", "z", "x", "y"],
    upstream: [1, 1, 3, 3, 2, 2],
    local: [2, 3, 1, 0, 1, 1],
    downstream: [2, 3, 3, 0, 2, 2],
  });
});

test("each step works on one node, and shows nothing before its time", async () => {
  const after = (steps) => lab.run(id, { steps });
  assert.deepEqual((await after(2)).tables.nodes.value, [3, 2, null]);
  assert.deepEqual((await after(3)).tables.nodes.derivative, [null, null, 1]);
  const { tables, sentence } = await after(5);
  assert.deepEqual(tables.gradient.derivative, [null, null, 0]);
  assert.match(sentence, /3 × 1 = 3 to y; 3 × 0 = 0 to z/);
});

test("the chain has the reference value and derivative", async () => {
  const { metrics, tables } = await lab.run(id, { preset: "chain" });
  assertClose([metrics.value, ...tables.gradient.derivative], [0.44858053, 0.20949953], 1e-8);
});

test("the network has the reference outputs and δ, and trains to its targets", async () => {
  const { metrics, tables, status } = await lab.run(id, { preset: "network" });
  const { name, value, derivative, trained } = tables.nodes;
  const outputs = ["σ", "tanh"].map((symbol) => name.findIndex((text) => text.includes(symbol)));
  assertClose(
    outputs.map((k) => value[k]),
    [0.13238887, -0.95449211],
    1e-8,
  );
  assertClose(metrics.value, 0.26550373, 1e-8);
  // The sums that enter the four neurons.
  const sums = name.flatMap((text, k) => (/v\S+ \+ v/.test(text) ? [derivative[k]] : []));
  assertClose(
    [...tables.gradient.derivative.slice(0, 2), ...sums.slice(0, 4)],
    [0.04376671, 0.04376671, 0.0279362, -0.02048654, -0.03383964, -0.05928101],
    1e-8,
  );
  assert.equal(status, "converged");
  assertClose(
    outputs.map((k) => trained[k]),
    [0.427, -0.288],
    1e-7,
  );
  assert.deepEqual(tables.gradient.trained.slice(0, 2), [1.5, 2.5]);
  assert.ok(metrics.trained_value < 1e-14);
});

test("gradients match closed forms", async () => {
  const [x, y] = [0.7, 1.9];
  for (const [formula, expected] of [
    ["x^y", [y * x ** (y - 1), x ** y * Math.log(x)]],
    ["x*x*x/y - 2pi", [(3 * x * x) / y, -(x ** 3) / y ** 2]],
    [
      "sin(x*y) + exp(-sin(x*y))",
      [y, x].map((a) => a * Math.cos(x * y) * (1 - Math.exp(-Math.sin(x * y)))),
    ],
    ["if(x > y, sqrt(x - y), ln(y - x))", [-1 / (y - x), 1 / (y - x)]],
    ["min(x, y, 1) + atan2(y, x)", [1 - y / (x * x + y * y), x / (x * x + y * y)]],
    ["f(x, y) = y", [0, 1]],
  ]) {
    const result = await at(formula, [x, y]);
    assertClose(result.tables.gradient.derivative, expected, 1e-14);
    assert.deepEqual(codesOf(result), [], formula);
  }
});

test("the check of a cube is wrong by h²/3", async () => {
  const { metrics } = await at("x^3", [2], { difference_step: 0.01 });
  assertClose(metrics.check_error, 1e-4 / 3, 1e-12);
});

test("corners, infinite slopes and undefined values are named", async () => {
  const kink = await lab.run(id, { preset: "kink" });
  assert.deepEqual(codesOf(kink), ["kink"]);
  assertClose(kink.tables.gradient.finite_difference, [2, 3.5, 1.5], 1e-4);
  const steep = await at("sqrt(x)*sqrt(x) + y", [0, 1], { train: true });
  assert.deepEqual(
    [codesOf(steep), steep.tables.gradient.derivative],
    [["no-derivative"], [null, 1]],
  );
  const outside = await at("1 + ln(x)", [-1]);
  assert.deepEqual([codesOf(outside), outside.metrics.value], [["outside-domain"], null]);
  assert.match(outside.sentence, /logarithm of a negative number/);
  assert.deepEqual(codesOf(await at("1e20 + x", [1])), ["check-failed"]);
  await assert.rejects(at("x + y", [1]), /2 variables: x and y/);
});

test("training is called converged only at a minimum", async () => {
  const train = (formula, point, rate) => at(formula, point, { train: true, learning_rate: rate });
  const bowl = await train("(x - 3)^2 + 2(y + 1)^2", [0, 0], 0.1);
  assert.equal(bowl.status, "converged");
  assertClose(bowl.tables.gradient.trained, [3, -1], 1e-7);
  assert.equal((await train("x^2", [1], 1.1)).status, "diverged");
  for (const [formula, point] of [
    ["x^2 - y^2", [1, 0]],
    ["exp(x)", [30]],
    ["x^2 + 1e-12*y^2", [1, 1]],
  ]) {
    assert.equal((await train(formula, point, 0.1)).status, "finished", formula);
  }
});

test("training with a changed rate is the same after going back", async () => {
  const values = engine.presetValues(id, "network");
  const run = await start(id, values);
  run.advance(50);
  run.change({ ...values, learning_rate: 0.01 });
  run.advance(20);
  const expected = outcome(run);
  run.rewind(30);
  run.advance(70 - run.step);
  assert.deepEqual(outcome(run), expected);
});

test("a ledge without curvature is no minimum, and a valley floor is one", async () => {
  for (const [formula, point, status] of [
    ["x^2 + y^3", [1, 0], "finished"],
    ["(x - y)^2 - (x + y)^4", [1, -1], "finished"],
    ["x^2 + y^4", [1, 0], "converged"],
    ["(x*y - 1)^2", [2, 1], "converged"],
  ]) {
    assert.equal((await at(formula, point, { train: true })).status, status, formula);
  }
});

test("relu passes its derivative on above 0, and nothing at or below it", async () => {
  for (const [x, value, derivatives, codes] of [
    [2, 6, [3, 2], []],
    [-2, 0, [0, 0], []],
    [0, 0, [0, 0], ["kink"]],
  ]) {
    const result = await at("ReLU(w*x)", [x, 3]);
    assertClose(
      [result.metrics.value, ...result.tables.gradient.derivative],
      [value, ...derivatives],
      0,
    );
    assert.deepEqual(codesOf(result), codes);
  }
  await assert.rejects(at("relu(x, y)", [1, 2]), /takes 1 argument, not 2/);
  await assert.rejects(at("relu x", [1]), /needs brackets/);
});

test("the four weights around a dead ReLU never move", async () => {
  const point = [1.5, 2.5, -0.1, -0.1, -2, -2, -0.3, 0.22, -0.3, 0.22];
  const { name, trained } = (await lab.run(id, { preset: "network", params: { point } })).tables
    .gradient;
  const unmoved = name.filter((_, j) => trained[j] === point[j]);
  assert.deepEqual(unmoved, ["x1", "x2", "w13", "w23", "w35", "w36"]);
});
