import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

const id = "error-propagation";
const draws = 20_000;
const propagate = (formula, inputs, more = {}) =>
  lab.run(id, { params: { formula, inputs, draws, ...more } });
const onData = async (text, params) =>
  lab.run(id, { data: await readText(text), params: { draws: 1000, ...params } });
const codes = ({ notices }) => notices.map(({ code }) => code);
const linear = ({ metrics }) => [metrics.value, metrics.sigma, metrics.worst_case];

test("the pendulum has its reference values, and the draws agree", async () => {
  const result = await propagate("4π²L/T²", "L=1+-0.002,T=2.006+-0.005");
  const { metrics, tables } = result;
  assertClose(linear(result), [9.81065219, 0.05269578, 0.06852785], 1e-8);
  assertClose(metrics.relative_sigma, Math.hypot(0.002, 0.01 / 2.006), 1e-15);
  assert.deepEqual([result.status, codes(result)], ["converged", []]);
  assert.deepEqual(tables.budget.name, ["L", "T"]);
  assertClose(tables.budget.slope, [metrics.value, (-2 * metrics.value) / 2.006], 1e-12);
  assertClose(tables.budget.share[0], (0.002 / metrics.relative_sigma) ** 2, 1e-12);

  const error = metrics.sigma / Math.sqrt(draws);
  assertClose(metrics.mc_mean, metrics.value * (1 + 3 * (0.005 / 2.006) ** 2), 4 * error);
  assertClose(metrics.mc_sigma, metrics.sigma, (4 * error) / Math.SQRT2);
  assertClose(metrics.coverage, 0.682689, 4 * Math.sqrt((0.683 * 0.317) / draws));
});

test("a reading that is used twice is one reading", async () => {
  const same = await propagate("x - x", "x=5+-0.3");
  assert.deepEqual([linear(same), codes(same)], [[0, 0, 0], []]);
  assertClose(linear(await propagate("x + x", "x=5+-0.3")), [10, 0.6, 0.6], 1e-15);
  assertClose(linear(await propagate("y - x", "x=5+-0.3, y=2*x")), [5, 0.3, 0.3], 1e-15);
  const two = await propagate("x + y", "x=5+-0.3, y=5+-0.3");
  assertClose(linear(two), [10, 0.3 * Math.SQRT2, 0.6], 1e-15);
});

test("correlations enter the sum and the draws, up to ±1", async () => {
  for (const rho of [-1, -0.4, 0.9, 1]) {
    const correlations = `corr(b, a) = ${rho}`;
    const { metrics } = await propagate("a - b", "a=3+-0.4, b=1+-0.3", { correlations });
    const sigma = Math.sqrt(0.25 - 2 * rho * 0.12);
    assertClose([metrics.sigma, metrics.worst_case], [sigma, 0.7], 1e-14);
    assertClose(metrics.mc_sigma, sigma, (4 * sigma) / Math.sqrt(2 * draws));
  }
});

test("three correlated inputs give NumPy's √(cᵀρc)", async () => {
  const inputs = "V=4.999+-0.0032, I=19.661e-3+-0.0095e-3, phi=1.04446+-0.00075";
  const correlations = "r(V,I)=-0.36, r(V,φ)=0.86, r(I,phi)=-0.65";
  const { metrics, tables } = await propagate("V/I*cos(phi)", inputs, { correlations });
  assertClose([metrics.value, metrics.sigma], [127.7321699281, 0.069978728], 1e-9);
  assertClose(
    tables.budget.share.reduce((sum, share) => sum + share),
    1,
    1e-12,
  );
});

test("the draws follow a lognormal and a χ², and show that first order does not", async () => {
  const lognormal = await propagate("exp(x)", "x=0+-0.5");
  const { mc_mean, mc_low, mc_median, mc_high } = lognormal.metrics;
  assertClose(mc_mean, Math.exp(0.125), (4 * 0.604) / Math.sqrt(draws));
  const ends = [mc_low, mc_median, mc_high].map(Math.log);
  assertClose(ends, [-0.5, 0, 0.5], (4 * 1.51 * 0.5) / Math.sqrt(draws));
  assert.deepEqual(codes(lognormal), ["linearisation-fails"]);

  const square = await propagate("x^2", "x=0+-1");
  assert.deepEqual([square.metrics.sigma, codes(square)], [0, ["linearisation-fails"]]);
  assertClose(square.metrics.mc_sigma, Math.SQRT2, 4 * Math.sqrt(7 / draws));
});

test("what does not exist is null", async () => {
  const ratio = await propagate("1/x", "x=1+-0.5");
  const { mc_mean, mc_sigma } = ratio.metrics;
  assert.deepEqual([ratio.status, mc_mean, mc_sigma], ["finished", null, null]);
  assert.ok(codes(ratio).includes("heavy-tails"));

  const root = await propagate("sqrt(x)", "x=0+-1");
  assert.deepEqual(linear(root), [0, null, null]);
  assertClose(root.metrics.mc_undefined, 0.5, 2 / Math.sqrt(draws));
  assert.deepEqual(codes(root), ["infinite-slope", "undefined-draws"]);
});

test("any scale and offset keeps its digits", async () => {
  for (const [value, error] of [
    [1e-200, 1e-202],
    [1e200, 1e198],
    [1e9, 1e-3],
  ]) {
    const result = await propagate("a + b", `a=${value}+-${3 * error}, b=${value}+-${4 * error}`);
    assertClose(result.metrics.sigma / error, 5, 1e-14);
    assertClose(result.metrics.mc_sigma / error, 5, 20 / Math.sqrt(2 * draws));
    assert.deepEqual(codes(result), []);
  }
});

