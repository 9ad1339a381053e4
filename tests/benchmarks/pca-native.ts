import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { assertClose, lab } from "../support/lab.ts";
import { readMnist } from "../support/mnist.ts";
import { bestOf } from "../support/timing.ts";

const components = 50;
const rounds = 5;
const target = 0.5;

function askScikitLearn(pixels) {
  const script = join(import.meta.dirname, "pca-native.py");
  const printed = execFileSync(
    process.env.PEER_PYTHON,
    [script, pixels.length, components, rounds],
    {
      input: Buffer.concat(pixels.map(({ values }) => values)),
      env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
      maxBuffer: 1e7,
    },
  );
  return JSON.parse(printed);
}

export default async function () {
  const data = await readMnist(60_000);
  const theirs = askScikitLearn(data.columns.slice(0, 784));
  const work = () => lab.run("pca", { data, params: { components } });
  const [{ seconds: ours, result }] = await bestOf(rounds, [work]);
  const { spectrum, loadings, scores } = result.tables;
  assert.equal(result.status, "converged");
  assertClose(
    spectrum.variance.slice(0, components),
    theirs.variances,
    1e-12 * theirs.variances[0],
  );
  for (const [index, expected] of theirs.loadings.entries()) {
    assertClose(loadings[`pc${index + 1}`], expected, 1e-8);
    assertClose(scores[`pc${index + 1}`][0], theirs.firstScores[index], 1e-5);
  }
  console.log(`PCA of MNIST, ${data.rows}×784: ${components} components and their scores`);
  console.log(`  Converge Lab, best of ${rounds}: ${ours.toFixed(2)} s`);
  console.log(`  scikit-learn, native, on one thread: ${theirs.seconds.toFixed(2)} s`);
  return { name: "pca-native", ratio: theirs.seconds / ours, target };
}
