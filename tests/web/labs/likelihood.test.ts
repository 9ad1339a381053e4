import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

// Expected values that are not closed forms come from SciPy.

const values = [1.4, 2.1, 2.6, 3.3, 4.2, 5.9, 7.5, 12.8];
const runOn = async (text, params = {}) =>
  lab.run("likelihood", { data: await readText(text), params: { repeats: 0, ...params } });
const fit = (list, params) => runOn(["length", ...list].join("\n"), params);
const codes = ({ notices }) => notices.map(({ code }) => code);

test("a Gaussian gives the mean and both deviations, under any offset", async () => {
  const { status, metrics, tables } = await fit([1, 2, 3, 6].map((x) => x + 1e9));
  const sigma = Math.sqrt(14 / 4);
  assert.equal(status, "converged");
  assertClose(tables.estimates.value, [1e9 + 3, sigma], 1e-12);
  assertClose(tables.estimates.error, [sigma / 2, sigma / Math.sqrt(8)], 1e-12);
  assertClose(
    [metrics.sample_sd, metrics.standard_error],
    [Math.sqrt(14 / 3), Math.sqrt(14 / 12)],
    1e-12,
  );
});

for (const [params, estimates, errors] of [
  [{ model: "exponential" }, [4.975], [4.975 / Math.sqrt(8)]],
  [{ model: "detector", range: [1] }, [3.975], [3.975 / Math.sqrt(8)]],
  [{ model: "detector" }, [4.17852532], [1.67689037]],
  [{ model: "typed", density: "exp(-x/l)", range: [1, 20] }, [4.17852532], [1.67689037]],
  [{ model: "lighthouse" }, [3.3054927, 1.5438536], [1.5438536 / 2, 1.5438536 / 2]],
  [
    { model: "typed", density: "1/((x - a)^2 + b^2)", range: [] },
    [3.3054927, 1.5438536],
    [1.5438536 / 2, 1.5438536 / 2],
  ],
  [{ model: "typed", density: "exp(-x/l)" }, [4.975], [4.975 / Math.sqrt(8)]],
  [{ model: "typed" }, [2.33510312, 2.13052689], [1.09443887, 1.11359707]],
]) {
  test(`${JSON.stringify(params)} gives its estimates and Fisher errors`, async () => {
    const { status, tables } = await fit(values, params);
    assert.equal(status, "converged");
    assertClose(tables.estimates.value, estimates, 1e-5);
    assertClose(tables.estimates.error, errors, 1e-5);
  });
}

test("a typed density may have a pole at its end, and any scale", async () => {
  const shares = [0.3, 0.62, 0.81, 0.9, 0.97, 0.995];
  const power = -shares.length / shares.reduce((sum, x) => sum + Math.log(1 - x), 0);
  const pole = await fit(shares, { model: "typed", density: "(1 - x)^(b - 1)", range: [0, 1] });
  assert.equal(pole.status, "converged");
  assertClose(pole.metrics.estimate, power, 1e-4);
  const tiny = await fit(
    values.map((x) => x * 1e-12),
    { model: "typed" },
  );
  assertClose(tiny.tables.estimates.value[1], 2.13052689e-12, 1e-17);
});

test("the weighted average comes with its consistency check", async () => {
  const { metrics, notices } = await runOn("g,dg\n10,1\n13,2\n", { sigma: "dg" });
  assertClose([metrics.estimate, metrics.error], [10.6, Math.sqrt(0.8)], 1e-12);
  assertClose([metrics.chi_squared, metrics.birge_ratio], [1.8, Math.sqrt(1.8)], 1e-12);
  assertClose(metrics.p_value, 0.17971249, 1e-8);
  assert.ok(codes({ notices }).includes("error-bars-consistent"));
  for (const [text, code] of [
    ["10,0.1\n13,0.2\n", "error-bars-too-small"],
    ["10,100\n11,100\n12,100\n", "error-bars-too-large"],
  ]) {
    assert.ok(codes(await runOn(text, { model: "weighted" })).includes(code));
  }
  assert.ok(codes(await runOn("g,dg\n10,1\n13,2\n")).includes("errors-unused"));
});

test("five Gaussian values give σ its known bias, and μ Student's coverage", async () => {
  const { bias, error, exact_bias, coverage } = (
    await lab.run("likelihood", { preset: "small-sample" })
  ).tables.repeats;
  const exact = 2 * (Math.sqrt(2 / 5) * (0.75 * Math.sqrt(Math.PI)) - 1);
  assertClose(exact_bias, [0, exact], 1e-12);
  assertClose(bias, [0, exact], 4 * error[1]);
  assertClose(coverage[0], 0.57835, 4 * Math.sqrt(0.25 / 5000));
});

