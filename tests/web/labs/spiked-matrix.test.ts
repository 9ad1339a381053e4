import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab } from "../../support/lab.ts";

const run = (params, options = {}) => lab.run("spiked-matrix", { params, ...options });
const codesOf = (result) => result.notices.map(({ code }) => code);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function assertSemicircle({ eigenvalue, density }, size) {
  const width = eigenvalue[1] - eigenvalue[0];
  const below = (edge) => {
    const x = Math.max(-1, Math.min(edge / 2, 1));
    return 0.5 + (x * Math.sqrt(1 - x * x) + Math.asin(x)) / Math.PI;
  };
  assertClose(sum(density) * width, 1, 1e-12);
  // The count in a bin scatters by about one eigenvalue, whatever the size.
  const counts = eigenvalue.map((x) => size * (below(x + width / 2) - below(x - width / 2)));
  assertClose(
    density.map((value) => value * width * size),
    counts,
    4,
  );
}

for (const size of [400, 1000]) {
  test(`N = ${size} gives the semicircle, the outlier and √(1 − 1/λ)`, async () => {
    const result = await run({ size, snr: 4 });
    const { metrics, tables } = result;
    assert.equal(result.status, "converged");
    assertClose(
      [metrics.predicted_overlap, metrics.predicted_top_eigenvalue],
      [0.8660254, 2.5],
      1e-7,
    );
    assertClose(metrics.overlap, Math.sqrt(0.75), 4 * metrics.overlap_error);
    assertClose(metrics.top_eigenvalue, 2.5, 4 * metrics.top_eigenvalue_error);
    // The outlier's variance is 2(1 − 1/λ)/N, here measured on 400 matrices.
    assertClose(metrics.top_eigenvalue_error / Math.sqrt(1.5 / size), 1, 4 / Math.sqrt(800));
    assertSemicircle(tables.spectrum, size);
    assert.equal(codesOf(result).includes("bulk-simulated"), size > 600);
    const { signal, estimate } = tables.vectors;
    assertClose(sum(signal.map((v, i) => v * estimate[i])) / size, metrics.overlap, 1e-12);
  });
}

test("below and at the threshold the search agrees with the reduction from the signal", async () => {
  for (const snr of [0, 0.6, 0.96, 1, 1.04]) {
    const { status, metrics, tables } = await run({ size: 700, snr });
    const at = tables.transition.snr.indexOf(snr);
    assert.equal(status, "converged");
    assertClose(metrics.overlap, tables.transition.overlap[at], 1e-6);
    assertClose(metrics.top_eigenvalue, tables.transition.top_eigenvalue[at], 1e-10);
  }
});

test("without a signal the overlap is that of a blind guess", async () => {
  const result = await run({ size: 200, snr: 0 });
  const { typical_overlap, overlap_error, predicted_overlap } = result.metrics;
  assertClose(typical_overlap, Math.sqrt(2 / Math.PI / 200), (4 * overlap_error) / 20);
  assert.equal(predicted_overlap, 0);
  assert.deepEqual(codesOf(result), ["below-threshold"]);
});

test("the error bar is the scatter of full matrices", async () => {
  const count = 50;
  const scores = [];
  for (let seed = 1; seed <= count; ++seed) {
    const { metrics } = await run({ size: 40, snr: 1.2 }, { seed });
    scores.push((metrics.overlap - metrics.typical_overlap) / metrics.overlap_error);
  }
  assertClose(sum(scores) / count, 0, 3.5 / Math.sqrt(count));
  assertClose(sum(scores.map((z) => z * z)) / count, 1, 3.5 * Math.sqrt(2 / count));
});
