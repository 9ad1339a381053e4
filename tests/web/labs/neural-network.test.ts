import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";

const id = "neural-network";
const run = (options) => lab.run(id, options);
const codes = ({ notices }) => notices.map(({ code }) => code);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const csv = (header, rows) => readText([header, ...rows.map((row) => row.join())].join("\n"));
const count = (length, make) => Array.from({ length }, (_, index) => make(index));
/** Evenly spread over (−½, ½), and unrelated for different primes. */
const scatter = (index, prime) => (((index + 1) * Math.sqrt(prime)) % 1) - 0.5;

const activations = {
  identity: (z) => z,
  relu: (z) => Math.max(z, 0),
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
  tanh: Math.tanh,
};

/** The values of every layer, from the exported weights alone. */
function forward({ tables, params }, inputs) {
  const { layer, unit, input, value } = tables.weights;
  const layers = [inputs];
  for (let depth = 1; depth <= layer.at(-1); depth++) {
    const sums = [];
    value.forEach((weight, i) => {
      if (layer[i] !== depth) return;
      const factor = input[i] === 0 ? 1 : layers.at(-1)[input[i] - 1];
      sums[unit[i] - 1] = (sums[unit[i] - 1] ?? 0) + weight * factor;
    });
    layers.push(depth < layer.at(-1) ? sums.map(activations[params.activation]) : sums);
  }
  return layers;
}

function rowsOf({ tables: { predictions } }, rows, part) {
  return predictions.row.filter((_, i) => predictions.part[i] === part).map((row) => rows[row - 1]);
}

describe("without hidden layers", () => {
  const exact = { layers: [], holdout: 0, early_stopping: false, batch_size: 1000, epochs: 20000 };
  const rows = count(50, (i) => [1e6 + 10 * scatter(i, 2), 7 * scatter(i, 2) + scatter(i, 3)]);
  const [x, y] = [0, 1].map((j) => rows.map((row) => row[j]));
  const covariance = (a, b) => mean(a.map((_, i) => (a[i] - mean(a)) * (b[i] - mean(b))));
  const deviation = (a) => Math.sqrt((covariance(a, a) * 50) / 49);
  const slope = covariance(x, y) / covariance(x, x);

  for (const optimizer of ["sgd", "momentum", "adam"]) {
    test(`${optimizer} finds the least-squares, ridge and lasso lines`, async () => {
      const data = await csv("x,y", rows);
      // In standard units the mean of x² is 49/50.
      const lines = [
        [{}, slope],
        [{ lambda_2: 0.5 }, (slope * 0.98) / (0.98 + 0.5)],
        [{ lambda_1: 0.5 }, slope - (0.25 / 0.98) * (deviation(y) / deviation(x))],
        [{ lambda_1: 3 }, 0],
      ];
      for (const [penalty, expected] of lines) {
        const params = { ...exact, optimizer, learning_rate: 0.02, ...penalty };
        const result = await run({ data, params });
        assert.equal(result.status, "converged");
        assertClose(result.tables.weights.value[1], expected, expected === 0 ? 0 : 1e-5);
        assertClose(forward(result, [mean(x)])[1], mean(y), 1e-4);
      }
    });
  }

  test("two classes give logistic regression", async () => {
    const hours = [2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 22];
    const passed = [0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1];
    const data = await csv(
      "hours,passed",
      hours.map((quarters, i) => [quarters / 4, passed[i]]),
    );
    const result = await run({ data, params: { ...exact, optimizer: "sgd", learning_rate: 0.5 } });
    assert.equal(result.status, "converged");
    const [failBias, failWeight, passBias, passWeight] = result.tables.weights.value;
    // scikit-learn gives these, and a log-likelihood of −8.029878.
    assertClose([passBias - failBias, passWeight - failWeight], [-4.077713, 1.504645], 5e-4);
    assertClose(result.metrics.train_loss, 8.029878 / 20, 1e-6);
    assertClose(result.metrics.guess_loss, Math.LN2, 1e-12);
  });

  test("classes that can be told apart never converge", async () => {
    const data = await csv("x,label", [
      [0, "a"],
      [1, "b"],
    ]);
    const params = { ...exact, epochs: 3000, learning_rate: 1 };
    assert.equal((await run({ data, params })).status, "finished");
  });

  test("descent diverges just above the rate 2/L = 1, and says why", async () => {
    const data = await csv("x,y", rows);
    const params = { ...exact, optimizer: "sgd" };
    assert.equal(
      (await run({ data, params: { ...params, learning_rate: 0.98 } })).status,
      "converged",
    );
    const result = await run({ data, params: { ...params, learning_rate: 1.05 } });
    assert.equal(result.status, "diverged");
    assert.match(result.sentence, /1\.05 a step overshoots/);
    assert.deepEqual([result.metrics.train_loss, result.tables], [null, {}]);
  });
});

