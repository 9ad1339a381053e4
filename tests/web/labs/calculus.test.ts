import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab } from "../../support/lab.ts";

const run = (preset, params = {}) => lab.run("calculus", { preset, params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const upTo = (n, term) => Array.from({ length: n + 1 }, (_, k) => term(k));
const factorial = (n) => Number(upTo(n, (k) => BigInt(k || 1)).reduce((a, b) => a * b));
const isMissing = (value) => !Number.isFinite(value);

function assertDigits(actual, expected, tolerance = 1e-15) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, k) => {
    assertClose(actual[k], value, tolerance * Math.abs(value));
  });
}

async function coefficients(formula, at, degree = 60) {
  const { tables } = await run("taylor", { formula, at: [at], degree, window: [at - 1, at + 1] });
  return [...tables.series.coefficient];
}

test("Taylor coefficients are right to the last digit, up to order 60", async () => {
  const even = (term) => (k) => (k % 2 ? 0 : (-1) ** (k / 2) * term(k));
  const cases = [
    ["exp(x)", 0, (k) => 1 / factorial(k)],
    ["cos(x)", 0, even((k) => 1 / factorial(k))],
    ["sin(x)/x", 0, even((k) => 1 / factorial(k + 1))],
    ["sin(x + pi/2)", 0, even((k) => 1 / factorial(k))],
    ["1/(1 + x^2)", 0, even(() => 1)],
    ["ln(x)", 2, (k) => (k ? -((-0.5) ** k) / k : Math.LN2)],
    ["exp(20x)*exp(-19x)", 0, (k) => 1 / factorial(k)],
    ["sin(x)^2 + cos(x)^2", 0.7, (k) => (k ? 0 : 1)],
    ["1e-150/(1 - x)", 0, () => 1e-150],
    ["(1 - 4x)^-0.5", 0, (k) => factorial(2 * k) / factorial(k) ** 2],
  ];
  for (const [formula, at, term] of cases) {
    assertDigits(await coefficients(formula, at), upTo(60, term));
  }
});

test("each function of the language is undone by its inverse, term by term", async () => {
  const identities = [
    ...["sin", "cos", "tan", "sinh", "tanh"].map((name) => `a${name}(${name}(x))`),
    "acosh(cosh(x))",
    "log1p(expm1(x))",
    "log10(10^x) + log2(2^x) - cbrt(x^3)",
    "sqrt(hypot(x, 1)^2 - 1)",
    "atan2(sin(x), cos(x))",
    "ln(logistic(x)/logistic(-x))",
    "x*(erf(x) + erfc(x))",
    "mod(x + 4, 2) + floor(x) + ceil(x) - round(x + 1)",
    "if(0 < x < 1 and not x == 2, max(min(abs(x), 1), 0)*sign(x), 1/0)",
  ];
  for (const formula of identities) {
    assertDigits(await coefficients(formula, 0.3, 12), [0.3, 1, ...Array(11).fill(0)]);
  }
});

test("coefficients agree with mpmath's where doubles would lose every digit", async () => {
  const cases = [
    ["sin(x)/x", 0.001, 40, 2.9893094020059607e-50],
    ["(exp(x) - 1)/x", 0.1, 30, 1.339838637520886e-34],
    ["x^x", 1.5, 25, -1.1974453303158487e-7],
    ["erf(x)", 2, 20, -1.985458764148174e-9],
    ["tan(sin(x)) - sin(tan(x))", 0.01, 3, 1.1669889306445488e-8],
  ];
  for (const [formula, at, order, expected] of cases) {
    assertDigits([(await coefficients(formula, at, order))[order]], [expected]);
  }
});

