import assert from "node:assert/strict";
import { test } from "node:test";
import { drawings, engine, figureTables, tables } from "../../support/engine.ts";
import { assertClose } from "../../support/lab.ts";
import { readMnist } from "../../support/mnist.ts";

// The two largest variances of MNIST's training pictures, from scikit-learn.
const variances = [332_725, 243_284];

test("looks at large data have its leading variances, from ever more rows", async () => {
  tables.setOwn(await readMnist(60_000));
  const values = engine.ownDataValues("pca", engine.presetValues("pca"));
  const run = engine.start({ lab: "pca", values, seed: 1 }, (await tables.get("own")).table);
  let rows = 0;
  for (let look = 0; look < 3; look++) {
    const [figure] = figureTables({ figures: () => run.sketch() }, 1e4);
    const scores = figure.tables[0].columns.filter(({ label }) => label.startsWith("about PC"));
    assert.ok(scores[0].values.length > rows);
    rows = scores[0].values.length;
    for (const [index, expected] of variances.entries()) {
      const found = scores[index].values.reduce((sum, score) => sum + score ** 2, 0) / (rows - 1);
      assertClose(found, expected, 3 * expected * Math.sqrt(2 / rows));
    }
  }
  run.advance(0);
  assert.match(drawings(run)[0], /Starting again from random axes/);
  run.advance(Infinity);
  assert.doesNotMatch(drawings(run)[0], /Starting again/);
  run.dispose();
});