describe("the exported weights give the reported numbers", () => {
  const inputs = count(300, (i) => [5e8 + scatter(i, 2), 1e-9 * scatter(i, 3), scatter(i, 5), 4]);
  const height = ([a, b, c]) => (a - 5e8) ** 2 + 1e9 * b * c;

  for (const activation of Object.keys(activations)) {
    test(`for classes, with ${activation}`, async () => {
      const rows = inputs.map((row) => [...row, (height(row) > 0.03) + (height(row) > 0.13)]);
      const params = { activation, layers: [7, 5], epochs: 30, learning_rate: 0.05 };
      const result = await run({ data: await csv("a,b,c,d,label", rows), params });
      const { metrics, tables } = result;
      for (const [part, key] of Object.entries({ training: "train", "held-out": "holdout" })) {
        const some = rowsOf(result, rows, part);
        const scores = some.map((row) => forward(result, row).at(-1));
        const losses = scores.map((z, i) => Math.log(3 * mean(z.map(Math.exp))) - z[some[i][4]]);
        const answers = scores.map((z) => z.indexOf(Math.max(...z)));
        assert.equal(some.length, metrics[`${key}_rows`]);
        assertClose(metrics[`${key}_loss`], mean(losses), 1e-5);
        assertClose(
          metrics[`${key}_accuracy`],
          mean(some.map((row, i) => row[4] === answers[i])),
          0,
        );
        if (key === "train") continue;
        const zerosAsOnes = some.filter((row, i) => row[4] === 0 && answers[i] === 1);
        assert.equal(tables.confusion.predicted_2[0], zerosAsOnes.length);
      }
      assert.deepEqual([metrics.holdout_rows, metrics.validation_rows], [60, 36]);
      assert.ok(codes(result).includes("constant-columns"));
    });
  }

  test("for a number, which the defaults learn well", async () => {
    const rows = inputs.map((row) => [...row, 1e4 + 50 * height(row)]);
    const result = await run({ data: await csv("a,b,c,d,price", rows) });
    const { metrics, params } = result;
    const some = rowsOf(result, rows, "held-out");
    const error = mean(some.map((row) => (forward(result, row).at(-1)[0] - row[4]) ** 2));
    const centre = mean(some.map((row) => row[4]));
    const variance = mean(some.map((row) => (row[4] - centre) ** 2));
    assert.equal(params.label, "price");
    assertClose([metrics.holdout_loss / error, metrics.holdout_rmse ** 2 / error], [1, 1], 1e-3);
    assertClose(metrics.holdout_r_squared, 1 - error / variance, 1e-5);
    assert.ok(metrics.holdout_r_squared > 0.99);
  });

  test("for dead units", async () => {
    const rows = count(200, (i) => [scatter(i, 2), scatter(i, 3), scatter(i, 5) > 0 ? "a" : "b"]);
    const params = { layers: [12, 12], learning_rate: 0.3, epochs: 20, early_stopping: false };
    const result = await run({ data: await csv("u,v,kind", rows), params });
    const hidden = rowsOf(result, rows, "training").map((row) =>
      forward(result, row).slice(1, -1).flat(),
    );
    const dead = count(24, (unit) => hidden.every((values) => values[unit] === 0));
    assert.equal(result.metrics.dead_units, dead.filter(Boolean).length);
    assert.ok(codes(result).includes("dead-units"));
  });
});

