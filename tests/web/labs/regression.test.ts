import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import {
  assertClose,
  lab,
  needsSharedData,
  readPath,
  readText,
  sharedData,
} from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";

const run = (options) => lab.run("regression", options);
const csv = (header, rows) => [header, ...rows.map((row) => row.join())].filter(Boolean).join("\n");
const fit = async (header, rows, params = {}) =>
  run({ data: await readText(csv(header, rows)), params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const notice = ({ notices }, wanted) => notices.find(({ code }) => code === wanted)?.message;
const range = (count) => Array.from({ length: count }, (_, index) => index);
const zip = (...columns) => columns[0].map((_, row) => columns.map((column) => column[row]));
const assertRelative = (actual, expected, tolerance) =>
  assertClose(
    actual.map((value, index) => value / expected[index]),
    expected.map(() => 1),
    tolerance,
  );

// Σ(x − 3)² = 10, Σ(x − 3)(y − 4) = 6 and Σ(y − 4)² = 6, so the line is 2.2 + 0.6x and Σr² = 2.4.
const xs = [1, 2, 3, 4, 5];
const ys = [2, 4, 5, 4, 5];
const five = zip(xs, ys);

describe("NIST's certified values", needsSharedData, () => {
  const digits = (value, exact) =>
    Math.min(15, -Math.log10(Math.abs(value - exact) / (Math.abs(exact) || 1)));
  const sets = {
    Norris: {},
    NoInt1: { intercept: false },
    NoInt2: { intercept: false },
    Filip: { degree: 10 },
    Longley: {},
    Wampler1: { degree: 5 },
    Wampler2: { degree: 5 },
    Wampler3: { degree: 5 },
  };
  for (const [name, params] of Object.entries(sets)) {
    test(name, async (context) => {
      const text = readFileSync(join(sharedData, `nist/linear/${name}.dat`), "utf8");
      const certified = [...text.matchAll(/^\s+B\d+\s+(\S+)\s+(\S+)/gm)];
      const data = await readText(text.slice(text.lastIndexOf("Data:") + "Data:".length).trim());
      const result = await run({ data, params });
      const { value, error } = result.tables.coefficients;
      assert.equal(value.length, certified.length);
      const fewest = (ours, place) =>
        Math.min(...certified.map((row, term) => digits(ours[term], Number(row[place]))));
      const found = [
        fewest(value, 1),
        fewest(error, 2),
        digits(result.metrics.residual_sd, Number(/Deviation +([\d.]\S+)/.exec(text)[1])),
        digits(result.metrics.r_squared, Number(/R-Squared\s+(\S+)/.exec(text)[1])),
      ];
      context.diagnostic(`digits of values, errors, s and R²: ${found.map((d) => d.toFixed(1))}`);
      assert.ok(Math.min(...found) >= 12);
      assert.ok(!codes(result).includes("rank-deficient"));
    });
  }
});

test("an ordinary fit has the textbook errors, covariance, intervals and predictions", async () => {
  const { metrics, tables, status } = await fit("x,y", five, { predict_at: [3, 6] });
  assert.equal(status, "converged");
  assert.deepEqual(tables.coefficients.name, ["intercept", "x"]);
  assertClose(tables.coefficients.value, [2.2, 0.6], 1e-15);
  assertClose(tables.coefficients.error, [0.88, 0.08].map(Math.sqrt), 1e-15);
  assertClose([metrics.intercept, metrics.slope], [2.2, 0.6], 1e-15);
  assertClose([metrics.intercept_error ** 2, metrics.slope_error ** 2], [0.88, 0.08], 1e-15);
  assertClose(
    [...tables.covariance.w0, ...tables.covariance.w1],
    [0.88, -0.24, -0.24, 0.08],
    1e-15,
  );
  assertClose([metrics.residual_sd ** 2, metrics.residual_sd_n ** 2], [0.8, 0.48], 1e-15);
  assertClose([metrics.r_squared, metrics.loss, metrics.degrees_of_freedom], [0.6, 0.48, 3], 1e-15);
  assertClose(tables.residuals.residual, [-0.8, 0.6, 1, -0.6, -0.2], 1e-15);
  // Student's t with 3 degrees of freedom, from SciPy.
  assertClose(tables.intervals.high[1], 0.6 + 3.18244631 * Math.sqrt(0.08), 1e-8);
  assertClose(tables.intervals.p_value[1], 0.12402706, 1e-8);
  assertClose(tables.intervals.error_n[1], Math.sqrt(0.048), 1e-15);
  assertClose(tables.predictions.value, [4, 5.8], 1e-15);
  assertClose(tables.predictions.error, [0.16, 0.88].map(Math.sqrt), 1e-15);
  assertClose(tables.predictions.new_point_error, [0.96, 1.68].map(Math.sqrt), 1e-15);
});

test("error bars are absolute", async () => {
  const result = await fit("x,y,sigma", zip([0, 1, 2], [0, 1, 2], [0.1, 0.1, 0.1]));
  assert.deepEqual(result.tables.coefficients.value, [0, 1]);
  assertClose(result.metrics.slope_error, 0.07071068, 1e-8);
  assert.equal(result.metrics.chi_squared, 0);
});

test("degree 0 gives the weighted mean", async () => {
  const { tables } = await fit("x,y,dy", zip([1, 2], [10, 15], [1, 2]), { degree: 0 });
  assertClose(
    [...tables.coefficients.value, ...tables.coefficients.error],
    [11, 0.8 ** 0.5],
    1e-15,
  );
});

test("χ² gives its verdict on the error bars", async () => {
  for (const [sigma, verdict] of [
    [0.1, "too-small"],
    [1, "consistent"],
    [10, "too-large"],
  ]) {
    const result = await fit("x,y,error", zip(xs, ys, Array(5).fill(sigma)));
    assert.deepEqual(codes(result), [`error-bars-${verdict}`]);
    assertClose(result.metrics.reduced_chi_squared * sigma ** 2, 0.8, 1e-14);
    assertClose(result.tables.intervals.scaled_error[1], Math.sqrt(0.08), 1e-14);
    if (sigma === 1) assertClose(result.metrics.p_value, 0.49363462, 1e-8);
  }
});

test("the nearby Pantheon supernovae", needsSharedData, async () => {
  const { metrics, tables } = await run({
    data: await readPath(join(sharedData, "real/pantheon_supernovae.txt")),
    params: { computed: "L = log10(zcmb)", filter: "zcmb < 0.1", x: ["L"], y: "mb", sigma: "dmb" },
  });
  assertClose(tables.coefficients.value, [24.12528, 5.18635], 5e-6);
  assertClose(tables.coefficients.error, [0.05461, 0.03758], 5e-6);
  assertClose([metrics.rows, metrics.chi_squared], [211, 225.055], 5e-4);
});

test("ridge spares the intercept, and gives posterior deviations", async () => {
  const result = await fit("x,y", five, { lambda: 2 });
  const variance = 2.5 / 3;
  assertClose(result.tables.coefficients.value, [2.5, 6 / 12], 1e-15);
  assertClose(
    result.tables.coefficients.error.map((error) => error ** 2 / variance),
    [1 / 5 + 9 / 12, 1 / 12],
    1e-15,
  );
  assertClose([result.metrics.loss, result.metrics.prior_sd ** 2], [3 / 5, variance / 2], 1e-15);
  assert.match(notice(result, "posterior-errors"), /posterior deviations/);

  const { metrics } = await fit("x,y,sigma", zip(xs, ys, Array(5).fill(0.5)), { lambda: 8 });
  assertClose([metrics.slope, metrics.slope_error ** -2], [24 / 48, 48], 1e-13);
});

test("ridge penalises the plain powers, with or without an intercept", async () => {
  // XᵀX + I = [[56, 225], [225, 980]] and Xᵀy = (66, 252).
  const { tables } = await fit("x,y", five, { degree: 2, intercept: false, lambda: 1 });
  assertClose(tables.coefficients.value, [7980 / 4255, -738 / 4255], 1e-15);
  assert.deepEqual(tables.coefficients.name, ["x", "x²"]);
});

describe("bad scaling is not a lack of rank", () => {
  test("a parabola far from the origin", async () => {
    const rows = range(5).map((i) => [99998 + i, (i - 2) ** 2]);
    const { tables, metrics } = await fit("x,y", rows, { degree: 2 });
    assert.deepEqual(tables.coefficients.value, [1e10, -2e5, 1]);
    assert.deepEqual([metrics.rank, metrics.r_squared], [3, 1]);
  });

  test("an x that spans six powers of ten", async () => {
    const rows = range(7).map((i) => [10 ** i, i]);
    assert.equal((await fit("x,y", rows, { degree: 6 })).metrics.rank, 7);
  });

  test("units and offsets change only what they should", async () => {
    const random = seededRandom(3);
    const rows = range(30).map(() => [Math.round(99 * random()), random(), random(), random()]);
    const plain = (await fit("a,b,c,y", rows)).tables.coefficients;
    const scaled = rows.map(([a, b, c, y]) => [a + 1e12, b * 1e-19, c * 1e25, y * 1e-30]);
    const odd = (await fit("a,b,c,y", scaled)).tables.coefficients;
    for (const key of ["value", "error"]) {
      const expected = [1e-30, 1e-11, 1e-55].map((factor, j) => factor * plain[key][j + 1]);
      assertRelative(odd[key].slice(1), expected, 1e-12);
    }
  });
});

describe("a rank-deficient problem gets the minimum-norm answer", () => {
  test("one column is a rounded multiple of another, beside one in tiny units", async () => {
    const tiny = [1, -2, 0, 2, -1].map((value) => value * 1e-20);
    const result = await fit(
      "a,b,c,y",
      zip(
        xs.map((x) => x / 10),
        xs.map((x) => 0.3 * x),
        tiny,
        ys,
      ),
    );
    const { value, error } = result.tables.coefficients;
    assertRelative(value, [2.2, 0.6, 1.8, -3e19], 1e-13);
    assert.deepEqual(error.slice(1, 3), [null, null]);
    assertRelative([error[0], error[3]], [Math.sqrt(0.825), 1e20 * Math.sqrt(0.075)], 1e-13);
    assert.match(notice(result, "rank-deficient"), /“a” and “b”.*minimum-norm/);
    assert.deepEqual([result.metrics.rank, result.metrics.degrees_of_freedom], [3, 2]);
  });

  test("more columns than rows, as λ tends to 0", async () => {
    const rows = zip([1, 0], [1, 1], [0, 1], [1, 2]);
    for (const lambda of [0, 1e-30]) {
      const { tables } = await fit("a,b,c,y", rows, { intercept: false, lambda });
      assertClose(tables.coefficients.value, [0, 1, 1], 1e-15);
      assert.deepEqual(tables.coefficients.error, [null, null, null]);
    }
  });

  test("where 32 digits cannot find it, there is no answer", async () => {
    const result = await fit(
      "x,y",
      zip(
        xs.map((x) => 2000 + x),
        ys,
      ),
      { degree: 14 },
    );
    assert.deepEqual([result.status, codes(result)], ["finished", ["beyond-precision"]]);
    assert.deepEqual(result.tables.coefficients.value, Array(15).fill(null));
  });

  test("a constant x has no slope, and predicts only at its own value", async () => {
    const rows = zip([0.1, 0.1, 0.1], [1, 2, 6]);
    const { metrics, tables } = await fit("x,y", rows, { predict_at: [0.1, 0.2] });
    assertClose(tables.coefficients.value, [3, 0], 1e-15);
    assert.deepEqual([metrics.slope, metrics.intercept], [null, null]);
    assert.deepEqual(tables.predictions.value, [3, null]);
  });
});

test("without a point to spare there are no errors, unless they were given", async () => {
  assert.deepEqual((await fit("x,y", five.slice(0, 2))).tables.coefficients.error, [null, null]);
  const { metrics } = await fit("x,y,dy", zip([0, 1], [0, 2], [3, 4]));
  assertClose(metrics.slope_error, 5, 1e-14);
  assert.equal(metrics.p_value, null);
  assert.equal((await fit("x,y", zip(xs, Array(5).fill(0.1)))).metrics.r_squared, null);
});

test("what cannot be fitted is refused, with the cause", async () => {
  await assert.rejects(fit("x,y,dy", zip(xs, ys, [1, 1, 0, 1, 1])), /positive.*row 3/);
  await assert.rejects(fit("x,y", five, { degree: 0, intercept: false }), /nothing to fit/);
  await assert.rejects(fit("x,y", five, { exclude: xs }), /No row is left/);
  await assert.rejects(fit("x,y", five, { x: ["y"], y: "y" }), /both x and y/);
  await assert.rejects(fit("x,y", zip([1e60, 2e60], [1, 2]), { degree: 2 }), /powers of ten/);
});

test("columns are picked as a student would mean them", async () => {
  const rows = zip(xs, [3, 1, 4, 1, 5], ys, [1, 2, 1, 2, 1]);
  for (const [header, x, y, sigma] of [
    ["t,dt,s,ds", ["t"], "s", "ds"],
    ["a,b,y,sigma", ["a", "b"], "y", "sigma"],
    ["trial,mass,length,period", ["mass", "length"], "period", ""],
    ["z,x,y,w", ["x"], "y", ""],
  ]) {
    const result = await fit(header, rows);
    assert.deepEqual([result.params.x, result.params.y, result.params.sigma], [x, y, sigma]);
    assert.ok(notice(result, "columns-guessed").includes(y));
  }
});

test("Anscombe's four sets share a line, and the odd points are named", async () => {
  const results = [];
  for (const set of [1, 2, 3, 4]) {
    results.push(await run({ preset: "anscombe", params: { x: [`x${set}`], y: `y${set}` } }));
    const { intercept, slope, slope_error, r_squared } = results.at(-1).metrics;
    assertClose([intercept, slope, slope_error, r_squared], [3, 0.5, 0.118, 0.667], 0.003);
  }
  assert.deepEqual(results.map(codes), [[], [], ["outliers"], ["decisive-points"]]);
  assert.match(notice(results[2], "outliers"), /row 3\./);
});

test("Longley's columns inflate each other's errors", async () => {
  const result = await run({ preset: "longley" });
  assertRelative(result.tables.coefficients.value.slice(-1), [1829.15146461355], 1e-13);
  // The variance inflation of GNP is 1788.5, by statsmodels.
  assert.match(notice(result, "collinear"), /“GNP” \(42 times\)/);
});

test("intervals cover the truth as often as they say", async () => {
  const repeats = 150;
  for (const error_bars of [true, false]) {
    let covered = 0;
    for (const seed of range(repeats)) {
      const params = { points: 4, level: 0.8, error_bars, dataset: error_bars ? "train" : "wave" };
      if (!error_bars) params.points = 6;
      const { low, high } = (await run({ seed, params })).tables.intervals;
      const truth = error_bars ? 25 : 2;
      covered += low[1] < truth && truth < high[1];
    }
    assertClose(covered / repeats, 0.8, 3 * Math.sqrt(0.16 / repeats));
  }
});

test("many rows give the closed form", async () => {
  const count = 40_000;
  const rows = range(count).map((i) => [1.7e9 + i, 3 * i + [1, -1, -1, 1][i % 4]]);
  const { metrics } = await fit("x,y", rows);
  const error = Math.sqrt(count / (count - 2) / ((count ** 3 - count) / 12));
  assertRelative([metrics.slope, metrics.slope_error], [3, error], 1e-14);
});

test("live changes give what a fresh run gives", async () => {
  const params = { degree: 2, exclude: [3], lambda: 0.5 };
  const live = await lab.start("regression");
  live.step(Infinity);
  await live.set(params);
  assert.deepEqual(live.result().tables, (await run({ params })).tables);
  live.dispose();
});

test("a dragged point moves the fit, and says so", async () => {
  const scene = await start("regression", engine.presetValues("regression", "anscombe"));
  const params = scene.act("moved", [0, 9, 10]);
  assert.deepEqual(params, { moved: [1, 9, 10] });
  const result = await run({ preset: "anscombe", params });
  assert.match(notice(result, "points-moved"), /row 1/);
  const { x, y } = result.tables.residuals;
  assert.deepEqual([x[0], y[0]], [9, 10]);
  assertClose(result.metrics.slope, (await fit("x,y", zip(x, y))).metrics.slope, 1e-15);
});

test("a coefficient that is open has no error, even beside the powers of a date", async () => {
  const rows = range(12).map((i) => {
    const [a, b] = [1.7e9 + ((i * i) % 17) * 5.3, ((7 * i) % 11) * 0.91];
    return [a, b, a + b, Math.sin(i)];
  });
  const { tables } = await fit("a,b,c,y", rows, { x: ["a", "b", "c"], y: "y", degree: 2 });
  assert.deepEqual(tables.coefficients.error.slice(1, 4), [null, null, null]);
  assert.ok(tables.coefficients.error.slice(4).every((error) => error > 0));
});

test("unticking all but one x leaves y as it was", async () => {
  for (const [preset, x, y] of [
    ["rank-deficient", "celsius", "length"],
    ["rank-deficient", "fahrenheit", "length"],
    ["longley", "GNP", "employed"],
  ]) {
    const { params } = await lab.run("regression", { preset, params: { x: [x] } });
    assert.equal(params.y, y);
  }
});
