import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-wasm";

// TensorFlow.js on its WebAssembly backend: with SIMD, on one thread, and without its debug checks.

tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
tf.enableProdMode();
assert.ok(await tf.setBackend("wasm"));
assert.ok(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"));

export { tf };

/**
 * The least processor time, in seconds, that each piece of work takes. They take turns, so that a
 * busy machine slows them alike.
 */
export async function bestSeconds(rounds, works) {
  const best = works.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      const before = process.cpuUsage();
      await work();
      const { user, system } = process.cpuUsage(before);
      best[index] = Math.min(best[index], (user + system) / 1e6);
    }
  }
  return best;
}
