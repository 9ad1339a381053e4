import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, lab, readPath, readText } from "../../support/lab.ts";

const id = "tomography";
const codes = ({ notices }) => notices.map(({ code }) => code);
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const norm = (a) => Math.hypot(...a);
const less = (a, b) => a.map((value, i) => value - b[i]);
const picture = (rows, columns, grey) =>
  readText(
    Array.from({ length: rows }, (_, r) =>
      Array.from({ length: columns }, (_, c) => grey(r, c)).join(","),
    ).join("\n"),
  );
const speckles = (r, c) => (7 * r + 3 * c * c + r * c) % 11;

/** X, by clipping each ray to each pixel, where the lab uses the pixel's shadow. */
function rayMatrix({ pixels, rays }) {
  const middle = (places) => Math.floor(Math.max(...places) / 2) + 1;
  const [middleRow, middleColumn] = [middle(pixels.row), middle(pixels.column)];
  return rays.angle.map((degrees, ray) => {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
    const within = (start, pace) =>
      [(-0.5 - start) / pace, (0.5 - start) / pace].sort((a, b) => (a < b ? -1 : 1));
    return pixels.row.map((row, i) => {
      const across = within(rays.offset[ray] * cos - (pixels.column[i] - middleColumn), -sin);
      const up = within(rays.offset[ray] * sin - (middleRow - row), cos);
      return Math.max(0, Math.min(across[1], up[1]) - Math.max(across[0], up[0]));
    });
  });
}

/** PᵀP of the smoothness prior: the Laplacian of the grid. */
function laplacian({ row, column }) {
  return row.map((_, i) => {
    const beside = row.map((_, j) => Math.hypot(row[i] - row[j], column[i] - column[j]) === 1);
    return beside.map((touches, j) => (i === j ? beside.filter(Boolean).length : -touches));
  });
}

/** Gauss–Jordan, for a positive definite matrix. */
function solve(matrix, right) {
  const rows = matrix.map((row, i) => [...row, right[i]]);
  for (const [k, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[k] / pivot[k];
      for (const j of row.keys()) row[j] -= factor * pivot[j];
    }
  }
  return rows.map((row, k) => row.at(-1) / row[k]);
}

test("a reading is the absorption along its ray", async () => {
  const data = await picture(5, 8, speckles);
  for (const params of [{ angles: 12 }, { angles: 7, arc: 100 }]) {
    const { tables, metrics } = await lab.run(id, { data, params: { noise: 0, ...params } });
    const x = rayMatrix(tables);
    assertClose(tables.pixels.truth.slice(8, 11), [7, 0, 10], 1e-14);
    assertClose(
      tables.rays.value,
      x.map((ray) => dot(ray, tables.pixels.truth)),
      1e-11,
    );
    assert.equal(metrics.rays, x.filter((ray) => norm(ray) > 1e-9).length);
  }
});

test("at any λ, with either prior, it solves the normal equations", async () => {
  const data = await picture(7, 6, speckles);
  const cases = ["ridge", "smooth"].flatMap((prior) =>
    [1e-4, 0.1, 30, 1e6].flatMap((lambda) => [3, 20].map((angles) => ({ prior, lambda, angles }))),
  );
  cases.push({ prior: "ridge", lambda: 0, angles: 20 });
  cases.push({ prior: "smooth", lambda: 2, angles: 9, method: "steepest" });
  for (const params of cases) {
    const { tables, metrics, status } = await lab.run(id, {
      data,
      params: { noise: 0.1, ...params },
    });
    const { value, direct, truth } = tables.pixels;
    const [x, y] = [rayMatrix(tables), tables.rays.value];
    const columns = value.map((_, i) => x.map((ray) => ray[i]));
    const prior = laplacian(tables.pixels).map((row, i) =>
      params.prior === "smooth" ? row : row.map((_, j) => Number(i === j)),
    );
    const w = solve(
      columns.map((a, i) => columns.map((b, j) => dot(a, b) + params.lambda * prior[i][j])),
      columns.map((column) => dot(column, y)),
    );
    assert.equal(status, "converged");
    assertClose(value, w, 1e-7 * norm(w));
    assertClose(direct, w, 1e-8 * norm(w));
    assertClose(metrics.direct_difference, norm(less(value, direct)) / norm(direct), 1e-14);

    const error = norm(less(w, truth)) / norm(truth);
    const misfit = norm(
      less(
        y,
        x.map((ray) => dot(ray, w)),
      ),
    );
    const loss =
      misfit ** 2 +
      params.lambda *
        dot(
          w,
          prior.map((row) => dot(row, w)),
        );
    assertClose(
      [metrics.error, metrics.exact_error, metrics.misfit],
      [error, error, misfit / norm(y)],
      1e-7,
    );
    assertClose((metrics.loss * metrics.rays) / loss, 1, 1e-7);
  }
});

