import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-wasm";

// TensorFlow.js on its WebAssembly backend: with SIMD, on one thread, and without its debug checks.

tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
tf.enableProdMode();
assert.ok(await tf.setBackend("wasm"));
assert.ok(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"));

export { tf };
