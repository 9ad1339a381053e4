import { lab } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";
import { between, byRow, dataOf, listOf, normalsFrom, within } from "./trial.ts";

const normals = (seed) => normalsFrom(seededRandom(seed));

/** The trial of a line whose truth is 3 + 2x, or is drawn from the prior that λ stands for. */
const line = (points, bars, lambda = 0) =>
  async function trial(seed) {
    const normal = normals(seed);
    const truth = [3, lambda > 0 ? normal() / Math.sqrt(lambda) : 2];
    const rows = listOf(points, (x) => {
      const sigma = bars ? 1 + (x % 3) : 1;
      return [x, truth[0] + truth[1] * x + sigma * normal(), ...(bars ? [sigma] : [])];
    });
    const data = await dataOf(bars ? "x,y,sigma" : "x,y", rows);
    const { intervals } = (await lab.run("regression", { data, params: { lambda } })).tables;
    return byRow(intervals, (i) => between(intervals.low[i], intervals.high[i], truth[i]));
  };

const curve = (preset, repeats) => ({
  lab: "curve-fit",
  name: preset,
  repeats,
  async trial(seed) {
    const table = (await lab.run("curve-fit", { preset, seed })).tables.coefficients;
    return byRow(table, (i) => within(table.value[i], table.error[i], table.exact[i]));
  },
});

const decayData = (seed, bars) => {
  const normal = normals(seed);
  const point = (i) => [i / 4, 10 * Math.exp(-i / 12) + 0.3 * normal(), ...(bars ? [0.3] : [])];
  return dataOf(bars ? "x,y,sigma" : "x,y", listOf(bars ? 12 : 60, point));
};
const decay = { model: "A*exp(-x/tau)", start: "A=10, tau=3" };
const decayTruth = { A: 10, tau: 3 };

const likelihood = (preset, n) => ({
  lab: "likelihood",
  name: `${preset}, n = ${n}`,
  repeats: 400,
  async trial(seed) {
    const params = { n, repeats: 0 };
    const table = (await lab.run("likelihood", { preset, params, seed })).tables.estimates;
    return byRow(table, (i) => within(table.value[i], table.error[i], table.exact[i]));
  },
});

const propagation = (name, correlation) => ({
  lab: "error-propagation",
  name,
  repeats: 1000,
  async trial(seed) {
    const normal = normals(seed);
    const [first, second] = [normal(), normal()];
    const period = 2 + 0.01 * (correlation * first + Math.sqrt(1 - correlation ** 2) * second);
    const params = {
      inputs: `L=${1 + 0.008 * first}+-0.008, T=${period}+-0.01`,
      correlations: `corr(L,T)=${correlation}`,
      draws: 10,
    };
    const { value, sigma } = (await lab.run("error-propagation", { params })).metrics;
    return { g: within(value, sigma, Math.PI ** 2) };
  },
});

/** The a-th smallest of a + b − 1 uniform numbers follows Beta(a, b). */
const coin = (a, b, tosses) => ({
  lab: "bayes",
  name: `${tosses} tosses, truth from Beta(${a}, ${b})`,
  repeats: 1000,
  async trial(seed) {
    const bias = listOf(a + b - 1, seededRandom(seed)).sort((p, q) => p - q)[a - 1];
    const params = { bias, tosses, prior_a: a, prior_b: b };
    const { metrics } = await lab.run("bayes", { params, seed });
    return { bias: between(metrics.credible_low, metrics.credible_high, bias) };
  },
});

export const fits = [
  { lab: "regression", name: "5 points", repeats: 1000, trial: line(5, false) },
  { lab: "regression", name: "error bars", repeats: 1000, trial: line(8, true) },
  { lab: "regression", name: "ridge, truth from prior", repeats: 1000, trial: line(4, true, 2) },
  curve("decay", 400),
  curve("peak", 200),
  curve("x-errors", 200),
  {
    lab: "curve-fit",
    name: "no error bars",
    repeats: 400,
    async trial(seed) {
      const data = await decayData(seed, false);
      const table = (await lab.run("curve-fit", { data, params: decay })).tables.coefficients;
      return byRow(table, (i, name) => within(table.value[i], table.error[i], decayTruth[name]));
    },
  },
  {
    lab: "curve-fit",
    name: "posterior, mean ± 1.96 SD",
    repeats: 300,
    async trial(seed) {
      const data = await decayData(seed, true);
      const params = { ...decay, posterior: true, draws: 2000 };
      const table = (await lab.run("curve-fit", { data, params, seed })).tables.posterior;
      return byRow(table, (i, name) => within(table.mean[i], table.error[i], decayTruth[name]));
    },
  },
  likelihood("gaussian", 200),
  likelihood("exponential", 100),
  likelihood("detector", 400),
  likelihood("lighthouse", 200),
  likelihood("weighted", 8),
  propagation("independent inputs", 0),
  propagation("correlated inputs", 0.8),
  coin(1, 1, 10),
  coin(2, 6, 60),
  {
    lab: "classification",
    name: "logistic, 200 rows",
    repeats: 600,
    async trial(seed) {
      const uniform = seededRandom(seed);
      const normal = normalsFrom(uniform);
      const truth = [-0.5, 1, -0.7];
      const rows = listOf(200, () => {
        const [u, v] = [normal(), normal()];
        const chance = 1 / (1 + Math.exp(-truth[0] - truth[1] * u - truth[2] * v));
        return [u, v, Number(uniform() < chance)];
      });
      const options = { data: await dataOf("u,v,label", rows), params: { method: "newton" } };
      const table = (await lab.run("classification", options)).tables.weights;
      return byRow(table, (i) => within(table.value[i], table.error[i], truth[i]));
    },
  },
];
