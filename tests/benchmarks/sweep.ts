import assert from "node:assert/strict";
import { lab } from "../support/lab.ts";

const rounds = 3;
const target = 1.6;
const plan = { preset: "tempering", parameter: "temperature", from: 0.4, to: 4, repeats: 6 };

export default async function () {
  const best = [Infinity, Infinity];
  const results = [];
  for (let round = 0; round < rounds; round++) {
    for (const workers of [1, 2]) {
      const start = performance.now();
      results.push(await lab.sweep("mcmc", { ...plan, workers }));
      best[workers - 1] = Math.min(best[workers - 1], (performance.now() - start) / 1000);
    }
  }
  for (const result of results) assert.deepEqual(result, results[0]);
  console.log(`A sweep of ${results[0].runs.length} runs, by the clock, best of ${rounds}`);
  console.log(`  On one thread: ${best[0].toFixed(2)} s`);
  console.log(`  On two workers, with their start: ${best[1].toFixed(2)} s`);
  return { name: "sweep", ratio: best[0] / best[1], target };
}
