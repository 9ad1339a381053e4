import assert from "node:assert/strict";
import { PCA } from "ml-pca";
import { assertClose, lab } from "../support/lab.ts";

const rows = 2000;
const columns = 784;
const components = 50;
const target = 25;

/** Uniform on (−½, ½), from the Park–Miller generator. */
function seededNoise(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
}

/** Twenty factors in noise: the other thirty components have gaps of well under one per cent. */
function problem() {
  const noise = seededNoise(1);
  const factors = Array.from({ length: 20 }, (_, index) =>
    Array.from({ length: columns }, () => (4 * noise()) / (index + 1)),
  );
  return Array.from({ length: rows }, () => {
    const weights = factors.map(noise);
    return Array.from({ length: columns }, (_, column) =>
      factors.reduce((sum, factor, index) => sum + weights[index] * factor[column], noise()),
    );
  });
}

function datasetOf(matrix) {
  const column = (_, index) => ({
    name: `x${index + 1}`,
    unit: "",
    type: "number",
    values: Float64Array.from(matrix, (row) => row[index]),
  });
  return { name: "benchmark", rows, columns: Array.from({ length: columns }, column), notices: [] };
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

function assertAgreement(ours, theirs) {
  assert.equal(ours.status, "converged");
  const variances = theirs.getEigenvalues();
  assertClose(ours.tables.spectrum.variance, variances, 1e-12 * variances[0]);
  const vectors = theirs.getEigenvectors();
  for (let index = 0; index < components; index++) {
    const loadings = ours.tables.loadings[`pc${index + 1}`];
    const expected = vectors.getColumn(index);
    const sign = Math.sign(expected.reduce((sum, value, row) => sum + value * loadings[row], 0));
    assertClose(
      loadings.map((value) => sign * value),
      expected,
      1e-8,
    );
  }
}

export default async function () {
  const matrix = problem();
  const data = datasetOf(matrix);
  const runs = [];
  for (let repeat = 0; repeat < 5; repeat++) {
    runs.push(await timed(() => lab.run("pca", { data, params: { components } })));
  }
  const ours = runs.sort((a, b) => a.seconds - b.seconds)[2];
  const theirs = await timed(() => new PCA(matrix, { method: "SVD" }));
  assertAgreement(ours.result, theirs.result);
  console.log(`PCA of ${rows}×${columns}: the whole spectrum and ${components} components`);
  console.log(`  Converge Lab, median of 5: ${ours.seconds.toFixed(3)} s`);
  console.log(`  ml-pca, full SVD: ${theirs.seconds.toFixed(1)} s`);
  return { name: "pca", ratio: theirs.seconds / ours.seconds, target };
}