test("a series ends where the derivatives do, and says why", async () => {
  const cases = [
    ["abs(x)", [0], "not-smooth"],
    ["x*abs(x)", [0, 0], "not-smooth"],
    ["1 + x^2.5", [1, 0, 0], "not-smooth"],
    ["if(x == 0, 5, x)", [5], "not-smooth"],
    ["1/x", [], "no-value"],
    ["(1 - cos(x))/x^2", [0.5, 0, -1 / 24, 0], "hole"],
  ];
  for (const [formula, expected, code] of cases) {
    const result = await run("taylor", { formula, at: [0], degree: 3 });
    assertDigits([...result.tables.series.coefficient], expected);
    assert.equal(codes(result)[0], code, formula);
  }
  await assert.rejects(
    run("taylor", { formula: "x*y" }),
    /1 variable, but the formula has x and y/,
  );
  await assert.rejects(run("taylor", { formula: "ln(x - 20)" }), /logarithm of a negative number/);
  await assert.rejects(run("taylor", { window: [3, -3] }), /lower end must come first/);
});

test("the radius reaches to the nearest pole, and beyond it the sums go astray", async () => {
  const outside = await run("radius");
  assertDigits([outside.metrics.remainder], [1.2 ** 32 / 2.44], 1e-14);
  assertClose(outside.metrics.polynomial, (1 - 1.2 ** 32) / 2.44, 1e-12);
  assert.deepEqual(codes(outside), ["outside-radius"]);
  const cases = [
    ["1/(1 + x^2)", 1, Math.SQRT2],
    ["tan(x)", 0, Math.PI / 2],
    ["sqrt(x)", 3, 3],
    ["ln(1 + e^x)", 0, Math.PI],
  ];
  for (const [formula, at, radius] of cases) {
    assertDigits([(await run("radius", { formula, at: [at] })).metrics.radius], [radius], 0.02);
  }
  assert.ok(isMissing((await run("radius", { formula: "sin(x)/x" })).metrics.radius));
});

test("secants miss the slope as theory says, until rounding or a corner intervenes", async () => {
  const { metrics: m } = await run("tangent");
  assert.deepEqual([m.derivative, m.second_derivative, m.h], [0.5625, 2.5, 1.25 / 1024]);
  assertClose(m.secant, 0.5625 + 1.25 * m.h + m.h ** 2 / 3, 1e-12);
  assertClose(m.central_secant, 0.5625 + m.h ** 2 / 3, 1e-12);
  const rounded = await run("rounding");
  assert.ok(Math.abs(rounded.metrics.secant - Math.E) > 0.01);
  assert.deepEqual(codes(rounded), ["rounding"]);
  const { metrics: corner } = await run("corner");
  assert.ok(isMissing(corner.derivative));
  assertClose([corner.left_secant, corner.secant], [-2 + corner.h, 2 + corner.h], 1e-11);
});

test("critical points are found and told apart, and poles are not among them", async () => {
  const { tables } = await run("critical-points");
  assertClose([...tables.critical_points.x], [-1.81003793, 0.1682544, 1.64178353], 1e-8);
  assertClose([...tables.inflections.x], [-1, 1], 1e-15);
  const cases = [
    ["3x^4 - 4x^3", { 0: "neither", 1: "minimum" }],
    ["x^4 - 4x^3 + 6x^2 - 4x + 1", { 1: "minimum" }],
    ["x^3 - 3e-12*x", { "-1e-6": "maximum", "1e-6": "minimum" }],
    ["x^3 + 1e-12*x", {}],
    ["exp(-1e6*(x - 0.3)^2)", { 0.3: "maximum" }],
    [
      "1e-150*abs(x^2 - 1)",
      { "-1": "minimum at a corner", 0: "maximum", 1: "minimum at a corner" },
    ],
    ["1/(x - 0.5)^2", {}],
    ["tan(x)", {}],
    ["x*ln(x)", { [1 / Math.E]: "minimum" }],
  ];
  for (const [formula, points] of cases) {
    const found = (await run("critical-points", { formula })).tables.critical_points;
    const expected = Object.entries(points).sort(([a], [b]) => a - b);
    assert.deepEqual(
      found.kind,
      expected.map(([, kind]) => kind),
      formula,
    );
    assertDigits(
      [...found.x],
      expected.map(([x]) => Number(x)),
    );
  }
  const dense = await run("critical-points", { formula: "sin(1/x)" });
  assert.ok(isMissing(dense.metrics.critical_points) && codes(dense).includes("too-intricate"));
});

