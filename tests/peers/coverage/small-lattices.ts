import { listOf } from "./trial.ts";

// Exact averages on a 4 × 4 lattice, summed over all of its states.

const side = 4;
const sites = side * side;

/** The means of what `measure` gives for each state, the first of which is the state's weight. */
function averages(measure) {
  const sums = [];
  for (let state = 0; state < 2 ** sites; state++) {
    const [weight, ...values] = measure(listOf(sites, (site) => (state >> site) & 1));
    [1, ...values].forEach((value, k) => {
      sums[k] = (sums[k] ?? 0) + weight * value;
    });
  }
  return sums.slice(1).map((sum) => sum / sums[0]);
}

export function isingTruths(temperature) {
  const [m, mSquared, e, eSquared] = averages((bits) => {
    const spin = (x, y) => 2 * bits[(x % side) + side * (y % side)] - 1;
    let [total, energy] = [0, 0];
    for (let site = 0; site < sites; site++) {
      const [x, y] = [site % side, Math.floor(site / side)];
      total += spin(x, y) / sites;
      energy -= (spin(x, y) * (spin(x + 1, y) + spin(x, y + 1))) / sites;
    }
    const weight = Math.exp((-sites * energy) / temperature);
    return [weight, Math.abs(total), total ** 2, energy, energy ** 2];
  });
  return {
    magnetization: m,
    energy: e,
    susceptibility: (sites * (mSquared - m * m)) / temperature,
    heat_capacity: (sites * (eSquared - e * e)) / temperature ** 2,
  };
}

/** Empties the cluster of a site, and returns its sites. */
function takeCluster(occupied, site) {
  if (!occupied[site]) return [];
  occupied[site] = 0;
  const x = site % side;
  const neighbours = [
    site - side,
    site + side,
    x > 0 ? site - 1 : -1,
    x < side - 1 ? site + 1 : -1,
  ];
  return [site, ...neighbours.flatMap((next) => takeCluster(occupied, next))];
}

export function percolationTruths(p) {
  const [spanning, largest] = averages((occupied) => {
    const weight = occupied.reduce((product, bit) => product * (bit ? p : 1 - p), 1);
    const clusters = listOf(sites, (site) => takeCluster(occupied, site));
    const spans = (cluster) => Math.min(...cluster) < side && Math.max(...cluster) >= sites - side;
    return [weight, clusters.some(spans), Math.max(...clusters.map(({ length }) => length))];
  });
  return { spanning_probability: spanning, largest_cluster: largest / sites };
}
