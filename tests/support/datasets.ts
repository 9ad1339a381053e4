import { seededRandom } from "./random.ts";

// Simulated data of any size.

/** From {name: values}. */
export function datasetOf(named) {
  const columns = Object.entries(named).map(([name, values]) => ({
    name,
    unit: "",
    type: "number",
    values: Float64Array.from(values),
  }));
  return { name: "simulated", rows: columns[0].values.length, columns, notices: [] };
}

/** Columns x1, x2 … in five clumps, and a column y that is linear in them, with noise. */
export function clumps(rows, width) {
  const random = seededRandom(1);
  const y = Float64Array.from({ length: rows }, random);
  const named = {};
  for (let column = 1; column <= width; column++) {
    const centres = Array.from({ length: 5 }, () => 6 * random());
    const x = Float64Array.from(y, (_, row) => centres[row % 5] + random() + random());
    for (let row = 0; row < rows; row++) y[row] += x[row] / column;
    named[`x${column}`] = x;
  }
  return datasetOf({ ...named, y });
}

/** A damped oscillation in whole numbers, at x in no order. Each of `errors` is a constant column. */
export function ringing(rows, errors = {}) {
  const random = seededRandom(1);
  const x = Float64Array.from({ length: rows }, () => 12 * random());
  const y = x.map((x) => Math.floor(6 * Math.exp(-x / 6) * Math.cos(2.4 * x) + 9 + 3 * random()));
  const bars = Object.entries(errors).map(([name, size]) => [name, x.map(() => size)]);
  return datasetOf({ x, y, ...Object.fromEntries(bars) });
}

/** Distinct links, ten for each node, that favour the low numbers as links favour famous pages. */
export function web(nodes) {
  const random = seededRandom(1);
  const [source, target] = [0, 1].map(() => new Float64Array(10 * nodes));
  for (let link = 0; link < source.length; ) {
    const from = Math.floor(link / 10);
    const to = Math.floor(nodes * random() ** 2);
    if (to === from || target.subarray(10 * from, link).includes(to)) continue;
    [source[link], target[link]] = [from, to];
    link++;
  }
  return datasetOf({ source, target });
}
