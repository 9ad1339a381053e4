import assert from "node:assert/strict";
import { assertClose, lab } from "../support/lab.ts";
import { bestOf } from "../support/timing.ts";

const chains = 16;
const batches = 200;
const batchLength = 10_000;
const length = batches * batchLength;
const stepSize = 1.2;
const rounds = 7;
const target = 3;

const energyAt = (x, y) => (x * x + (2 * y - x * x + 1) ** 2) / 2;

/** Marsaglia's polar method gives both normals at once. It keeps no draws, only sums of x. */
function plainLoop() {
  const means = new Float64Array(chains * batches);
  let accepted = 0;
  for (let chain = 0; chain < chains; chain++) {
    let [x, y, energy] = [0, 0, energyAt(0, 0)];
    for (let batch = 0; batch < batches; batch++) {
      let sum = 0;
      for (let step = 0; step < batchLength; step++) {
        let u = 0;
        let v = 0;
        let square = 0;
        do {
          u = 2 * Math.random() - 1;
          v = 2 * Math.random() - 1;
          square = u * u + v * v;
        } while (square >= 1);
        const scale = stepSize * Math.sqrt((-2 * Math.log(square)) / square);
        const proposed = energyAt(x + scale * u, y + scale * v);
        if (proposed <= energy || Math.random() < Math.exp(energy - proposed)) {
          x += scale * u;
          y += scale * v;
          energy = proposed;
          accepted++;
        }
        sum += x;
      }
      means[chain * batches + batch] = sum / batchLength;
    }
  }
  const mean = means.reduce((sum, value) => sum + value) / means.length;
  const squares = means.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const mcse = Math.sqrt(squares / (means.length - 1) / means.length);
  return { mean, mcse, acceptance_rate: accepted / chains / length };
}

export default async function () {
  const params = { target: "banana", chains, length, step_size: stepSize };
  const [ours, theirs] = await bestOf(rounds, [() => lab.run("mcmc", { params }), plainLoop]);
  const [result, plain] = [ours.result, theirs.result];
  assert.equal(result.status, "converged");
  // x is a standard normal, so 1/mcse² independent draws would give the same error.
  for (const { mean, mcse } of [result.metrics, plain]) assertClose(mean, 0, 5 * mcse);
  assertClose(result.metrics.acceptance_rate, plain.acceptance_rate, 1e-3);
  const ourRate = result.metrics.mcse ** -2 / ours.seconds;
  const theirRate = plain.mcse ** -2 / theirs.seconds;

  const line = (rate, { seconds }) =>
    `${(rate / 1e6).toFixed(2)} million a second, at ${((1e9 * seconds) / chains / length).toFixed(1)} ns a draw`;
  console.log(`Effective samples from ${chains} chains of ${length} steps on the banana`);
  console.log(`  Converge Lab, with all its diagnostics: ${line(ourRate, ours)}`);
  console.log(`  A plain loop: ${line(theirRate, theirs)}`);
  return { name: "mcmc", ratio: ourRate / theirRate, target };
}
