import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, readPath, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const codesOf = (result) => result.notices.map(({ code }) => code);
const run = (params, options = {}) => lab.run("power-method", { params, ...options });
const textOf = (rows, end = ";") => rows.map((row) => row.join(",")).join(end);
const times = (rows, v) => rows.map((row) => row.reduce((sum, a, j) => sum + a * v[j], 0));

test("distinct eigenvalues of a badly scaled matrix are not taken for copies", async () => {
  const matrix =
    "500,-5e10,-3e9,180000,-1000;7e-6,1200,1,-0.0005,-2e-6;-9e-9,-3,0.021,-1.3e-6,-5e-9;" +
    "2.5e8,-2.5e16,1.7e14,-2.3e10,-5e7;-10,-2e9,-3e7,26000,-150";
  const { real } = (await run({ matrix }, { steps: 0 })).tables.spectrum;
  // From mpmath at 50 digits.
  assertClose(real.slice(1), [2024.564129, 2024.564129, -55.529667, -0.109212], 1e-4);
});

test("the first scene finds (9 + √5)/2 at the rate |λ₂/λ₁|", async () => {
  const [first, second] = [(9 + Math.sqrt(5)) / 2, (9 - Math.sqrt(5)) / 2];
  const { status, metrics, tables } = await run({});
  assert.equal(status, "converged");
  assertClose(
    [metrics.eigenvalue, metrics.exact_eigenvalue, metrics.stretch, metrics.spectral_radius],
    [first, first, first, first],
    1e-12,
  );
  assertClose([metrics.rate, metrics.predicted_rate], [second / first, second / first], 1e-4);
  const length = Math.hypot(1, first - 5);
  assertClose(tables.eigenvectors.v1, [(5 - first) / length, 1 / length], 1e-9);
});

test("a step is one multiplication", async () => {
  // (1, 0) goes to w = (5, 1), and then Aw = (26, 9).
  const { metrics } = await run({ matrix: "5,1;1,4", start: [1, 0] }, { steps: 1 });
  assertClose(
    [metrics.eigenvalue, metrics.stretch, metrics.error],
    [139 / 26, Math.sqrt(757 / 26), 19 / Math.sqrt(757 * 26)],
    1e-14,
  );
});

test("deflation finds every mode of a ring of springs, repeated ones too", async () => {
  const result = await run({ dataset: "springs", masses: 8, count: 8 });
  const expected = [4, 3, 3, 2, 2, 1, 1, 0].map((k) => 2 - 2 * Math.cos((2 * Math.PI * k) / 8));
  assert.equal(result.status, "converged");
  assertClose(result.tables.eigenvalues.value, expected, 1e-12);
  assertClose(result.tables.spectrum.real, expected, 1e-12);
  assert.ok(codesOf(result).includes("repeated-eigenvalue"));
});

test("deflation gives eigenpairs of matrices that are not symmetric", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    // A triangular matrix with known eigenvalues, disguised by row operations and their inverses.
    const random = seededRandom(seed);
    const values = [7, -5, 3, 0.5];
    const a = values.map((value, i) =>
      values.map((_, j) => (j === i ? value : j > i ? random() : 0)),
    );
    for (let i = 1; i < 4; i++) {
      const factor = 2 * random();
      for (let j = 0; j < 4; j++) a[i][j] += factor * a[i - 1][j];
      for (const row of a) row[i - 1] -= factor * row[i];
    }
    const { status, tables } = await run({ matrix: textOf(a), count: 4 }, { seed });
    assert.equal(status, "converged");
    assertClose(tables.eigenvalues.value, values, 1e-8);
    values.forEach((value, j) => {
      const v = tables.eigenvectors[`v${j + 1}`];
      assertClose(Math.hypot(...v), 1, 1e-12);
      assertClose(
        times(a, v),
        v.map((entry) => value * entry),
        1e-8,
      );
    });
  }
});

test("a negative eigenvalue keeps its sign", async () => {
  const result = await run({ matrix: "-3,2;2,0" });
  assertClose([result.metrics.eigenvalue, result.metrics.stretch], [-4, 4], 1e-12);
  assert.deepEqual([result.status, codesOf(result)], ["converged", ["negative-eigenvalue"]]);
});

for (const [code, options] of [
  ["equal-moduli", { preset: "equal-moduli" }],
  ["complex-pair", { preset: "complex-pair" }],
  ["orthogonal-start", { preset: "orthogonal-start" }],
  ["defective", { preset: "shear" }],
  ["defective", { params: { matrix: "3,1;-1,1" } }],
  ["defective", { params: { matrix: "0,1,0;0,0,1;1,-3,3" } }],
  ["not-converged", { params: { matrix: "1,0;0,0.9999", max_steps: 100 } }],
]) {
  test(`${JSON.stringify(options)} is diagnosed as ${code}, and gives no eigenvalue`, async () => {
    const result = await lab.run("power-method", options);
    assert.deepEqual(
      [result.status, codesOf(result), result.metrics.eigenvalue, result.tables.eigenvalues.value],
      ["finished", [code], null, []],
    );
  });
}

test("the spectrum lists a complex pair", async () => {
  const { tables, metrics } = await run({ matrix: "3,-4;4,3" });
  assertClose([...tables.spectrum.real, ...tables.spectrum.imaginary], [3, 3, 4, -4], 1e-14);
  assertClose(metrics.spectral_radius, 5, 1e-14);
  assert.equal(metrics.exact_eigenvalue, null);
});

test("a shift breaks a tie either way", async () => {
  for (const sign of [1, -1]) {
    const { metrics } = await run({ relative_shift: -sign / 4 }, { preset: "equal-moduli" });
    assertClose(
      [metrics.eigenvalue, metrics.shift, metrics.predicted_rate],
      [5 * sign, -1.25 * sign, 0.6],
      1e-12,
    );
  }
});