test("enough noiseless rays give back the phantom", async () => {
  const { status, metrics, tables } = await lab.run(id, { preset: "exact" });
  assert.equal(status, "converged");
  assertClose(tables.pixels.value, tables.pixels.truth, 1e-8);
  assert.ok(metrics.error < 1e-8 && metrics.direct_difference < 1e-8);
});

test("row and column sums give the picture of least norm, also after a prior", async () => {
  const data = await readText("9,0,0\n0,0,0\n0,0,18\n");
  const run = await lab.start(id, { data, params: { angles: 2, noise: 0, lambda: 5 } });
  run.step(3);
  await run.set({ lambda: 0 });
  run.step(Infinity);
  const result = run.result();
  run.dispose();
  // Row mean + column mean − overall mean.
  assertClose(result.tables.pixels.value, [3, 0, 6, 0, -3, 3, 6, 3, 9], 1e-11);
  assert.equal(result.metrics.exact_error, null);
  assert.ok(codes(result).includes("not-determined"));
});

test("the noise has the stated size, and without a prior it is fitted", async () => {
  const readings = async (noise) =>
    (await lab.run(id, { params: { size: 20, noise }, steps: 1 })).tables.rays.value;
  const result = await lab.run(id, { params: { size: 20, noise: 0.1, lambda: 0 } });
  const { rays, pixels, misfit } = result.metrics;
  const [clean, noisy] = [await readings(0), await readings(0.1)];
  assertClose(norm(less(noisy, clean)) / norm(clean), 0.1, 0.4 / Math.sqrt(2 * rays));
  // χ² has n − d degrees of freedom.
  const chiSquared = rays * ((misfit * norm(noisy)) / (0.1 * norm(clean))) ** 2;
  assertClose(chiSquared, rays - pixels, 4 * Math.sqrt(2 * (rays - pixels)));
  assert.deepEqual(codes(result), ["fitting-noise"]);
});

test("a run that is cut short does not claim to have converged", async () => {
  const { status, metrics } = await lab.run(id, { params: { size: 12, iterations: 3 } });
  assert.equal(status, "finished");
  assert.ok(metrics.direct_difference > 0.01);
});

test("pictures of any scale are recovered, and a blank one is no trouble", async () => {
  for (const scale of [1e-200, 1, -1e200]) {
    const data = await picture(4, 5, (r, c) => scale * speckles(r, c));
    const { tables } = await lab.run(id, { data, params: { noise: 0, lambda: 0 } });
    assertClose(
      tables.pixels.value.slice(5, 8).map((value) => value / scale),
      [7, 0, 10],
      1e-9,
    );
  }
  const blank = await lab.run(id, { data: await picture(3, 3, () => 0) });
  assert.deepEqual([blank.status, blank.metrics.error], ["converged", null]);
});

test("a large picture is averaged by area, and keeps its shape", async () => {
  const data = await picture(3, 6, (r, c) => 100 * r + c);
  const result = await lab.run(id, { data, params: { size: 4 } });
  const across = [1 / 3, 5 / 3, 10 / 3, 14 / 3];
  const expected = [100 / 3, 500 / 3].flatMap((down) => across.map((value) => down + value));
  assertClose(result.tables.pixels.truth, expected, 1e-12);
  assert.ok(codes(result).includes("picture-reduced"));
});

test("a PNG and a stack of images are pictures, and a gap or a single row is not", async () => {
  const fixtures = join(import.meta.dirname, "../../fixtures");
  const png = await readPath(join(fixtures, "written/rgb.png"));
  const greys = Array.from({ length: png.rows }, (_, r) =>
    png.columns.map(({ values }) => values[r]),
  );
  assertClose((await lab.run(id, { data: png })).tables.pixels.truth, greys.flat(), 1e-12);

  const stack = await readPath(join(fixtures, "as-saved/images-uint8.npy"));
  const { tables } = await lab.run(id, { data: stack, params: { exclude: [1] } });
  assertClose(
    tables.pixels.truth,
    stack.columns.map(({ values }) => values[1]),
    1e-12,
  );

  await assert.rejects(
    lab.run(id, { data: await readText("1,2\n3,\n5,6\n") }),
    /row 2 of .* has none/,
  );
  await assert.rejects(lab.run(id, { data: await readText("1,2,3\n") }), /at least 2 rows/);
});

test("only a picture that follows the noise is said to, after live changes too", async () => {
  const scan = await lab.start("tomography", {
    params: { size: 20, angles: 30, noise: 0.05, lambda: 3 },
  });
  const isWarnedAfter = async (changes) => {
    scan.step(Infinity);
    await scan.set(changes);
    scan.step(Infinity);
    return scan.result().notices.some(({ code }) => code === "fitting-noise");
  };
  assert.equal(await isWarnedAfter({ lambda: 1000 }), false);
  assert.equal(await isWarnedAfter({ lambda: 3, noise: 0.001 }), false);
  assert.equal(await isWarnedAfter({ noise: 0.1 }), false);
  assert.equal(await isWarnedAfter({ lambda: 0 }), true);
  scan.dispose();
});
