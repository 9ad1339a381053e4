import assert from "node:assert/strict";
import Papa from "papaparse";
import { readDataset } from "../../dist/converge-lab.js";
import { seededRandom } from "../support/random.ts";

const size = 24_000_000;
const names = ["a", "b", "c", "d", "e", "f", "g", "h"];

/** Integers, short decimals, exponents and all 17 digits, as instruments and programs write them. */
function makeCsv() {
  const random = seededRandom(1);
  const spellings = [
    () => Math.floor(1e5 * random()),
    () => (200 * random() - 100).toFixed(4),
    () => random().toFixed(6),
    () => (random() - 0.5).toFixed(6),
    () => (1000 * random()).toFixed(2),
    () => random().toPrecision(8),
    () => (1e-6 * random()).toExponential(5),
    () => random(),
  ];
  const lines = [names.join()];
  for (let length = 0; length < size; length += lines.at(-1).length + 1) {
    lines.push(spellings.map((spell) => spell()).join());
  }
  return new TextEncoder().encode(lines.join("\n"));
}

async function timed(read) {
  const start = performance.now();
  const result = await read();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export default async function () {
  const bytes = makeCsv();
  const readWithPapa = () =>
    Papa.parse(new TextDecoder().decode(bytes), { dynamicTyping: true, delimiter: "," }).data;
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < 9; round++) {
    const our = await timed(() => readDataset({ name: "numbers.csv", bytes }));
    const their = await timed(readWithPapa);
    const rows = their.result.slice(1);
    assert.deepEqual(
      our.result.columns.map(({ values }) => values),
      names.map((_, column) => Float64Array.from(rows, (row) => row[column])),
    );
    [ours, theirs] = [Math.min(ours, our.seconds), Math.min(theirs, their.seconds)];
  }
  const speed = (seconds) => `${(bytes.length / 1e6 / seconds).toFixed(0)} MB/s`;
  console.log(`csv: ${speed(ours)}; Papa Parse with typing ${speed(theirs)}`);
  return { name: "csv", ratio: theirs / ours, target: 2 };
}
