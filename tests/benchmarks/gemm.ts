import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { assertClose } from "../support/lab.ts";
import { seededRandom } from "../support/random.ts";
import { tf } from "../support/tensorflow.ts";
import { bestSeconds } from "../support/timing.ts";

const side = 768;
const rounds = 60;
const target = 1.5;

async function loadKernel() {
  const build = new URL("../../build/", import.meta.url);
  execFileSync("cmake", ["--build", fileURLToPath(build), "--target", "gemm_benchmark"]);
  const { default: create } = await import(new URL("gemm_benchmark.mjs", build).href);
  return create();
}

export default async function () {
  const random = seededRandom(1);
  const factors = [0, 1].map(() => Float32Array.from({ length: side ** 2 }, () => random() - 0.5));

  const kernel = await loadKernel();
  const [a, b, c] = [0, 1, 2].map(() => kernel._malloc(4 * side ** 2));
  const view = (address) => kernel.HEAPF32.subarray(address / 4, address / 4 + side ** 2);
  view(a).set(factors[0]);
  view(b).set(factors[1]);

  const tensors = factors.map((values) => tf.tensor2d(values, [side, side]));
  let product = tf.matMul(...tensors);
  const unseen = Array.from({ length: rounds }, () => tf.tensor2d(factors[1], [side, side]));
  const [ours, theirs, theirsAfresh] = await bestSeconds(rounds, [
    () => {
      view(c).fill(0);
      kernel._addSquareProduct(c, a, b, side);
    },
    () => {
      product.dispose();
      product = tf.matMul(...tensors);
    },
    // The backend packs a second factor the first time that it meets it. Ours packs every time.
    () => tf.matMul(tensors[0], unseen.pop()).dispose(),
  ]);
  assertClose([...view(c)], [...product.dataSync()], 3e-5);

  const speed = (seconds) => `${((2 * side ** 3) / seconds / 1e9).toFixed(1)} GFLOP/s`;
  console.log(`A product of ${side}×${side} floats, best of ${rounds}`);
  console.log(`  Converge Lab: ${speed(ours)}`);
  console.log(`  TensorFlow.js, WASM, with one factor already packed: ${speed(theirs)}`);
  console.log(`  TensorFlow.js, WASM, with a new factor: ${speed(theirsAfresh)}`);
  return { name: "gemm", ratio: theirs / ours, target };
}