for (const [params, fisher] of [
  [{ model: "gaussian" }, 2 / Math.sqrt(300)],
  [{ model: "exponential" }, 5 / Math.sqrt(300)],
  [{ model: "lighthouse" }, 2 * Math.sqrt(2 / 300)],
  [{ model: "detector", true_lambda: 4.17852532 }, 1.67689037 * Math.sqrt(8 / 300)],
  [{ model: "typed", values: "k=3, s=2" }, 0.52015339 * Math.sqrt(60 / 300)],
]) {
  test(`repeats of ${params.model} scatter as Fisher's information says`, async () => {
    const repeats = 300;
    const { metrics } = await lab.run("likelihood", { params: { ...params, n: 300, repeats } });
    assertClose(metrics.predicted_spread, fisher, 1e-5);
    assertClose(metrics.spread, fisher, (3.5 * fisher) / Math.sqrt(2 * repeats));
    assertClose(metrics.bias, 0, (4 * fisher) / Math.sqrt(repeats));
    assertClose(metrics.coverage, 0.6827, 3.5 * Math.sqrt(0.217 / repeats));
  });
}

test("a likelihood without a maximum gives no estimate", async () => {
  for (const [list, params] of [
    [[0.1, 0.1, 0.1], { parameter: 2 }],
    [[12, 15, 19], { model: "detector" }],
    [[1, 4], { model: "lighthouse" }],
  ]) {
    const run = await fit(list, { ...params, repeats: 10 });
    assert.deepEqual(
      [run.status, run.metrics.estimate, run.metrics.error],
      ["finished", null, null],
    );
    assert.ok(codes(run).includes("no-maximum"));
  }
  const short = await lab.run("likelihood", { preset: "short-detector" });
  assert.deepEqual([short.metrics.bias, short.metrics.spread], [null, null]);
});

test("a typed Gaussian is not cut off at 0 unless its range says so", async () => {
  const params = { model: "typed", density: "exp(-(x - m)^2/(2*s^2))" };
  const deviation = Math.sqrt(values.reduce((sum, x) => sum + (x - 4.975) ** 2, 0) / 8);
  assertClose((await fit(values, params)).tables.estimates.value, [4.975, deviation], 1e-5);
  assert.ok((await fit(values, { ...params, range: [0] })).metrics.estimate < 4);
});

test("the lighthouse is found from two clusters of flashes", async () => {
  // Ferguson's closed form for four values a < b < c < d.
  const [a, b, c, d] = [-10.1, -9.9, 30, 30.05];
  const divisor = d - c + b - a;
  const exact = [b * d - a * c, Math.sqrt((d - c) * (c - b) * (d - a) * (b - a))];
  const { tables } = await fit([a, b, c, d], { model: "lighthouse" });
  assertClose(tables.estimates.value, [exact[0] / divisor, exact[1] / divisor], 1e-7);
  const few = await lab.run("likelihood", { preset: "lighthouse", params: { n: 4 } });
  assert.ok(!codes(few).includes("repeats-without-estimate"));
});

test("a density with a kink is not called converged", async () => {
  const run = await fit([...values, 3], {
    model: "typed",
    density: "exp(-abs(x - m)/b)",
    range: [],
  });
  assert.equal(run.status, "finished");
  assert.ok(codes(run).includes("estimate-inexact"));
});

for (const [params, message] of [
  [{ model: "detector", range: [2, 20] }, /from 2 to 20, but the data has 1.4 in row 1/],
  [{ model: "weighted" }, /needs a column of error bars/],
  [{ model: "typed", density: "A*exp(-x/s)" }, /only scales the density/],
  [{ model: "typed", density: "exp(-u/s)" }, /Write the density in x/],
]) {
  test(`${JSON.stringify(params)} is refused with its cause`, () =>
    assert.rejects(fit(values, params), { name: "InputError", message }));
}

test("a typed density may have a head, or be written in t", async () => {
  const data = await readText("time\n1\n2\n4\n9\n");
  for (const density of ["rho(x) = exp(-x/s)", "p(u) = exp(-u/s)", "exp(-t/tau)"]) {
    const params = { model: "typed", density, repeats: 0 };
    const { metrics } = await lab.run("likelihood", { data, params });
    assertClose([metrics.estimate, metrics.error], [4, 2], 1e-4);
  }
});

test("a clock is not taken for the values, and a tally is not passed over in silence", async () => {
  const run = async (text) =>
    lab.run("likelihood", { data: await readText(text), params: { repeats: 0 } });
  const logged = await run("t,V\n0,5\n0.5,7\n1,4\n1.5,8\n2,6\n");
  assert.deepEqual([logged.params.x, logged.metrics.estimate], ["V", 6]);
  const tally = await run("length,count\n1.2,5\n1.3,70\n1.7,4\n");
  assert.ok(tally.notices.some(({ code }) => code === "counts-unused"));
});