describe("training", () => {
  test("held-out rows have no effect on the weights, with early stopping too", async () => {
    const weightsWith = async (shift) => {
      const rows = count(100, (i) =>
        [scatter(i, 2), scatter(i, 3)].map((v) => v + (i >= 80) * shift),
      );
      const params = { holdout_last: 20, layers: [6], patience: 50 };
      return (await run({ data: await csv("x,y", rows), params })).tables.weights;
    };
    assert.deepEqual(await weightsWith(0), await weightsWith(5));
  });

  test("early stopping keeps the best epoch, and can go on from the last", async () => {
    const options = { preset: "overfitting", params: { early_stopping: true, patience: 200 } };
    const live = await lab.start(id, options);
    const losses = [];
    while (live.step() > 0 && live.status === "running") {
      losses.push(live.result().metrics.validation_loss);
    }
    const { metrics, sentence } = live.result();
    assert.match(sentence, /^Stopped early/);
    assert.equal(metrics.validation_loss, Math.min(...losses));
    assert.equal(metrics.best_epoch, losses.indexOf(metrics.validation_loss) + 1);
    // 85 training rows make four batches of up to 25.
    assert.equal(metrics.epoch, metrics.best_epoch + 200 / 4);

    await live.set({ patience: 1500 });
    live.step(Infinity);
    const straight = await run({ ...options, params: { ...options.params, patience: 1500 } });
    assert.deepEqual(live.result().metrics, straight.metrics);
    live.dispose();
  });

  test("on new rows a good network comes down to the noise", async () => {
    const params = { points: 5000, holdout: 0.6, noise: 0.2, epochs: 40 };
    const { metrics: classes } = await run({ params: { ...params, dataset: "clusters" } });
    const entropy = -0.2 * Math.log(0.2) - 0.8 * Math.log(0.8);
    assertClose(classes.noise_loss, entropy, 1e-12);
    assertClose(classes.holdout_accuracy, 0.8, 4 * Math.sqrt((0.2 * 0.8) / 3000));
    assertClose(classes.holdout_loss, entropy, (4 * 0.4 * Math.log(4)) / Math.sqrt(3000));
    const gentle = { dataset: "slope", learning_rate: 0.002 };
    const { metrics: numbers } = await run({ params: { ...params, ...gentle } });
    assertClose(numbers.noise_loss, 0.04, 1e-12);
    assertClose(numbers.holdout_loss, 0.04, 4 * 0.04 * Math.sqrt(2 / 3000));
  });

  test("the presets show what they promise", async () => {
    const notices = {
      "no-bend": "not-learning",
      overfitting: "overfitting",
      "dead-units": "dead-units",
    };
    for (const [preset, code] of Object.entries(notices)) {
      assert.ok(codes(await run({ preset })).includes(code), preset);
    }
    assert.equal((await run({ preset: "divergence" })).status, "diverged");
    for (const options of [
      { preset: "circle" },
      { preset: "spirals" },
      { preset: "pinwheel" },
      { preset: "no-bend", params: { inputs: ["product"] } },
    ]) {
      assert.ok((await run(options)).metrics.holdout_accuracy > 0.94, options.preset);
    }
    assert.ok(codes(await run({ params: { learning_rate: 10 } })).includes("rate-too-high"));
  });

  test("columns that repeat each other do no harm", async () => {
    const rows = count(200, (i) => scatter(i, 2)).map((x) => [x, 2 * x, 1, 1e100 * x * x]);
    const { metrics } = await run({ data: await csv("a,b,c,y", rows), params: { epochs: 150 } });
    assert.ok(metrics.holdout_r_squared > 0.99);
  });

  test("data that it cannot learn from is refused with the reason", async () => {
    const refusals = [
      ["x,y\n1,2", {}, /two complete rows/],
      ["x,y\n1,2.5\n1,3\n1,4", { holdout: 0 }, /No feature varies/],
      ["x,y\n1,2\n2,2\n3,2", {}, /1 different value/],
      ["x,y\n1,2\n2,2\n3,2", { task: "regression" }, /same in every training row/],
      ["x,y\n1,a\n2,b\n3,a", { label: "y", task: "regression" }, /holds text/],
      ["x,y\n1,2\n2,3\n3,5", { label: "y", features: ["y"] }, /predict itself/],
      ["x,y\n1,2\n2,3\n3,5", { holdout_last: 2 }, /Hold out fewer/],
      ["x,y\n1,2\n2,3\n3,5", { layers: [2.5] }, /whole number of units/],
      ["x,y\n1,2\n2,3\n3,5", { layers: [512, 512, 512] }, /limit is 500,000/],
    ];
    for (const [text, params, message] of refusals) {
      await assert.rejects(run({ data: await readText(text), params }), message);
    }
  });
});

