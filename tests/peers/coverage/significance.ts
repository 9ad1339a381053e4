import { lab } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";
import { between, dataOf, listOf, normalsFrom } from "./trial.ts";

// The null hypothesis is true in each case, so it should be kept 95 % of the time.

const test = (id, truth, simulate) => ({
  lab: "hypothesis-tests",
  name: id,
  repeats: 600,
  async trial(seed) {
    const uniform = seededRandom(seed);
    const { data, ...params } = await simulate(normalsFrom(uniform), uniform);
    const options = { data: await data, params: { test: id, repeats: 0, ...params } };
    const { metrics } = await lab.run("hypothesis-tests", options);
    const kept = { "H₀ kept": metrics.p_value >= 0.05 };
    if (truth === undefined) return kept;
    return { ...kept, interval: between(metrics.ci_low, metrics.ci_high, truth) };
  },
});

const one = (normal) =>
  dataOf(
    "v",
    listOf(6, () => 3 + 2 * normal()),
  );

const two = (normal, secondDeviation) => ({
  x: "v",
  y: "group",
  data: dataOf("v,group", [
    ...listOf(12, () => [normal(), "a"]),
    ...listOf(7, () => [secondDeviation * normal(), "b"]),
  ]),
});

function pairs(normal) {
  const pair = (level) => [level + normal(), level + normal()];
  return { x: "v", y: "w", layout: "values", data: dataOf("v,w", listOf(7, pair)) };
}

function tally(cells, trials, pick) {
  const counts = Array(cells).fill(0);
  for (let trial = 0; trial < trials; trial++) counts[pick()]++;
  return counts;
}

export const significance = [
  test("z", 3, (normal) => ({ data: one(normal), mu_0: [3], sigma: [2] })),
  test("t", 3, (normal) => ({ data: one(normal), mu_0: [3] })),
  test("paired", 0, pairs),
  test("pooled", 0, (normal) => two(normal, 1)),
  test("welch", 0, (normal) => two(normal, 3)),
  test("variance", 4, (normal) => ({ data: one(normal), variance_0: [4] })),
  test("f", 1, (normal) => two(normal, 1)),
  test("proportion", 0.3, (_, uniform) => ({
    n: 150,
    p_0: 0.3,
    successes: tally(2, 150, () => Number(uniform() < 0.3))[1],
  })),
  test("goodness-of-fit", undefined, (_, uniform) => ({
    counts: tally(6, 120, () => Math.floor(6 * uniform())),
  })),
  test("independence", undefined, (_, uniform) => {
    const counts = tally(6, 200, () => 3 * Number(uniform() < 0.4) + Math.floor(3 * uniform()));
    return { table: `${counts.slice(0, 3)};${counts.slice(3)}` };
  }),
];
