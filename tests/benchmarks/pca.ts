import assert from "node:assert/strict";
import { PCA } from "ml-pca";
import { datasetOf } from "../support/datasets.ts";
import { assertClose, lab } from "../support/lab.ts";
import { bestOf } from "../support/timing.ts";

const rows = 2000;
const columns = 784;
const components = 50;
const target = 70;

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
  const named = matrix[0].map((_, index) => [`x${index + 1}`, matrix.map((row) => row[index])]);
  const data = datasetOf(Object.fromEntries(named));
  const runOurs = () => lab.run("pca", { data, params: { components } });
  const runTheirs = () => new PCA(matrix, { method: "SVD" });
  const [peer, ...runs] = await bestOf(2, [runTheirs, runOurs, runOurs, runOurs]);
  assertAgreement(runs[0].result, peer.result);
  const [theirs, ours] = [peer.seconds, Math.min(...runs.map(({ seconds }) => seconds))];
  console.log(`PCA of ${rows}×${columns}: the whole spectrum and ${components} components`);
  console.log(`  Converge Lab, with the scores, best of 6: ${ours.toFixed(3)} s`);
  console.log(`  ml-pca, full SVD, best of 2: ${theirs.toFixed(1)} s`);
  return { name: "pca", ratio: theirs / ours, target };
}