describe("weights set by hand", () => {
  test("two ReLUs built by hand give |x − 3| in the data's units", async () => {
    const data = await csv(
      "x,y",
      count(41, (i) => [i / 4, Math.abs(i / 4 - 3)]),
    );
    // biome-ignore format: one unit to a line
    const set_weights = [
      1, 1, 0, -3, 1, 1, 1, 1,
      1, 2, 1, -1, 1, 2, 0, 3,
      2, 1, 0, 0, 2, 1, 1, 1, 2, 1, 2, 1,
    ];
    const { tables, metrics } = await run({ data, params: { layers: [2], set_weights }, steps: 0 });
    assertClose(tables.weights.value, [-3, 1, 3, -1, 0, 1, 1], 1e-5);
    assertClose(metrics.holdout_rmse, 0, 1e-5);
  });

  test("a change in mid-run touches one weight, and taking it back starts afresh", async () => {
    const live = await lab.start(id, { params: { epochs: 5 } });
    const weights = () => live.result().tables.weights.value;
    const random = weights();
    live.step(Infinity);
    const trained = weights();
    await live.set({ set_weights: [1, 2, 1, 0.25] });
    assertClose(weights(), trained.with(4, 0.25), 1e-6);
    assert.deepEqual([live.status, live.result().metrics.epoch], ["running", 0]);
    live.step();
    await live.set({ set_weights: [] });
    assert.deepEqual(weights(), random);
    live.dispose();
  });

  test("a line is pressed and slid to zero, and another shape forgets it", async () => {
    const live = await start(id, { ...engine.presetValues(id), layers: [1] });
    const act = (name, at) => live.change({ ...live.values, ...live.act(name, at) });
    act("tap-network", [8.5, 3.65]);
    act("slide-weight", [6, 9]);
    assert.deepEqual(live.values.set_weights, [2, 2, 1, 0]);
    assert.deepEqual(engine.changedValues(id, live.values, { layers: [2] }).set_weights, []);
  });

  test("weights that the network cannot take are refused", async () => {
    await assert.rejects(run({ params: { set_weights: [1, 2, 3] } }), /four numbers/);
    await assert.rejects(run({ params: { set_weights: [1, 6, 1, 0] } }), /no weight in layer 1/);
    await assert.rejects(run({ params: { set_weights: [1, 1, 1, 1e60] } }), /out of scale/);
  });
});

describe("in the figures", () => {
  test("the diagram's buttons change the layers", async () => {
    const live = await start(id, engine.presetValues(id));
    const changes = [];
    for (let x = 0; x < 12; x += 0.2) {
      for (const y of [9.1, 9.75]) changes.push(live.act("tap-network", [x, y]).layers?.join(" "));
    }
    assert.deepEqual(
      new Set(changes),
      new Set([undefined, "4 3", "6 3", "5 2", "5 4", "5", "5 3 3"]),
    );
  });

  test("drawn digits are read, wherever and however large they are drawn", async () => {
    const ring = count(17, (i) => [5 + 3 * Math.sin(i * 0.393), 5 + 5 * Math.cos(i * 0.393)]);
    // biome-ignore format: one digit to a line
    const paths = {
      0: ring.flat(),
      2: [2, 8, 3, 10, 5, 10, 6, 8, 5, 5, 2, 1, 2, 0, 8, 0],
      3: [2, 9, 4, 10, 6, 9, 6, 7, 4, 5.5, 7, 4, 7, 1, 4, 0, 2, 1],
      5: [8, 10, 3, 10, 2, 6, 5, 6, 7, 4, 6, 1, 4, 0, 2, 1],
      6: [6, 10, 3, 7, 2, 3, 4, 0, 7, 1, 8, 3, 6, 4.5, 3, 3],
      7: [2, 10, 8, 10, 4, 0],
    };
    const values = engine.presetValues(id, "digits");
    const live = await start(id, values);
    live.advance(Infinity);
    const act = (name, at) => live.change({ ...live.values, ...live.act(name, at) });
    for (const [digit, path] of Object.entries(paths)) {
      for (const place of [(at) => 5 + 9 * at, (at) => 55 + 4 * at]) {
        for (let i = 0; i + 3 < path.length; i += 2) act("draw", path.slice(i, i + 4).map(place));
        const [, { values: p }] = live.tables(10).find(({ key }) => key === "drawing").columns;
        assert.equal(p.indexOf(Math.max(...p)), Number(digit));
        act("tap-pad", [140, 7]);
        assert.deepEqual(live.values.drawing, []);
      }
    }
  });
});
