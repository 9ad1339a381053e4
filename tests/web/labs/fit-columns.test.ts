import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

// Both labs that fit a line must take the same columns from the files that students have.

const xs = [1, 2, 3, 4, 5, 6, 7, 8].map((x) => x * x);
const ys = xs.map((x, row) => 2 * x + [0.1, -0.1, -0.1, 0.1][row % 4]);
const [meanX, meanY] = [xs, ys].map((values) => values.reduce((a, b) => a + b) / values.length);
const moment = (values, mean) =>
  xs.reduce((sum, x, row) => sum + (x - meanX) * (values[row] - mean), 0);
const slope = moment(ys, meanY) / moment(xs, meanX);

const fileOf = (header, cells) =>
  readText(
    [header, ...xs.map((x, row) => cells(x, ys[row], row).join(","))].filter(Boolean).join("\n"),
  );

for (const [header, cells] of [
  ["I (mA),V (V),dV (V)", (x, y) => [x, y, 0.1]],
  ["t,dt,s,ds", (x, y) => [x, 0.01, y, 0.1]],
  ["trial,length,period,error", (x, y, row) => [row + 1, x, y, 0.1]],
  ["length,sigma_L,period,sigma_T", (x, y) => [x, 0.01, y, 0.1]],
  ["x,y,u(y)", (x, y, row) => [x, y, 0.1 + (row % 2) * 1e-9]],
  ["when,mass", (x, y) => [new Date(1.7e12 + 1000 * x).toISOString(), y]],
  [",time,temp", (x, y, row) => [row, x, y]],
]) {
  test(`“${header}” gives the slope of its measurements`, async () => {
    const data = await fileOf(header, cells);
    const { weights } = (await lab.run("gradient-descent", { data })).tables;
    assertClose(weights.value.slice(1), [slope], 1e-8);
    const { summary } = (await lab.run("mcmc", { data })).tables;
    assertClose(summary.mean[1], slope, 4 * summary.mcse[1]);
  });
}

test("where the file names no column, the guess is stated", async () => {
  const data = await fileOf("", (x, y, row) => [x, y, 0.1 + row / 100]);
  for (const id of ["gradient-descent", "mcmc"]) {
    const { notices } = await lab.run(id, { data, steps: 0 });
    assert.match(notices.find(({ code }) => code === "columns-guessed").message, /does not name/);
  }
});

const fitsOf = (data, y = "") => [
  lab.run("regression", { data, params: { y } }),
  lab.run("curve-fit", { data, params: { y, model: "a*x+b" } }),
];

test("four nameless columns get the parts that their numbers show", async () => {
  const dx = (x) => 0.01 + x / 1000;
  for (const [cells, parts] of [
    [(x, y) => [x, dx(x), y, 0.1], [1, 3, 4, 2]],
    [(x, y) => [x, dx(x), y, y / 50], [1, 3, 4, 2]],
    [(x, y) => [x, y, dx(x), 0.1], [1, 2, 4, 3]],
    [(x, y, row) => [row + 1, x, dx(x), y, 0.1], [2, 4, 5, 3]],
  ]) {
    const [line, curve] = await Promise.all(fitsOf(await fileOf("", cells)));
    const names = parts.map((number) => `column ${number}`);
    assert.deepEqual([...line.params.x, line.params.y, line.params.sigma], names.slice(0, 3));
    assert.deepEqual(
      ["x", "y", "sigma", "sigma_x"].map((key) => curve.params[key]),
      names,
    );
    assertClose([line.metrics.slope, curve.tables.coefficients.value[0]], [slope, slope], 0.02);
    const { params } = await lab.run("mcmc", { data: await fileOf("", cells), steps: 0 });
    assert.deepEqual([params.x, params.y, params.sigma], names.slice(0, 3));
  }
});

test("where their numbers do not tell, the student is asked", async () => {
  for (const cells of [
    (x, y, row) => [x, 0.1 + row / 100, y, -y],
    (x, y, row) => [row + 1, 1 + x / 100, y, 0.1],
  ]) {
    const data = await fileOf("", cells);
    await Promise.all(fitsOf(data).map((run) => assert.rejects(run, /Choose x, y/)));
    await Promise.all(fitsOf(data, "column 3"));
  }
});
