import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const codesOf = (result) => result.notices.map(({ code }) => code);
const run = (view, matrix, params = {}, options = {}) =>
  lab.run("matrix", { params: { view, matrix, ...params }, ...options });
const textOf = (rows) => rows.map((row) => row.join(",")).join(";");
const columnsOf = (table = {}) => Object.values(table).slice(1);
const transposed = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
const rowsOf = (table) => transposed(columnsOf(table));
const dot = (u, v) => u.reduce((sum, entry, i) => sum + entry * v[i], 0);
const times = (rows, v) => rows.map((row) => dot(row, v));
const product = (a, b) => a.map((row) => times(transposed(b), row));
const over = (divisor, values) => values.flat().map((value) => value / divisor);

const fiveByThree = "1,6,11;2,7,12;3,8,13;4,9,14;5,10,15";

function assertOrthonormal(vectors) {
  for (const [i, u] of vectors.entries()) {
    assertClose(
      times(vectors, u),
      vectors.map((_, j) => Number(i === j)),
      1e-13,
    );
  }
}

test("the determinant and the inverse are those of the closed form", async () => {
  const { metrics, tables } = await run("map", "1,2;3,4", { x: [3, -4] });
  assert.deepEqual([metrics.determinant, metrics.rank], [-2, 2]);
  assert.deepEqual(rowsOf(tables.inverse).flat(), [-2, 1, 1.5, -0.5]);
  assert.deepEqual(tables.image.c1, [-5, -7]);
  assertClose(metrics.stretch, Math.sqrt(74) / 5, 1e-15);
  assertClose(metrics.condition_number, (15 + Math.sqrt(221)) / 2, 1e-13);
  assert.equal((await run("map", "0,1,0;0,0,2;3,0,0")).metrics.determinant, 6);
  assert.equal((await run("map", "0,1,0;2,0,0;0,0,3")).metrics.determinant, -6);
});

test("rounding does not add to the rank, and units do not take from it", async () => {
  const rounded = await run("map", "0.1,0.2,0.3;0.4,0.5,0.6;0.7,0.8,0.9");
  assert.deepEqual([rounded.metrics.rank, rounded.metrics.determinant], [2, 0]);
  assert.equal(rounded.metrics.condition_number, null);
  assert.equal(rounded.tables.inverse, undefined);

  const graded = await run("map", "1e-20,2e-20;1,1");
  assertClose(graded.metrics.determinant * 1e20, -1, 1e-15);
  assertClose(over(1e20, graded.tables.inverse.c1), [-1, 1], 1e-15);
  assertClose(graded.tables.inverse.c2, [2, -1], 1e-15);
  const whole = await run("solve", "100000001,100000000;100000000,99999999", { b: [1, 1] });
  assertClose(whole.tables.solution.c1, [1, -1], 1e-14);
});

test("a determinant that overflows, and digits that are lost, are said to be", async () => {
  const huge = await run("map", "1e150,0,0;0,1e150,0;0,0,2e149");
  assert.equal(huge.metrics.determinant, null);
  assertClose(huge.metrics.log10_determinant, 449 + Math.log10(2), 1e-12);
  const hilbert = Array.from({ length: 9 }, (_, i) =>
    Array.from({ length: 9 }, (_, j) => `1/${i + j + 1}`),
  );
  assert.ok(codesOf(await run("map", textOf(hilbert))).includes("digits-lost"));
  await assert.rejects(run("map", "1e200,1;1,1"), /too extreme/);
});

test("eigenvalues are real, complex, repeated or tiny as the closed forms say", async () => {
  const real = await run("eigenvectors", "2,1;1,2", { x: [1, 0] });
  assertClose([real.metrics.eigenvalue_1, real.metrics.eigenvalue_2], [3, 1], 1e-14);
  assertClose(columnsOf(real.tables.eigenvectors).flat(), over(Math.SQRT2, [1, 1, 1, -1]), 1e-14);
  assertClose(real.metrics.turn, (Math.atan(0.5) * 180) / Math.PI, 1e-12);
  assert.deepEqual([real.metrics.trace, real.metrics.determinant], [4, 3]);

  const turning = await run("eigenvectors", "0.6,-0.8;0.8,0.6");
  assertClose(turning.tables.eigenvalues.imaginary, [0.8, -0.8], 1e-15);
  assert.equal(turning.tables.eigenvectors, undefined);

  const shear = await run("eigenvectors", "1,1;0,1");
  assert.deepEqual(columnsOf(shear.tables.eigenvectors), [[1, 0]]);
  assert.ok(codesOf(shear).includes("defective"));

  const tiny = await run("eigenvectors", "1,1e-20;2,3e-20");
  assertClose(tiny.metrics.eigenvalue_2 * 1e20, 1, 1e-12);
  await assert.rejects(run("eigenvectors", "1,2,3;4,5,6"), /square/);
});

