import assert from "node:assert/strict";
import { test } from "node:test";
import { drawings, engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";

// Decimal answers are scikit-learn's (C = 1/(2λ), alpha = λ) or statsmodels'.

const id = "classification";
const codesOf = (result) => result.notices.map(({ code }) => code);
const table = (header, rows) => readText([header, ...rows].join("\n"));

async function converged(options) {
  const result = await lab.run(id, options);
  assert.equal(result.status, "converged");
  assert.ok(!codesOf(result).includes("separable"));
  return result;
}

async function assertSeparable(options) {
  const result = await lab.run(id, options);
  assert.equal(result.status, "finished");
  assert.ok(codesOf(result).includes("separable"));
}

// One in four is positive at x = 0, and three in four at x = 1: the logits are ∓ln 3.
const twoGroups = [0, 0, 0, 1, 0, 1, 1, 1].map((y, i) => [i < 4 ? 0 : 1, y]);
const ln3 = Math.log(3);

test("every method reaches the reference weights and errors for exam hours", async () => {
  for (const method of ["automatic", "gradient", "newton"]) {
    const { tables, metrics } = await converged({ preset: "exam-hours", params: { method } });
    assert.deepEqual(tables.weights.name, ["intercept", "hours"]);
    assertClose(tables.weights.value, [-4.07771343, 1.50464543], 1e-8);
    assertClose(tables.weights.error, [1.76099, 0.62872], 1e-5);
    assertClose([metrics.accuracy, metrics.rows, metrics.holdout_rows], [0.8, 20, 0], 0);
    assert.equal(metrics.holdout_accuracy, null);
  }
});

test("weights are in the data's units, whatever the scale and offset", async () => {
  for (const [unit, offset] of [
    [1e-40, 0],
    [1e30, 5],
    [1, 1e9],
  ]) {
    const data = await table(
      "x,c",
      twoGroups.map(([x, c]) => [(x + offset) * unit, c]),
    );
    const { tables, metrics } = await converged({ data });
    const [intercept, slope] = tables.weights.value;
    assertClose([intercept / (1 + 2 * offset), slope * unit], [-ln3, 2 * ln3], 1e-12);
    assertClose([metrics.loss, metrics.exact_loss], Array(2).fill(Math.log(4) - 0.75 * ln3), 1e-12);
  }
});

test("a far outlier on its own side changes nothing", async () => {
  const { tables } = await converged({ data: await table("x,c", [...twoGroups, [1e12, 1]]) });
  assertClose(tables.weights.value, [-ln3, 2 * ln3], 1e-10);
});

test("softmax on Iris has the optimum's weights, loss and confusion", async () => {
  for (const loss of ["softmax", "logistic"]) {
    const { tables, metrics } = await converged({ preset: "iris", params: { loss } });
    const expected = [
      11.1276763723, -2.748663194, -1.168898009, 3.2271733481, 0.0835664802, -0.9080340788,
      -14.3548497204, 2.6650967138, 2.0769320878,
    ];
    assertClose(tables.weights.value, expected, 1e-9);
    assertClose([metrics.loss, metrics.weight_norm], [0.203353778231, 4.601018207472], 1e-11);
    assert.deepEqual(tables.confusion.predicted_2, [0, 47, 2]);
    assert.deepEqual(tables.confusion.predicted_3, [0, 3, 48]);
  }
});

test("softmax on two classes splits the logistic weights", async () => {
  const data = await table("x,c", twoGroups);
  const { tables } = await converged({ data, params: { loss: "softmax" } });
  assertClose(tables.weights.value, [ln3 / 2, -ln3, -ln3 / 2, ln3], 1e-12);
});

test("the square loss is ridge regression on ±1", async () => {
  const { tables } = await converged({ preset: "iris", params: { loss: "square", lambda: 3 } });
  const expected = [
    1.4954370987, -0.4707609076, -0.0497367494, -1.0269996979, 0.4467185993, -0.8213747625,
    -1.4684374008, 0.0240423082, 0.8711115119,
  ];
  assertClose(tables.weights.value, expected, 1e-9);
});

test("one class can be set against the rest", async () => {
  const iris = await converged({ params: { dataset: "iris", positive_classes: ["versicolor"] } });
  const { value, error } = iris.tables.weights;
  assertClose(
    value,
    [7.3784865534, -0.245356708, -2.7965680944, 1.3136433132, -2.7783439102],
    1e-9,
  );
  assertClose(error, [2.4992970581, 0.6495614273, 0.7835470225, 0.6837798031, 1.1731202619], 1e-9);

  const { tables, metrics } = await converged({ preset: "even-odd", params: { holdout: 0 } });
  const picked = [0, 1, 6, 43].map((j) => tables.weights.value[j]);
  assertClose(picked, [1.2488105012, 0, -0.2146706138, 0.2356451777], 1e-9);
  assert.equal(metrics.accuracy, 1662 / 1797);
});

test("quasi-Newton steps reach the optimum where the weights are too many for Newton's", async () => {
  // Each of 76 groups holds all 30 classes, and one of them twice: the fit is their frequencies.
  const groups = Array.from({ length: 76 }, (_, group) => group);
  const rows = groups.flatMap((group) =>
    Array.from({ length: 31 }, (_, k) => [
      k < 30 ? k : group % 30,
      ...groups.slice(1).map((j) => Number(j === group)),
    ]),
  );
  const data = await table(["class", ...groups.slice(1).map((j) => `g${j}`)], rows);
  const params = { lambda: 1e-12, method: "newton" };
  assert.match((await lab.run(id, { data, params, steps: 1 })).sentence, /Quasi-Newton/);
  const { tables } = await converged({ data, params });
  assertClose(
    tables.weights.value.slice(0, 3),
    [29 / 30, -1, -1].map((x) => x * Math.LN2),
    1e-8,
  );
  await assert.rejects(lab.run(id, { data }), /Set λ above 0/);
});

test("complete and quasi-complete separation never converge", async () => {
  await assertSeparable({ data: await readText("x,c\n-2,0\n-1,0\n1,1\n2,1") });
  await assertSeparable({ data: await readText("x,c\n-1,0\n0,0\n0,1\n1,1") });
  await assertSeparable({ params: { dataset: "iris", loss: "softmax" } });
  await assertSeparable({ preset: "separable", params: { method: "gradient" } });
  // Three sectors, though no line parts any one class from the other two.
  const sectors = [0, 1, 2].flatMap((c) =>
    [-1, 1].flatMap((side) =>
      [0.1, 9].map((r) => [r * Math.cos(2.1 * c + side), r * Math.sin(2.1 * c + side), c]),
    ),
  );
  await assertSeparable({ data: await table("u,v,class", sectors) });
  await converged({ preset: "separable", params: { lambda: 1e-12 } });
});

test("hulls that touch are separable, and hulls that overlap by a hair are not", async () => {
  const withTip = (x) =>
    table("u,v,c", ["-2,0,0", "0,-1,0", `${x},0.7,0`, "0,1,1", "1,0,1", "2,2,1", "3,0,1"]);
  await assertSeparable({ data: await withTip(0.3) });
  await converged({ data: await withTip(0.3000001) });
});

test("collinear and constant features get the shortest weights, with a notice", async () => {
  const data = await table(
    "a,b,k,c",
    twoGroups.map(([x, c]) => [x, 2 * x, 0.1, c]),
  );
  const result = await converged({ data, params: { label: "c" } });
  assertClose(result.tables.weights.value, [-ln3, 0.4 * ln3, 0.8 * ln3, 0], 1e-12);
  assert.deepEqual(codesOf(result), ["constant-columns", "collinear"]);
  assert.equal(result.tables.weights.error, undefined);
});

test("the perceptron stops only when every row is right", async () => {
  for (const params of [{}, { dataset: "penguins", max_steps: 5000 }]) {
    const { metrics } = await converged({ preset: "perceptron", params });
    assert.deepEqual([metrics.accuracy, metrics.loss], [1, 0]);
  }
  const result = await lab.run(id, { params: { loss: "perceptron", lambda: 1 } });
  assert.equal(result.status, "finished");
  assert.deepEqual(codesOf(result).slice(0, 2), ["classes-overlap", "lambda-unused"]);
});

test("held-out rows are a share of each class, and have no part in training", async () => {
  // Whichever rows are held out, x = 0 is all of one class and x = 1 all of the other.
  const rows = Array.from({ length: 40 }, (_, i) => (i < 8 ? [0, "no"] : [1, "yes"]));
  const params = { loss: "square", lambda: 4.8, holdout: 0.25 };
  const { tables, metrics } = await converged({ data: await table("x,c", rows), params });
  assert.deepEqual([metrics.rows, metrics.holdout_rows, metrics.holdout_accuracy], [30, 10, 1]);
  // Σ(x − mean)² is 4.8 on 6 + 24 rows, so this λ halves the slope of 2.
  assertClose(tables.weights.value, [-0.2, 1], 1e-12);
  assertClose(metrics.holdout_loss, (2 * 0.8 ** 2 + 8 * 0.2 ** 2) / 10, 1e-12);
  assert.deepEqual(
    [tables.confusion.predicted_1, tables.confusion.predicted_2],
    [
      [2, 0],
      [0, 8],
    ],
  );
});

test("the square loss diverges above the rate 2, and not below", async () => {
  const withRate = (rate) => ({
    params: { loss: "square", method: "gradient", learning_rate: rate },
  });
  await converged(withRate(1.9));
  assert.equal((await lab.run(id, withRate(2.1))).status, "diverged");
});

test("points that are dragged and added change the problem while the run goes on", async () => {
  let values = engine.presetValues(id, "separable");
  const run = await start(id, values);
  const perform = (action, args) => {
    values = engine.changedValues(id, values, run.act(action, args));
    assert.equal(run.change(values), false);
    run.advance(Infinity);
    return run.status;
  };
  assert.equal(perform("drag", [0, 1.3, 1]), "converged");
  assert.equal(perform("drag", [0, -1, -1]), "finished");
  assert.equal(perform("add", [1.3, 1]), "converged");
  assert.deepEqual(
    [values.moved, values.added],
    [
      [1, -1, -1],
      [1, 1.3, 1],
    ],
  );
  assert.equal(perform("drag-added", [0, -2, -2]), "finished");
  assert.deepEqual(engine.changedValues(id, values, { features: ["x2"] }).added, []);
});

test("many features are drawn in their principal plane", async () => {
  const [boundary] = drawings(await start(id, engine.presetValues(id, "digits")));
  assert.match(boundary, /PC1 \(15\s%\).*PC2 \(14\s%\)/s);
});

test("data that cannot be classified is refused with the reason", async () => {
  for (const [text, params, reason] of [
    ["x,c\n1,a", { label: "c" }, /1 different value/],
    ["u,v\n0.5,1.5\n2.5,3.5", {}, /No column sorts/],
    ["x,c\n1,a\n1,b", {}, /No feature varies/],
    ["x,c\n1,0\n2,1", { label: "c", features: ["c"] }, /both label and feature/],
    ["x,c\n1,a\n2,b", { positive_classes: ["z"] }, /no class “z”/],
  ]) {
    await assert.rejects(lab.run(id, { data: await readText(text), params }), reason);
  }
});

test("an identifier does not give the class away, and unused text is named", async () => {
  for (const name of ["", "PassengerId", "user_id"]) {
    const sorted = twoGroups.toSorted((a, b) => a[1] - b[1]);
    const rows = sorted.map(([x, c], i) => [i * i, `n${i}`, x, c]);
    const data = await table(`${name},name,acid,label`, rows);
    const result = await converged({ data });
    assertClose(result.tables.weights.value, [-ln3, 2 * ln3], 1e-12);
    for (const code of ["columns-skipped", "text-skipped"])
      assert.ok(codesOf(result).includes(code));
    const network = await lab.run("neural-network", { data, steps: 0 });
    const clusters = await lab.run("k-means", { data, params: { k: 2 } });
    assert.deepEqual([network.params.features, clusters.params.columns], [["acid"], ["acid"]]);
  }
});

test("a random sample has the same share of each class", async () => {
  const params = { dataset: "iris", lambda: 1, sample: 30 };
  const { tables, notices } = await converged({ params });
  const { predicted_1, predicted_2, predicted_3 } = tables.confusion;
  assert.deepEqual(
    predicted_1.map((count, k) => count + predicted_2[k] + predicted_3[k]),
    [10, 10, 10],
  );
  assert.match(notices[0].message, /30 of the 150 rows/);
});
