import assert from "node:assert/strict";

export const codesOf = (result) => result.notices.map(({ code }) => code);

/** The metric lies within four of its own error bars of an outside answer. */
export function assertAgrees({ metrics }, key, expected) {
  const [value, error] = [metrics[key], metrics[`${key}_error`]];
  assert.ok(
    value !== null && error > 0 && Math.abs(value - expected) <= 4 * error,
    `${key} is ${value} ± ${error}, not ${expected}`,
  );
}

/** Over many seeds, the misses in units of the error bar have mean 0 and deviation 1. */
export async function assertHonest(seeds, runSeed, key, expected) {
  let [sum, squares] = [0, 0];
  for (let seed = 1; seed <= seeds; seed++) {
    const { metrics } = await runSeed(seed);
    const miss = (metrics[key] - expected) / metrics[`${key}_error`];
    sum += miss;
    squares += miss * miss;
  }
  const [mean, spread] = [sum / seeds, Math.sqrt(squares / seeds)];
  assert.ok(Math.abs(mean) < 4 / Math.sqrt(seeds), `${key} is biased by ${mean} errors`);
  assert.ok(Math.abs(spread - 1) < 4 / Math.sqrt(2 * seeds), `${key} scatters by ${spread} errors`);
}

/** Where a run gives an error bar, 1.96 of it reach the answer about 95 % of the time. */
export async function assertCovers(seeds, runSeed, key, expected) {
  let [given, covered] = [0, 0];
  for (let seed = 1; seed <= seeds; seed++) {
    const { metrics } = await runSeed(seed);
    if (metrics[`${key}_error`] === null) continue;
    given++;
    if (Math.abs(metrics[key] - expected) < 1.96 * metrics[`${key}_error`]) covered++;
  }
  assert.ok(given > seeds / 2, `only ${given} of ${seeds} runs give ${key}`);
  const least = 0.95 - 2 * Math.sqrt((0.95 * 0.05) / given);
  assert.ok(covered / given > least, `${covered} of ${given} bars of ${key} cover`);
}
