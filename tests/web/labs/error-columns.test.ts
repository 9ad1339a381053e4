import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertClose, lab, readText } from "../../support/lab.ts";

// With x = 1 … 5, Σ(x − 3)² = 10. So the slope is 0.6, and equal error bars σ give it σ/√10.
const ys = [2, 4, 5, 4, 5];
const fileOf = (header, cells) =>
  readText([header, ...ys.map((y, row) => cells(row + 1, y).join())].filter(Boolean).join("\n"));
const codes = ({ notices }) => notices.map(({ code }) => code);

const fits = {
  regression: (data, { x, ...params }) =>
    lab.run("regression", { data, params: { ...params, ...(x && { x: [x] }) } }),
  "curve-fit": (data, params) =>
    lab.run("curve-fit", { data, params: { ...params, model: "a + b*x" } }),
};

for (const [id, fit] of Object.entries(fits)) {
  describe(id, () => {
    const slopeError = ({ tables }) => tables.coefficients.error[1];

    for (const [header, cells, params] of [
      ["x,y,sigma", (x, y) => [x, y, 0.2], {}],
      ["y,x,sigma", (x, y) => [y, x, 0.2], {}],
      ["t,U,error,V,sigma", (x, y) => [x, -y, 7, y, 0.2], { x: "t", y: "V" }],
      ["t,dt,T,dT", (x, y) => [x, 0, y, 0.2], { x: "t", y: "T" }],
      ["t (s),V (V),dV (mV)", (x, y) => [x, y, 200], {}],
      ["t [s],U [V],dU [mV]", (x, y) => [x, y, 200], {}],
      ["t,V,xerr,yerr", (x, y) => [x, y, 0, 0.2], {}],
      ["t (s),v (mm/s),error (m/s)", (x, y) => [x, y, 0.0002], {}],
      ["t (s),V (V),error (%)", (x, y) => [x, y, 20 / y], {}],
      ["t,V", (x, y) => [x, y], { x: "t", y: "W", computed: "sigma = 0.2; W = V + 1" }],
    ]) {
      test(`“${header}” has error bars of 0.2`, async () => {
        const result = await fit(await fileOf(header, cells), params);
        assertClose(slopeError(result), 0.2 / Math.sqrt(10), 1e-9);
      });
    }

    for (const [header, params, isSaid] of [
      ["x,y,sigma", { x: "x", y: "ly", computed: "ly = ln(y)" }, true],
      ["t,V,dy", { x: "t", y: "V2", computed: "V2 = V^2" }, true],
      ["I,V,error", { x: "V", y: "I" }, true],
      ["x,y,dy", { x: "y", y: "x" }, false],
      ["t,T,dt", { x: "t", y: "T" }, false],
    ]) {
      test(`“${header}” has no error bars of ${params.y}`, async () => {
        const result = await fit(await fileOf(header, (x, y) => [x, y, 0.2]), params);
        assert.equal(result.params.sigma, "");
        assert.equal(codes(result).includes("error-bars-unused"), isSaid);
      });
    }

    test("units that cannot be converted are pointed out", async () => {
      const data = await fileOf("n,t (min),dt (s)", (x, y) => [x, y, 0.2]);
      assert.ok(codes(await fit(data, {})).includes("units-differ"));
    });

    test("a constant column is not guessed to be y", async () => {
      const data = await fileOf("", (x, y) => [x, 0.1, y, 0.2]);
      assert.equal((await fit(data, {})).params.y, data.columns[2].name);
    });
  });
}

test("errors in x are converted, and are not those of a formula in x", async () => {
  const data = await fileOf("x (m),y,dx (cm),dy", (x, y) => [x, y, 10, 0.2]);
  const clean = await fileOf("x,y,dx,dy", (x, y) => [x, y, 0.1, 0.2]);
  const errors = async (file) => (await fits["curve-fit"](file, {})).tables.coefficients.error;
  assertClose(await errors(data), await errors(clean), 1e-8);
  const { params } = await fits["curve-fit"](clean, { computed: "u = 1/x", x: "u", y: "y" });
  assert.equal(params.sigma_x, "");
});

test("errors that are found for a formula are in the units of their values", async () => {
  const data = await readText("V (V),dV (mV),I (A),dI (%)\n2,60,0.5,4\n4,60,1,4");
  const { metrics } = await lab.run("error-propagation", { data, params: { formula: "V/I" } });
  assertClose([metrics.value, metrics.sigma], [4, 4 * 0.05], 1e-12);
});

test("a factor that reaches only the error is pointed out", async () => {
  for (const [inputs, isSaid] of [
    ["a=30+-1*pi/180", true],
    ["a=1.5+-0.1*10^-3", true],
    ["a=(30+-1)*pi/180", false],
    ["a=1.5*10^-3+-1*10^-4", false],
    ["a=1+-0.1/sqrt(3)", false],
  ]) {
    const params = { formula: "a", inputs };
    const result = await lab.run("error-propagation", { params, steps: 0 });
    assert.equal(codes(result).includes("factor-of-error"), isSaid, inputs);
  }
});

test("a weighted average converts its error bars", async () => {
  const data = await fileOf("V (V),dV (mV)", (_, y) => [y, 200]);
  const params = { model: "weighted", repeats: 0 };
  const { metrics } = await lab.run("likelihood", { data, params });
  assertClose(metrics.error, 0.2 / Math.sqrt(5), 1e-12);
});
