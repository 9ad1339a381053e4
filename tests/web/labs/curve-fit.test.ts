import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertClose,
  lab,
  needsSharedData,
  readPath,
  readText,
  sharedData,
} from "../../support/lab.ts";

// Expected values that are not closed forms come from SciPy's least_squares and minimize.

const tableOf = (columns) =>
  readText(
    [
      Object.keys(columns),
      ...Object.values(columns)[0].map((_, row) =>
        Object.values(columns).map((cells) => cells[row]),
      ),
    ].join("\n"),
  );
const fit = async (columns, params = {}) =>
  lab.run("curve-fit", { data: await tableOf(columns), params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const steps = (count, from, to) =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

const t = steps(8, 1, 8);
const s = [62.1, 44.9, 35.2, 24.8, 22.3, 15.9, 16.2, 12.1];
const ds = [2, 2, 1.5, 1.5, 1, 1, 1, 1];
const decay = { t, s, ds };
const best = [76.44378376, 8.61210335, 2.76168574];

test("a weighted fit gives SciPy's values, covariance and limits", async () => {
  const { status, metrics, tables } = await fit(decay);
  assert.equal(status, "converged");
  assertClose(tables.coefficients.value, best, 1e-6);
  assertClose(tables.coefficients.error, [3.40985757, 1.76807407, 0.28487485], 1e-6);
  assertClose(tables.covariance.with_c, [1.97383668, 3.12608591, -0.46812221], 1e-6);
  assertClose(tables.correlations.with_c[2], -0.46812221 / 1.76807407 / 0.28487485, 1e-6);
  assertClose([tables.coefficients.low[2], tables.coefficients.high[2]], [2.4974, 3.077], 5e-4);
  assertClose(
    [metrics.chi_squared, metrics.degrees_of_freedom, metrics.p_value],
    [8.11650345, 5, 0.1499307],
    1e-7,
  );
  assertClose(
    tables.residuals.residual[0],
    62.1 - best[0] * Math.exp(-1 / best[2]) - best[1],
    1e-6,
  );
});

test("without error bars, a line has the textbook's errors", async () => {
  const { metrics, tables } = await fit({ x: [0, 1, 2, 3], y: [0, 2, 1, 3] }, { model: "a + b*x" });
  assertClose(tables.coefficients.value, [0.3, 0.8], 1e-8);
  assertClose([metrics.rss, metrics.residual_sd], [1.8, Math.sqrt(0.9)], 1e-12);
  assertClose(tables.coefficients.error, [Math.sqrt(0.63), Math.sqrt(0.18)], 1e-12);
  assertClose(tables.coefficients.high[1], 0.8 + Math.sqrt(0.18), 1e-3);
});

test("errors in x give the fit by orthogonal distance, unless switched off", async () => {
  const columns = { t, dt: [0.2, 0.2, 0.1, 0.1, 0.3, 0.3, 0.2, 0.2], s, ds };
  const { metrics, tables } = await fit(columns);
  assertClose(tables.coefficients.value, [76.62956534, 8.59313926, 2.74887769], 1e-5);
  assertClose(tables.coefficients.error, [6.84255861, 2.17143154, 0.41410566], 1e-5);
  assertClose(metrics.chi_squared, 5.41639332, 1e-7);
  assertClose((await fit(columns, { x_errors: false })).tables.coefficients.value, best, 1e-6);
});

test("a fixed parameter is held, and the posterior matches quadrature", async () => {
  const { status, tables } = await fit(decay, { fixed: "c=10", posterior: true });
  assert.equal(status, "converged");
  assertClose(tables.coefficients.value, [77.46298915, 10, 2.55618119], 1e-6);
  assertClose(tables.coefficients.error, [3.43248603, 0, 0.10086558], 1e-6);
  const { mean, error, mcse } = tables.posterior;
  for (const [k, exactMean, exactDeviation] of [
    [0, 77.44896, 3.415187],
    [1, 2.559828, 0.100422],
  ]) {
    assertClose([mean[k], error[k]], [exactMean, exactDeviation], 4 * mcse[k]);
  }
});

test("without error bars, the posterior of a slope is Student's t", async () => {
  const x = steps(12, 1, 12);
  const y = x.map((value) => 2 * value + Math.sin(value * value));
  const { tables } = await fit({ x, y }, { model: "b*x", posterior: true });
  const deviation = tables.coefficients.error[0] * Math.sqrt(11 / 9);
  assertClose(tables.posterior.error, deviation, 4 * tables.posterior.mcse[0]);
});

test("plain descent reaches the same minimum, or says that it has not", async () => {
  const params = { model: "a*x^b", start: "a=1, b=1", method: "descent" };
  const x = steps(6, 0.5, 2);
  const columns = { x, y: x.map((value) => 1.5 * value ** 2) };
  const reached = await fit(columns, params);
  assert.equal(reached.status, "converged");
  assertClose(reached.tables.coefficients.value, [1.5, 2], 1e-10);
  const short = await fit(columns, { ...params, max_steps: 5 });
  assert.deepEqual([short.status, short.tables.coefficients.error], ["finished", [null, null]]);
  assert.ok(codes(short).includes("not-converged"));
  assert.equal(
    (await fit(columns, { ...params, model: "a + b*x", learning_rate: 3 })).status,
    "diverged",
  );
});

test("the line through the logarithms is given beside a typed power law", async () => {
  const { metrics } = await fit(decay, { model: "a*t^b + c" });
  assertClose(metrics.log_line_exponent, -0.71102316, 1e-7);
});

const shapes = {
  decay: [[3, -1, 0.2], (x, [A, c, tau]) => A * Math.exp(-x / tau) + c],
  "power-law": [[2, -0.7, 5], (x, [a, b, c]) => a * x ** b + c],
  oscillation: [
    [2, 1, 0.6, -2.5, 70],
    (x, [A, c, tau, phi, omega]) => A * Math.exp(-x / tau) * Math.cos(omega * x + phi) + c,
  ],
  gaussian: [
    [-2, 1.5, 3, 0.7, 0.03],
    (x, [A, b, c, mu, sigma]) => A * Math.exp(-(((x - mu) / sigma) ** 2) / 2) + b * x + c,
  ],
  lorentzian: [
    [4, -1, 2, 0.3, 0.08],
    (x, [A, b, c, m, width]) => A / (1 + ((2 * (x - m)) / width) ** 2) + b * x + c,
  ],
};

for (const [id, [truth, curve]] of Object.entries(shapes)) {
  test(`${id} finds its own start, at any scale`, async () => {
    const x = steps(80, 0.02, 1);
    const y = x.map((value) => curve(value, truth));
    const { status, tables } = await fit({ x, y }, { ready_model: id });
    assert.equal(status, "converged");
    assertClose(tables.coefficients.value, truth, 1e-8);
    const scaled = { x: x.map((value) => value * 1e6), y: y.map((value) => value * 1e-19) };
    const far = await fit(scaled, { ready_model: id });
    assert.equal(far.status, "converged");
    assertClose(far.tables.residuals.fit, scaled.y, 1e-28);
  });
}

test("a decay against dates is counted from the first", async () => {
  const run = await fit({ t: t.map((value) => value + 1.7e9), s, ds });
  assert.ok(codes(run).includes("origin-moved"));
  assertClose(run.tables.coefficients.value, best.with(0, best[0] * Math.exp(-1 / best[2])), 1e-6);
});

test("counts are fitted by Poisson likelihood", async () => {
  const columns = { x: [1, 2, 3, 4], n: [0, 5, 1, 14] };
  const { tables } = await fit(columns, { model: "rate*x", data_kind: "counts" });
  assertClose(
    [tables.coefficients.value[0], tables.coefficients.error[0]],
    [2, Math.sqrt(0.2)],
    1e-6,
  );
});

test("the Z peak has its reference place and width", needsSharedData, async () => {
  const { status, metrics, tables } = await lab.run("curve-fit", {
    data: await readPath(join(sharedData, "real/cms_zmumu.csv")),
    params: {
      data_kind: "histogram",
      x: "M",
      bins: 80,
      range: [70, 110],
      ready_model: "lorentzian",
    },
  });
  assert.equal(status, "converged");
  assertClose(tables.coefficients.value.slice(3), [90.799056, 3.850326], 1e-5);
  assertClose(tables.coefficients.error.slice(3), [0.028624, 0.0707], 1e-4);
  assertClose(metrics.deviance, 161.475742, 1e-5);
});

for (const [preset, params] of [
  ["x-errors", {}],
  ["peak", { bins: 30, range: [110, 140] }],
]) {
  test(`over many seeds, the errors and p-values of ${preset} are honest`, async () => {
    const count = 40;
    let [squares, chances] = [0, 0];
    for (let seed = 1; seed <= count; seed++) {
      const { metrics, tables } = await lab.run("curve-fit", { preset, params, seed });
      const { value, error, exact } = tables.coefficients;
      squares += ((value.at(-1) - exact.at(-1)) / error.at(-1)) ** 2 / count;
      chances += metrics.p_value / count;
    }
    assertClose(squares, 1, 3 * Math.sqrt(2 / count));
    assertClose(chances, 0.5, 3 / Math.sqrt(12 * count));
  });
}

test("a local minimum is not called converged", async () => {
  const run = await lab.run("curve-fit", { preset: "wrong-valley" });
  assert.equal(run.status, "finished");
  assert.ok(codes(run).includes("local-minimum"));
});

test("what the data cannot fix is null, and the rest keeps its error", async () => {
  const run = await fit(decay, { model: "A*exp(b - t/tau) + c" });
  assert.equal(run.status, "finished");
  assert.ok(codes(run).includes("not-determined"));
  assert.deepEqual(run.tables.coefficients.value.slice(0, 2), [null, null]);
  assertClose(run.tables.coefficients.error.slice(2), [1.76807407, 0.28487485], 1e-6);

  for (const columns of [
    { x: [1], y: [2] },
    { x: [3, 3, 3, 3], y: [1, 2, 3, 5] },
    { x: t, y: t.map(() => 0.1) },
    { x: t, y: t.map((x) => 2 * x + 1) },
  ]) {
    const { status, tables } = await fit(columns);
    assert.deepEqual([status, tables.coefficients.error[2]], ["finished", null]);
  }
});

test("names are columns or parameters as a student means them", async () => {
  const columns = { "t (s)": t, A: s, sigma: ds };
  const typed = await fit(columns, { model: "A*exp(-t/sigma) + c", y: "A" });
  assertClose(typed.tables.coefficients.value, best, 1e-6);
  const headed = await fit({ t, other: ds, s, ds }, { model: "s = N*exp(-t/tau) + c" });
  assert.deepEqual([headed.params.y, headed.params.sigma], ["s", "ds"]);
  assert.ok(codes(await fit(decay, { model: "a*t + e" })).includes("euler-number"));
});

for (const [params, message] of [
  [{ start: "q=1" }, /start names “q”, but the model's parameters are A, c and tau/],
  [{ start: "A=1, A=2" }, /given twice/],
  [{ fixed: "c" }, /at which value c is fixed/],
  [{ model: "a*time + b" }, /uses no column/],
  [{ model: "a*ln(t - b)", start: "a=1, b=3" }, /row 1.*logarithm of a negative number/],
  [{ data_kind: "counts" }, /Counts are whole numbers from 0, but “s” is 62.1 in row 1/],
  [{ data_kind: "histogram", range: [5] }, /two rising numbers/],
]) {
  test(`${JSON.stringify(params)} is refused with its cause`, () =>
    assert.rejects(fit(decay, params), { name: "InputError", message }));
}

test("a model may have a head, which need not list the parameters", async () => {
  const plain = (await fit(decay, { model: "a*x+b" })).tables.coefficients;
  for (const model of ["y=a*x+b", "f(x)=a*x+b", "f(x,a,b)=a*x+b", "s(t)=a*t+b", "g(u)=a*u+b"]) {
    assert.deepEqual((await fit(decay, { model })).tables.coefficients, plain, model);
  }
});
