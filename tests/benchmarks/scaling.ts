import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { openLab } from "../../dist/converge-lab.js";
import { clumps, web } from "../support/datasets.ts";
import { bestSeconds } from "../support/timing.ts";

// Ten times the data is ten times the job. Outgrowing the processor's caches may double the time.

const mostGrowth = { seconds: 20, bytes: 11 };

const jobs = {
  pca: ["20,000×100", (times) => ({ data: clumps(20_000 * times, 99) })],
  regression: [
    "50,000×10",
    (times) => {
      const data = clumps(50_000 * times, 10);
      return { data, params: { x: data.columns.slice(0, 10).map(({ name }) => name), y: "y" } };
    },
  ],
  pagerank: ["10⁶ links", (times) => ({ data: web(1e5 * times), params: { surfer_moves: 0 } })],
  "k-means": ["50,000×10, 6 steps", (times) => ({ data: clumps(50_000 * times, 9), steps: 6 })],
  percolation: [
    "320² sites, 20 steps",
    (times) => ({ params: { size: Math.round(320 * Math.sqrt(times)) }, steps: 20 }),
  ],
};

/** In a thread of its own, so that the engine's memory, which only grows, starts afresh. */
async function measure({ id, times }) {
  const options = jobs[id][1](times);
  const { instantiate } = WebAssembly;
  const instances = [];
  WebAssembly.instantiate = (...args) => instances[instances.push(instantiate(...args)) - 1];
  const lab = await openLab();
  const { exports } = await instances[0];
  const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
  const [seconds] = await bestSeconds(3, [() => lab.run(id, options)]);
  return { seconds, bytes: memory.buffer.byteLength };
}

if (workerData) parentPort.postMessage(await measure(workerData));

export default async function () {
  const margins = [];
  const inThread = async (job) =>
    (await once(new Worker(import.meta.filename, { workerData: job }), "message"))[0];
  const show = ({ seconds, bytes }) => `${seconds.toFixed(3)} s, ${(bytes / 1e6).toFixed(0)} MB`;
  console.log("Time and the engine's peak memory, at the usual size and at ten times it");
  for (const [id, [size]] of Object.entries(jobs)) {
    const [usual, large] = [await inThread({ id, times: 1 }), await inThread({ id, times: 10 })];
    console.log(`  ${id}, ${size}: ${show(usual)}; ${show(large)}`);
    for (const [key, most] of Object.entries(mostGrowth)) {
      margins.push(most / (large[key] / usual[key]));
    }
  }
  return { name: "scaling", ratio: Math.min(...margins), target: 1 };
}