test("inputs are read as people write them", async () => {
  for (const inputs of ["x = −2 ± 0.1", "x=-2+/-5%;", "x=(-20 + - 1)/10", "x=-2e0+−1e-1"]) {
    assertClose(linear(await propagate("3x", inputs)), [-6, 0.3, 0.3], 1e-15);
  }
  const charge = await propagate("n*e/m", "e=1.6e-19+-1%, m=2e-19+-0, n=2, z=1+-1");
  assertClose(linear(charge), [1.6, 0.016, 0.016], 1e-15);
  assert.deepEqual(codes(charge), ["exact-inputs", "unused-inputs"]);
});

test("what could be misread is refused", async () => {
  const refusals = [
    ["m=2+-1, x=1+-0.002 m", /Leave out units/],
    ["x=1.000(2)", /1.000 \+- 0.002/],
    ["x=(1.5+-0.2)e-3", /1e-3/],
    ["x=1,5+-0,1", /decimal point/],
    ["x=1+-0.2-0.1", /where the error ends/],
    ["x=1+--0.1", /cannot be negative/],
    ["x=30°+-1°", /radians/],
    ["x=1+-1, x=2+-1", /given twice/],
    ["y=1+-1", /“x” has no value/],
    ["x=-1+-0.1", /logarithm of a negative number/],
  ];
  for (const [inputs, message] of refusals)
    await assert.rejects(propagate("ln(x)", inputs), message);
  const correlated = (correlations) => propagate("a+b+c", "a=1+-1,b=1+-1,c=1+-1", { correlations });
  await assert.rejects(correlated("corr(a,b)=0.9, corr(b,c)=0.9"), /contradict/);
  await assert.rejects(correlated("corr(a,b)=1, corr(b,c)=0.1"), /contradict/);
  await assert.rejects(correlated("corr(a,b)=1.1"), /from −1 to 1/);
  await assert.rejects(correlated("corr(a,z)=0.1"), /“z” is not an input/);
});

test("scaling the errors in a run is the same as typing them larger", async () => {
  const run = await lab.start(id, { params: { formula: "x^3", inputs: "x=2+-0.125", draws } });
  run.step(500);
  await run.set({ error_scale: 4 });
  run.step(Infinity);
  assert.deepEqual(run.result().metrics, (await propagate("x^3", "x=2+-0.5")).metrics);
  assert.ok(codes(run.result()).includes("errors-scaled"));
  run.dispose();
});

const swings =
  "L (m),dL,T,T_err\n1,0.002,2.006,0.005\n0.25,0.002,,0.005\n4,0.04,4,0.03\n9,,6,0.1\n";

test("every row of a file gets its result, with errors found by their names", async () => {
  const result = await onData(swings, { row: 3 });
  const { value, error, worst_case } = result.tables.rows;
  const g = Math.PI ** 2;
  assertClose([value[0], error[0], worst_case[0]], [9.81065219, 0.05269578, 0.06852785], 1e-8);
  assertClose(linear(result), [g, g * Math.hypot(0.01, 0.015), g * 0.025], 1e-14);
  assert.deepEqual([value[1], error[1], error[3]], [null, null, null]);
  assert.deepEqual(codes(result), ["errors-found", "errors-missing", "missing-rows"]);
});

test("errors are not taken from a column that differs in case", async () => {
  const result = await onData("t,T,dT\n2,3,0.5\n", { formula: "t*T" });
  assert.deepEqual(linear(result), [6, 1, 1]);
  assert.deepEqual(codes(result), ["errors-found", "exact-inputs"]);
});

test("inputs name the columns of a file without a header", async () => {
  const inputs = 'V="column 1"+-"column 2", I="column 3"+-1%';
  const result = await onData("6,0.08,2\n9,0.3,3\n", { formula: "V/I", inputs, exclude: [1] });
  assertClose(linear(result), [3, Math.hypot(0.1, 0.03), 0.13], 1e-15);
  assert.deepEqual([result.tables.budget.name, result.tables.rows.row], [["V", "I"], [2]]);
});

test("computed columns that share a reading stay correlated in the lab", async () => {
  const computed = "a = (x ± 0.1) + (y ± 0.2); b = x - y";
  const result = await onData("x,y\n3,1\n", { computed, formula: "a + b" });
  assertClose(linear(result), [6, 0.2, 0.2], 1e-15);
});

test("a fit takes the errors of its own y, whatever else differs only in case", async () => {
  const data = await readText("0,0\n1,10\n2,20\n");
  const computed = "t = column2 ± 1; T = t/10";
  const { metrics } = await lab.run("regression", {
    data,
    params: { computed, x: ["column 1"], y: "T" },
  });
  assertClose([metrics.slope, metrics.slope_error], [1, 0.07071068], 1e-8);
});

test("an angle that seems to be in degrees is named", async () => {
  const warns = async (formula, inputs) =>
    codes(await propagate(formula, inputs, { draws: 10 })).includes("angle-in-radians");
  assert.ok(await warns("sin(i)/sin(r)", "i=45+-0.1, r=28+-0.1"));
  assert.ok(await warns("sin((A + D)/2)", "A=60, D=38+-0.1"));
  assert.ok(!(await warns("sin(i*pi/180)", "i=45+-1")));
  assert.ok(!(await warns("sin(i)", "i=(45+-1)*pi/180")));
  assert.ok(!(await warns("cos(w*t + p)", "w=20+-0.1, t=3, p=1")));
  const rows = await onData("i,di\n0,0.1\n10,0.1\n", { formula: "tan(i)" });
  assert.ok(codes(rows).includes("angle-in-radians"));
});
