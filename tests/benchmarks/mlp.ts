import assert from "node:assert/strict";
import { layers, sequential } from "@tensorflow/tfjs-layers";
import { assertClose, lab } from "../support/lab.ts";
import { readMnist } from "../support/mnist.ts";
import { tf } from "../support/tensorflow.ts";
import { bestSeconds } from "../support/timing.ts";

const rows = 10000;
const batch = 64;
const rate = 0.1;
const rounds = 5;
const target = 8;

const params = {
  layers: [128],
  activation: "relu",
  optimizer: "sgd",
  learning_rate: rate,
  batch_size: batch,
  holdout: 0,
  early_stopping: false,
};

/** All the rows, and the batches ready cut: the backend is slow to slice. */
function tensorsOf({ rows, columns }) {
  const pixel = (_, index) => columns[index % 784].values[Math.floor(index / 784)] / 255;
  const pixels = Float32Array.from({ length: 784 * rows }, pixel);
  const between = (first, end) => ({
    x: tf.tensor2d(pixels.subarray(784 * first, 784 * end), [end - first, 784]),
    y: tf.cast(tf.oneHot(Int32Array.from(columns[784].values.slice(first, end)), 10), "float32"),
  });
  const batches = Array.from({ length: Math.ceil(rows / batch) }, (_, index) =>
    between(index * batch, Math.min((index + 1) * batch, rows)),
  );
  return { ...between(0, rows), batches };
}

/** W₁, b₁, W₂ and b₂ from the lab's table, whose first layer takes pixels from 0 to 255. */
function weightsOf(run) {
  const { value } = run.result().tables.weights;
  const layer = (values, units, scale) => {
    const byInput = tf.transpose(tf.tensor2d(values, [units, values.length / units]));
    return [tf.mul(tf.slice(byInput, [1, 0]), scale), tf.tensor1d(byInput.arraySync()[0])];
  };
  return [...layer(value.slice(0, 785 * 128), 128, 255), ...layer(value.slice(785 * 128), 10, 1)];
}

function forward([w1, b1, w2, b2], x) {
  const hidden = tf.fused.matMul({ a: x, b: w1, bias: b1, activation: "relu" });
  return [hidden, tf.fused.matMul({ a: hidden, b: w2, bias: b2 })];
}

/** Backpropagation by hand. The backend has a fast product only for factors it need not turn. */
function descend(weights, x, y) {
  const [hidden, z] = forward(weights, x);
  const outer = tf.mul(tf.sub(tf.softmax(z), y), rate / x.shape[0]);
  const inner = tf.mul(tf.matMul(outer, tf.transpose(weights[2])), tf.step(hidden));
  const steps = [
    tf.matMul(tf.transpose(x), inner),
    tf.sum(inner, 0),
    tf.matMul(tf.transpose(hidden), outer),
    tf.sum(outer, 0),
  ];
  return weights.map((weight, index) => tf.sub(weight, steps[index]));
}

function epochByHand(weights, { batches }) {
  for (const { x, y } of batches) {
    const next = tf.tidy(() => descend(weights, x, y));
    tf.dispose(weights.splice(0, 4, ...next));
  }
}

function modelOf(weights) {
  const model = sequential({
    layers: [
      layers.dense({ units: 128, activation: "relu", inputShape: [784] }),
      layers.dense({ units: 10 }),
    ],
  });
  model.setWeights(weights);
  model.compile({ optimizer: tf.train.sgd(rate), loss: tf.losses.softmaxCrossEntropy });
  return model;
}

const fit = (model, { x, y }) =>
  model.fit(x, y, { batchSize: batch, shuffle: false, verbose: 0, yieldEvery: "never" });

function accuracyOf(weights, { x, y }) {
  const right = tf.equal(tf.argMax(forward(weights, x)[1], 1), tf.argMax(y, 1));
  return right.dataSync().reduce((sum, one) => sum + one, 0) / x.shape[0];
}

/** With a single batch the order of the rows does not matter, so all must reach the same weights. */
async function assertSameUpdates() {
  const data = await readMnist(batch);
  const tensors = tensorsOf(data);
  const run = await lab.start("neural-network", { data, params });
  const [byHand, model] = [weightsOf(run), modelOf(weightsOf(run))];
  for (let epoch = 0; epoch < 5; epoch++) {
    run.step();
    epochByHand(byHand, tensors);
    await fit(model, tensors);
  }
  const flat = (weights) => weights.flatMap((weight) => [...weight.dataSync()]);
  assertClose(flat(weightsOf(run)), flat(byHand), 1e-6);
  assertClose(flat(weightsOf(run)), flat(model.getWeights()), 1e-6);
  run.dispose();
}

export default async function () {
  await assertSameUpdates();
  const data = await readMnist(rows);
  const tensors = tensorsOf(data);
  const run = await lab.start("neural-network", { data, params });
  const [byHand, model] = [weightsOf(run), modelOf(weightsOf(run))];
  // Whole runs of one and of two epochs differ by the steps of one, with its assessment.
  const stepsFor = async (epochs) =>
    (await lab.run("neural-network", { data, params: { ...params, epochs } })).step;
  const steps = (await stepsFor(2)) - (await stepsFor(1));

  const [ours, ...theirs] = await bestSeconds(rounds, [
    () => run.step(steps),
    () => epochByHand(byHand, tensors),
    () => fit(model, tensors),
  ]);
  assert.equal(run.result().metrics.epoch, rounds);
  // The lab shuffles the rows its own way.
  const accuracies = [byHand, model.getWeights()].map((weights) => accuracyOf(weights, tensors));
  const accuracy = accuracyOf(weightsOf(run), tensors);
  assertClose(accuracies, [accuracy, accuracy], 0.02);
  run.dispose();

  console.log(`An epoch of 784-128-10 on ${rows} of MNIST, batch ${batch}, best of ${rounds}`);
  console.log(`  Converge Lab, with its assessment: ${ours.toFixed(3)} s`);
  console.log(`  TensorFlow.js, WASM, gradients by hand: ${theirs[0].toFixed(3)} s`);
  console.log(`  TensorFlow.js, WASM, model.fit: ${theirs[1].toFixed(3)} s`);
  return { name: "mlp", ratio: Math.min(...theirs) / ours, target };
}