test("m and L are the extremes of f″ over the window, or are withheld", async () => {
  const bounds = async (formula, window) => {
    const { metrics } = await run("parabolas", { formula, window });
    return [metrics.least_curvature, metrics.greatest_curvature];
  };
  assertClose(await bounds("exp(x)", [-1, 2]), [Math.exp(-1), Math.exp(2)], 1e-13);
  assertClose(await bounds("exp(-x^2)", [-3, 3]), [-2, 4 * Math.exp(-1.5)], 1e-13);
  assert.deepEqual(await bounds("x^4", [-1, 2]), [0, 48]);
  assert.deepEqual(await bounds("if(abs(x) < 1, x^2/2, abs(x) - 0.5)", [-2, 2]), [0, 1]);
  assert.deepEqual((await bounds("x^2 + abs(x)", [-1, 1])).map(isMissing), [false, true]);
  assert.deepEqual((await bounds("abs(x)^1.5", [-1, 1])).map(isMissing), [false, true]);
  assert.deepEqual((await bounds("1/x", [-1, 1])).map(isMissing), [true, true]);
});

test("duals match their closed forms, and none is given from too small a window", async () => {
  const information = (p) => p * Math.log(p) + (1 - p) * Math.log(1 - p);
  const cases = [
    ["ln(1 + e^x)", 0.7, [information(0.7), Math.log(7 / 3), 1 / 0.21]],
    ["2x^2", 4, [2, 1, 1 / 4]],
    ["exp(x)", 3, [3 * Math.log(3) - 3, Math.log(3), 1 / 3]],
    ["x*ln(x)", 0.5, Array(3).fill(Math.exp(-0.5))],
  ];
  for (const [formula, p, expected] of cases) {
    const { metrics: m } = await run("dual", { formula, slope: [p] });
    assertClose([m.dual, m.maximiser, m.dual_second_derivative], expected, 1e-13);
  }
  assert.equal((await run("dual", { formula: "abs(x)", slope: [0.5] })).metrics.dual, 0);
  const tied = await run("dual-not-convex", { slope: [0] });
  assert.ok(tied.metrics.dual === 1 && isMissing(tied.metrics.maximiser));
  assert.deepEqual(codes(tied), ["not-convex"]);
  for (const formula of ["x^2/2", "x^2 - x^4/100"]) {
    const beyond = await run("dual", { formula, slope: [5.001] });
    assert.ok(isMissing(beyond.metrics.dual) && codes(beyond).includes("beyond-window"), formula);
  }
});

test("a minimising sequence falls to the infimum, attained or not", async () => {
  const cases = [
    ["exp(x)", "closed", [0, 1], 1, [0]],
    ["exp(x)", "open", [0, 1], 1, []],
    ["exp(x)", "line", [0, 1], 0, []],
    ["1/x", "ray", [1, 21], 0, []],
    ["x^4 - 2x^2", "closed", [-2, 2.1], -1, [-1, 1]],
    ["(x - 100)^2 + 1e15", "line", [-3, 3], 1e15, [100]],
    ["if(x > 0.3, x, 2)", "closed", [0, 1], 0.3, []],
    ["-(1 + 1/x)^x", "ray", [1, 9], -Math.E, []],
  ];
  for (const [formula, set, window, infimum, minimisers] of cases) {
    const { metrics: m, status, tables } = await run("minimiser", { formula, set, window });
    assertClose([m.infimum, m.minimisers], [infimum, minimisers.length], 1e-14);
    assertClose(m.value, infimum, 1e-10);
    assert.equal(status, minimisers.length > 0 ? "converged" : "finished", formula);
    if (minimisers.length > 0)
      assert.ok(
        minimisers.some((x) => Math.abs(x - m.x) < 1e-7),
        formula,
      );
    assert.ok(tables.sequence.value.every((value, n, all) => n === 0 || value <= all[n - 1]));
  }
  const away = await run("no-minimiser", { formula: "x^2*exp(-x)", window: [-1, 5] });
  assert.deepEqual(
    [away.metrics.minimiser, away.status, codes(away)],
    [0, "finished", ["elsewhere"]],
  );
  for (const [formula, set] of [
    ["ln(x)", "open"],
    ["x^3", "line"],
  ]) {
    const result = await run("open-end", { formula, set });
    assert.deepEqual([result.status, codes(result)], ["diverged", ["unbounded"]], formula);
  }
});

