import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "../../support/lab.ts";
import { readMnist } from "../../support/mnist.ts";

test("784-128-10 trained on MNIST's 60,000 pictures reaches 97 % on its test set", async () => {
  const { status, step, metrics, tables } = await lab.run("neural-network", {
    data: await readMnist(),
    params: {
      layers: [128],
      holdout_last: 10000,
      early_stopping: false,
      batch_size: 64,
      epochs: 5,
    },
  });
  assert.equal(status, "finished");
  assert.deepEqual(
    [metrics.weight_count, metrics.train_rows, metrics.holdout_rows],
    [785 * 128 + 129 * 10, 60000, 10000],
  );
  assert.ok(metrics.holdout_accuracy >= 0.97, `${metrics.holdout_accuracy}`);

  const { actual, ...predicted } = tables.confusion;
  const totals = actual.map((_, digit) =>
    Object.values(predicted).reduce((sum, column) => sum + column[digit], 0),
  );
  assert.deepEqual(totals, [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]);
  assert.equal(tables.predictions.row.length, 70000);
  // The page can answer the student between steps, so an epoch must be cut into many.
  assert.ok(step > 5 * 200);
});