test("eigenvalues that rounding scatters are not given as found", async () => {
  // The companion matrix of (λ − 1)⁶.
  const rows = [[6, -15, 20, -15, 6, -1]];
  for (let i = 0; i < 5; i++) rows.push(rows[0].map((_, j) => Number(i === j)));
  const result = await run("eigenvectors", textOf(rows));
  assert.deepEqual(result.tables.eigenvalues.real, Array(6).fill(null));
  assert.ok(codesOf(result).includes("eigenvalues-withheld"));
});

test("eigenvalues that are only small beside another are not taken for copies", async () => {
  // Besides 10¹⁰, they are 1 ± 0.01.
  const { tables } = await run("eigenvectors", "1e10,0,0;0,1,1000;0,1e-7,1");
  for (const [j, exact] of [1e10, 1.01, 0.99].entries()) {
    assertClose((tables.eigenvalues.real[j] ?? exact) / exact, 1, 1e-6);
  }
  const triple = await run("eigenvectors", "3,-3,1;1,0,0;0,1,0");
  assertClose(triple.tables.eigenvalues.real, [1, 1, 1], 1e-12);
});

test("turn, stretch and turn give the matrix back", async () => {
  const shear = await run("svd", "1,1;0,1");
  assertClose(shear.tables.singular_values.value, [1.61803399, 0.61803399], 1e-8);
  const turn = (degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
    return [
      [cos, -sin],
      [sin, cos],
    ];
  };
  for (const [a, b, c, d] of [
    [1, 1, 0, 1],
    [1, 2, 3, 4],
    [2, -1, 1, -0.5],
    [0, 1, 1, 0],
    [-1, 0, 0, -1],
  ]) {
    const { metrics, tables } = await run("svd", `${a},${b};${c},${d}`);
    const stretch = [
      [metrics.singular_value_1, 0],
      [0, Math.sign(a * d - b * c) * metrics.singular_value_2],
    ];
    const whole = product(turn(metrics.second_turn), product(stretch, turn(metrics.first_turn)));
    assertClose(whole.flat(), [a, b, c, d], 1e-14);
    // The listed vectors are those of the pictures: the rows of the first turn.
    const listed = columnsOf(tables.right_vectors);
    assertClose(listed.flat(), turn(metrics.first_turn).slice(0, listed.length).flat(), 1e-14);
  }
});

test("the 5 × 3 matrix of the numbers 1 to 15 has the textbook's pseudo-inverse", async () => {
  const b = [-9, -3, 3, 9, 10];
  const none = await run("solve", fiveByThree, { b });
  assertClose(
    rowsOf(none.tables.pseudo_inverse).flat(),
    over(150, [-37, -20, -3, 14, 31, -10, -5, 0, 5, 10, 17, 10, 3, -4, -11]),
    1e-16,
  );
  assertClose(none.tables.solution.c1, over(15, [82, 25, -32]), 1e-15);
  const { rank, augmented_rank, nullity, residual, solution_length } = none.metrics;
  assert.deepEqual([rank, augmented_rank, nullity], [2, 3, 1]);
  assertClose([residual, solution_length], [Math.sqrt(10), Math.hypot(82, 25, 32) / 15], 1e-14);
  assert.ok(codesOf(none).includes("no-solution"));

  const many = await run("solve", fiveByThree, { b: [-0.9, -0.3, 0.3, 0.9, 1.5] });
  assert.deepEqual([many.metrics.residual, codesOf(many)], [0, ["many-solutions"]]);

  const { metrics, tables } = await run("projection", fiveByThree, { b });
  assert.deepEqual(tables.parts.c2, [-8, -3, 2, 7, 12]);
  assert.deepEqual(tables.projector.c1, [0.6, 0.4, 0.2, 0, -0.2]);
  assert.deepEqual(tables.complement.c1, [0.4, -0.4, -0.2, 0, 0.2]);
  assertClose(
    [metrics.length, metrics.projected_length, metrics.distance, metrics.angle],
    [...[280, 270, 10].map(Math.sqrt), (Math.atan(Math.sqrt(1 / 27)) * 180) / Math.PI],
    1e-13,
  );
  await assert.rejects(run("solve", fiveByThree, { b: [1, 2] }), /5 rows, but b has 2/);
});