test("a nearly orthogonal start escapes, even at a loose tolerance", async () => {
  const params = { start: [2.000001, -3, 1], tolerance: 1e-3 };
  const { status, metrics } = await run(params, { preset: "orthogonal-start" });
  assert.equal(status, "converged");
  assertClose(metrics.eigenvalue, 5, 5e-3);
});

test("scale, units and singular matrices do no harm", async () => {
  for (const [matrix, expected] of [
    ["2e200,1e200;1e200,2e200", [3e200, 1e200]],
    ["2e-200,1e-200;1e-200,2e-200", [3e-200, 1e-200]],
    ["2,1e8;1e-8,2", [3, 1]],
    ["1,0;0,1e-12", [1, 1e-12]],
    ["1,2,3;2,4,6;1,2,3", [8, 0, 0]],
    ["1,1;-1,-1", [0]],
    ["0,0;0,0", [0, 0]],
    ["-7", [-7]],
  ]) {
    const { status, tables } = await run({ matrix, count: expected.length });
    assert.equal(status, "converged", matrix);
    expected.forEach((value, j) => {
      assertClose(tables.eigenvalues.value[j], value, 1e-7 * Math.abs(value));
    });
  }
});

test("asking for more lets a converged run go on", async () => {
  const live = await lab.start("power-method", { params: { matrix: "2,1;1,2", tolerance: 1e-2 } });
  live.step(Infinity);
  await live.set({ count: 2, tolerance: 1e-12 });
  live.step(Infinity);
  assertClose(live.result().tables.eigenvalues.value, [3, 1], 1e-12);
  live.dispose();
});

test("a loaded matrix may have row names, or be sparse", async () => {
  const named = await run({}, { data: await readText("from,a,b\na,0.9,0.5\nb,0.1,0.5\n") });
  assertClose(named.tables.eigenvectors.v1, [5 / Math.sqrt(26), 1 / Math.sqrt(26)], 1e-9);

  // Pages 4 and 5 link to each other, and the rest make no cycle.
  const path = join(import.meta.dirname, "../../fixtures/as-saved/five-pages-csr.npz");
  const sparse = await run({}, { data: await readPath(path) });
  assertClose(sparse.tables.spectrum.real, [1, -1, 0, 0, 0], 1e-14);
});

test("a matrix that is not square is refused, with the cause", async () => {
  await assert.rejects(run({ matrix: "1,2,3;4,5,6" }), /square.*2 × 3/);
  await assert.rejects(run({}, { data: await readText("a,b\n1,\n3,4\n") }), /missing value/);
});

test("rows that are named after the columns are put in their order", async () => {
  const result = await run({}, { data: await readText(",a,b\nb,1,3\na,2,1\n") });
  assertClose(result.metrics.eigenvalue, (5 + Math.sqrt(5)) / 2, 1e-9);
  assert.deepEqual(codesOf(result), ["rows-reordered"]);
});

async function spectrumOf(size, entry) {
  const places = Array.from({ length: size }, (_, at) => at);
  const rows = places.map((i) => places.map((j) => entry(i, j)));
  return run({}, { data: await readText(textOf(rows, "\n")), steps: 0 });
}

test("a biased walk has the eigenvalues 2√(pq) cos(kπ/(n + 1)), however long it is", async () => {
  for (const [size, p] of [
    [20, 0.7],
    [90, 0.8],
    [140, 0.6],
    [200, 0.99],
  ]) {
    const result = await spectrumOf(size, (i, j) => (i === j + 1 ? p : i === j - 1 ? 1 - p : 0));
    const { real, imaginary } = result.tables.spectrum;
    const angle = (_, k) => ((k + 1) * Math.PI) / (size + 1);
    const exact = real.map(angle).map((at) => 2 * Math.sqrt(p * (1 - p)) * Math.cos(at));
    assertClose(
      real.toSorted((a, b) => b - a),
      exact,
      1e-12,
    );
    assertClose(imaginary, Array(size).fill(0), 1e-12);
  }
});

test("eigenvalues that rounding has spoiled are withheld", async () => {
  // Steps of +1 and −2. The QR algorithm finds ten zeros, though the determinant is not 0.
  const walk = await spectrumOf(90, (i, j) => (i === j + 1 ? 0.9 : i === j - 2 ? 0.1 : 0));
  assert.ok(codesOf(walk).includes("eigenvalues-withheld"));
  assert.deepEqual(walk.tables.spectrum.modulus, Array(90).fill(null));

  // Frank's matrix has sound large eigenvalues, from mpmath, and spoiled small ones.
  const frank = await spectrumOf(20, (i, j) => (j >= i - 1 ? 20 - Math.max(i, j) : 0));
  assertClose(frank.metrics.spectral_radius, 60.0332432429265, 1e-10);
  assert.equal(frank.tables.spectrum.real.at(-1), null);
});

test("a large circulant matrix has the Fourier transform of its first row as its spectrum", async () => {
  const size = 120;
  const first = Array.from({ length: size }, seededRandom(1));
  const rows = first.map((_, i) => first.map((_, j) => first[(size + j - i) % size]));
  const data = await readText(textOf(rows, "\n"));
  const { spectrum } = (await run({}, { data, steps: 0 })).tables;
  const rising = (values) => values.toSorted((a, b) => a - b);
  for (const [part, wave] of [
    [spectrum.real, Math.cos],
    [spectrum.imaginary, Math.sin],
  ]) {
    const waves = first.map((_, k) => first.map((_, j) => wave((2 * Math.PI * j * k) / size)));
    assertClose(rising(part), rising(times(waves, first)), 1e-11);
  }
});
