import { lab } from "../../support/lab.ts";
import { isingTruths, percolationTruths } from "./small-lattices.ts";
import { between, exact, metricsWithin, simulation } from "./trial.ts";

const preset = (id, name, params, truths, repeats) =>
  simulation(id, name, { preset: name, params }, truths, repeats);

const smallIsing = isingTruths(2.5);
const ising = (method) =>
  simulation(
    "ising",
    `4 × 4, ${method}`,
    { params: { size: 4, temperature: 2.5, method, scan: false } },
    smallIsing,
  );

// No formula gives χ of a larger lattice. A run of the other method, 100 times as long, stands in.
const warm = { size: 12, temperature: 2.5, scan: false };
let longRun = null;
const warmIsing = {
  lab: "ising",
  name: "12 × 12, metropolis against wolff",
  repeats: 300,
  async trial(seed) {
    longRun ??= await lab.run("ising", { params: { ...warm, method: "wolff", sweeps: 400_000 } });
    const { magnetization, susceptibility } = longRun.metrics;
    const params = { ...warm, method: "metropolis", sweeps: 4000 };
    return metricsWithin(await lab.run("ising", { params, seed }), {
      magnetization,
      susceptibility,
    });
  },
};

export const simulations = [
  preset("monte-carlo", "direct", { length: 500 }, { pi: Math.PI }),
  preset("monte-carlo", "chain", { length: 2000 }, { pi: Math.PI }),
  preset("monte-carlo", "ball", { dimension: 5, length: 300 }, exact("volume", "shell_share"), 400),
  preset("limit-theorems", "large-numbers", { length: 100 }, exact("mean"), 400),
  preset("limit-theorems", "correlated", { length: 1000 }, exact("mean")),
  preset("limit-theorems", "central-limit", { length: 500 }, exact("mean")),
  preset("limit-theorems", "divisor", { length: 1000 }, exact("variance", "biased_variance")),
  {
    lab: "limit-theorems",
    name: "bootstrap, 50 skewed values",
    repeats: 400,
    async trial(seed) {
      const params = { law: "exponential", rate: 0.5, statistic: "mean", n: 50, length: 1000 };
      const { metrics } = await lab.run("limit-theorems", { preset: "bootstrap", params, seed });
      return { mean: between(metrics.interval_low, metrics.interval_high, 2) };
    },
  },
  preset("random-walk", "cloud", { walkers: 500, length: 40 }, exact("diffusion", "mean_square")),
  preset(
    "random-walk",
    "perrin",
    {},
    { diffusion: "predicted_diffusion", ...exact("avogadro") },
    300,
  ),
  preset("random-walk", "real-camera", {}, { diffusion: "predicted_diffusion" }, 300),
  preset(
    "random-walk",
    "langevin",
    { potential: "harmonic", walkers: 200 },
    exact("mean_x", "energy"),
    200,
  ),
  ising("metropolis"),
  ising("wolff"),
  warmIsing,
  simulation(
    "ising",
    "16 × 16, critical",
    { params: { size: 16, temperature: 2.269, scan: false } },
    { energy: "finite_lattice_energy" },
    200,
  ),
  preset("hard-spheres", "two-rods", { length: 100 }, exact("wall_share")),
  preset("hard-spheres", "reject", { length: 200 }, exact("wall_share", "acceptance")),
  preset("hard-spheres", "two-discs", { length: 400 }, exact("wall_share")),
  simulation(
    "percolation",
    "4 × 4",
    { params: { size: 4, p: 0.6, samples: 400 } },
    { ...percolationTruths(0.6), ...exact("isolated_sites") },
    400,
  ),
  preset("random-graph", "emergence", { nodes: 2001, graphs: 40 }, exact("giant_fraction"), 600),
  preset("markov-chain", "metropolis", {}, exact("frequency", "energy"), 400),
  preset("bayes", "areas", { samples: 1000 }, exact("posterior")),
  preset("bayes", "logistic", { samples: 1000 }, exact("error_rate")),
  preset("distributions", "normal", { samples: 300 }, { sample_mean: "mean" }),
  preset("distributions", "normal-vector", { samples: 1000 }, exact("correlation")),
  preset("random-numbers", "rejection", { draws: 300 }, exact("mean"), 300),
  preset("entropy", "divergence", {}, { surprise_p: "entropy", surprise_q: "cross_entropy" }),
  preset("entropy", "deviations", { tosses: 20, samples: 3000 }, exact("probability"), 400),
  preset("max-entropy", "penguins", { samples: 300 }, exact("total_variance")),
];
