import { assertClose, lab } from "../support/lab.ts";
import { bestOf } from "../support/timing.ts";

const size = 512;
const temperature = 2 / Math.log(1 + Math.SQRT2);
const sweeps = 400;
const burnIn = 200;
const rounds = 3;
const target = 8;

/** Sweeps in order, with a table of chances and an inline xorshift. Gives the mean energy a spin. */
function plainLoop() {
  const spins = new Int8Array(size * size).fill(1);
  const limits = Int32Array.from(
    [0, 2, 4],
    (lift) => Math.exp((-2 * lift) / temperature) * 2 ** 30,
  );
  const last = size - 1;
  let state = 1;
  let energy = -2 * size * size;
  let sum = 0;
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (let y = 0; y < size; y++) {
      const row = y * size;
      const above = ((y - 1) & last) * size;
      const below = ((y + 1) & last) * size;
      for (let x = 0; x < size; x++) {
        const beside = spins[row + ((x - 1) & last)] + spins[row + ((x + 1) & last)];
        const lift = spins[row + x] * (beside + spins[above + x] + spins[below + x]);
        if (lift > 0) {
          state ^= state << 13;
          state ^= state >>> 17;
          state ^= state << 5;
          if (state >>> 2 >= limits[lift >> 1]) continue;
        }
        spins[row + x] = -spins[row + x];
        energy += 2 * lift;
      }
    }
    if (sweep >= burnIn) sum += energy;
  }
  return sum / (sweeps - burnIn) / size ** 2;
}

export default async function () {
  const params = { size, temperature, sweeps, burn_in: burnIn, method: "metropolis", scan: false };
  const energyInLab = async () => (await lab.run("ising", { params })).metrics.energy;
  const [ours, theirs] = await bestOf(rounds, [energyInLab, plainLoop]);
  // So few sweeps from an aligned start leave both a little below Onsager's −√2.
  assertClose(ours.result, theirs.result, 0.01);
  assertClose(ours.result, -Math.SQRT2, 0.03);

  const speed = ({ seconds }) =>
    `${((sweeps * size ** 2) / seconds / 1e6).toFixed(0)} million a second`;
  console.log(
    `Metropolis updates of ${size}×${size} spins at the critical point, best of ${rounds}`,
  );
  console.log(`  Converge Lab, with its averages: ${speed(ours)}`);
  console.log(`  A plain loop: ${speed(theirs)}`);
  return { name: "ising", ratio: theirs.seconds / ours.seconds, target };
}