test("every view agrees on matrices of every shape and rank", async () => {
  const random = seededRandom(11);
  for (let trial = 0; trial < 25; trial++) {
    const [m, n] = [1 + (trial % 5), 1 + Math.floor(trial / 5)];
    const rank = 1 + ((7 * trial) % Math.min(m, n));
    const filled = (rows, columns) =>
      Array.from({ length: rows }, () => Array.from({ length: columns }, () => random()));
    const a = product(filled(m, rank), filled(rank, n));

    const { metrics, tables } = await run("subspaces", textOf(a));
    assert.deepEqual(metrics, { rank, nullity: n - rank, left_nullity: m - rank });
    assertOrthonormal([tables.row_space, tables.null_space].flatMap(columnsOf));
    assertOrthonormal([tables.column_space, tables.left_null_space].flatMap(columnsOf));
    for (const x of columnsOf(tables.null_space)) assertClose(times(a, x), Array(m).fill(0), 1e-13);
    for (const y of columnsOf(tables.left_null_space)) {
      assertClose(times(transposed(a), y), Array(n).fill(0), 1e-13);
    }

    const svd = (await run("svd", textOf(a))).tables;
    assertOrthonormal(columnsOf(svd.left_vectors));
    const scaled = columnsOf(svd.right_vectors).map((v, j) =>
      v.map((entry) => entry * svd.singular_values.value[j]),
    );
    assertClose(product(rowsOf(svd.left_vectors), scaled).flat(), a.flat(), 1e-13);

    const { q, r } = (await run("gram-schmidt", textOf(a))).tables;
    assert.equal(columnsOf(q).length, rank);
    assertOrthonormal(columnsOf(q));
    assertClose(product(rowsOf(q), rowsOf(r)).flat(), a.flat(), 1e-12);
  }
});

test("Gram–Schmidt subtracts one projection a step, and drops a dependent column", async () => {
  const after = (steps) => run("gram-schmidt", "3,6,1;4,8,0", {}, { steps });
  assert.deepEqual(columnsOf((await after(2)).tables.q), [[0.6, 0.8]]);
  const remainders = [];
  for (const steps of [3, 4, 6, 7]) remainders.push((await after(steps)).metrics.remainder);
  assertClose(remainders, [10, 0, 1, 0.8], 1e-15);
  const last = await after(8);
  assert.deepEqual([last.status, last.metrics.vectors], ["finished", 2]);
  assertClose(rowsOf(last.tables.r).flat(), [5, 10, 0.6, 0, 0, 0.8], 1e-15);
  assert.ok(codesOf(last).includes("dependent-columns"));
});

test("two vectors have their dot product, angle and tensor product", async () => {
  const pair = (u, v) => run("vectors", "1", { vector_u: u, vector_v: v });
  const { metrics, tables } = await pair([1, 1, 0], [0, -2, 2]);
  assertClose(
    [metrics.dot, metrics.angle, metrics.cosine, metrics.area, metrics.length_u, metrics.length_v],
    [-2, 120, -0.5, Math.sqrt(12), Math.SQRT2, Math.sqrt(8)],
    1e-13,
  );
  assert.deepEqual(rowsOf(tables.tensor_product).flat(), [0, -2, 2, 0, -2, 2, 0, 0, 0]);
  assert.equal((await pair([0.1, 0.3], [0.3, 0.9])).metrics.angle, 0);
  assert.equal((await pair([0.1, 0.3], [0.9, -0.3])).metrics.angle, 90);
  assert.equal((await pair([0, 0], [1, 2])).metrics.angle, null);
  assertClose((await pair([1e-150, 0], [1e150, 1e150])).metrics.angle, 45, 1e-13);
  assert.equal((await pair([1, 2], [1, 2, 3])).metrics.dot, undefined);
});

test("a file can hold both A and b", async () => {
  const data = await readText("id,p,q,b\n1,2,1,4\n2,1,-1,-1\n3,5,5,\n");
  const result = await lab.run("matrix", { data, params: { view: "solve" } });
  assert.deepEqual(result.tables.solution, { row: ["p", "q"], c1: [1, 2] });
  assert.deepEqual(codesOf(result), ["columns-skipped", "b-from-column", "missing-rows"]);
});

test("a drag sets round entries, in the plane and from both sides of space", async () => {
  const plane = await start("matrix", engine.presetValues("matrix"));
  assert.deepEqual(plane.act("a2", [-1.98, -0.52]), { matrix: "2,-2;0.5,-0.5" });
  const space = await start("matrix", engine.presetValues("matrix", "projection"));
  assert.deepEqual(space.act("b-front", [0.31, 1.49]), { b: [0.3, -1, 1.5] });
});

test("a matrix may be written as in NumPy or MATLAB", async () => {
  for (const matrix of ["[[1,2],[3,4]]", "[1 2; 3 4]", "A = np.array([[1, 2],\n  [3, 4]])"]) {
    assertClose(
      rowsOf((await run("map", matrix)).tables.inverse).flat(),
      [-2, 1, 1.5, -0.5],
      1e-15,
    );
  }
  await assert.rejects(run("map", "[1 2; 3 4]'"), /brackets/);
});