test("gradient, directional derivative and Hessian match those worked by hand", async () => {
  const params = { surface: "x^2*y + exp(x - y)", point: [1, 1], angle: 30 };
  const { metrics: m } = await run("gradient", params);
  const [c, s] = [Math.sqrt(3) / 2, 0.5];
  assert.deepEqual([m.value, m.gradient_x, m.gradient_y, m.gradient_norm], [2, 3, 0, 3]);
  assert.deepEqual([m.hessian_xx, m.hessian_xy, m.hessian_yy], [3, 1, 1]);
  assertClose(
    [m.directional_derivative, m.predicted_directional_derivative],
    [3 * c, 3 * c],
    1e-14,
  );
  assertClose(m.directional_curvature, 3 * c * c + 2 * c * s + s * s, 1e-14);
  assertClose([m.least_curvature, m.greatest_curvature], [2 - Math.SQRT2, 2 + Math.SQRT2], 1e-14);
  for (const surface of ["hypot(x, y)", "max(x, y)", "cbrt(x^3 + y^3)"]) {
    assert.ok(isMissing((await run("saddle", { surface })).metrics.gradient_x), surface);
  }
  const found = (await run("saddle")).tables.critical_points;
  const x = Math.sqrt(17 / 8);
  assert.deepEqual(found.kind, ["minimum", "saddle", "minimum"]);
  assertClose([...found.x, ...found.y], [-x, 0, x, x / 4, 0, -x / 4], 1e-14);
});

test("the nearest point of a convex set gives a line that supports it", async () => {
  const nearest = ({ metrics: m }) => [m.nearest_x, m.nearest_y, m.distance, m.overshoot];
  for (const angle of [0.3, 2, 4.4]) {
    // A point of the ellipse, and its normal.
    const b = [2 * Math.cos(angle), Math.sin(angle)];
    const length = Math.hypot(b[0] / 4, b[1]);
    const n = [b[0] / 4 / length, b[1] / length];
    for (const out of [1.1, 0, -0.1]) {
      const result = await run("separating-line", { point: b.map((v, i) => v + out * n[i]) });
      assertClose(nearest(result), [...b, Math.abs(out), 0], 1e-12);
      assertClose([result.metrics.normal_x, result.metrics.normal_y], n, 1e-11);
    }
  }
  assertClose(nearest(await run("supporting-corner")), [1, 1, Math.hypot(1.2, 0.6), 0], 1e-12);
  assert.deepEqual(codes(await run("not-convex")), ["not-convex"]);
  assert.deepEqual(codes(await run("separating-line", { level: [-1] })), ["no-boundary"]);
});

test("a radius that the coefficients cannot tell is left undefined, and the probe stays near", async () => {
  for (const formula of ["e^(-1/x^2)", "exp(x^-1)", "sin(1/x)", "x^x"]) {
    const near = await run("taylor", { formula, at: [1], degree: 40 });
    assert.ok(isMissing(near.metrics.radius), formula);
    assert.ok(near.metrics.remainder < 1e-4, formula);
    const far = await run("taylor", { formula, at: [1], probe: [3] });
    assert.deepEqual(codes(far), ["terms-grow"], formula);
  }
});

test("the line of slope 1 touches eˣ at 0 exactly", async () => {
  const { metrics } = await run("dual", { formula: "exp(x)", slope: [1] });
  assertClose([metrics.maximiser, metrics.dual], [0, -1], 0);
});

test("xy is not taken for one variable", async () => {
  for (const surface of ["xy", "x^2 + xy"]) {
    await assert.rejects(run("gradient", { surface }), /Write a product as x\*y/);
  }
});
