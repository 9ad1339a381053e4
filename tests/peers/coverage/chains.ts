import { lab } from "../../support/lab.ts";
import { seededRandom } from "../../support/random.ts";
import { byRow, dataOf, listOf, normalsFrom, within } from "./trial.ts";

// Runs that the lab calls unconverged count too: that verdict looks at the exact answer.

const mean = (name, params) => ({
  lab: "mcmc",
  name: `${name}, mean ± 1.96 MCSE`,
  repeats: 300,
  async trial(seed) {
    const table = (await lab.run("mcmc", { params: { burn_in: 200, ...params }, seed })).tables
      .summary;
    return byRow(table, (i) => within(table.mean[i], table.mcse[i], table.exact_mean[i]));
  },
});

const gaussian = { target: "gaussian", correlation: 0.6 };

export const chains = [
  mean("Metropolis", { ...gaussian, step_size: 1.5, length: 1400 }),
  mean("MALA", { ...gaussian, sampler: "mala", step_size: 0.9, length: 1000 }),
  mean("HMC", { ...gaussian, sampler: "hmc", step_size: 0.4, leapfrog_steps: 6, length: 600 }),
  mean("tempering, three modes", { sampler: "tempering", rungs: 3, length: 2200 }),
  mean("double well", { target: "double-well", temperature: 4, length: 4200 }),
  {
    lab: "mcmc",
    name: "a line, mean ± 1.96 SD",
    repeats: 300,
    async trial(seed) {
      const normal = normalsFrom(seededRandom(seed));
      const truth = [3, 2];
      const rows = listOf(8, (x) => [x, truth[0] + truth[1] * x + 0.5 * normal(), 0.5]);
      const data = await dataOf("x,y,sigma", rows);
      const options = { preset: "line", data, params: { length: 1700 }, seed };
      const table = (await lab.run("mcmc", options)).tables.summary;
      return byRow(table, (i) => within(table.mean[i], table.sd[i], truth[i]));
    },
  },
];
