import { chains } from "./chains.ts";
import { fits } from "./fits.ts";
import { significance } from "./significance.ts";
import { simulations } from "./simulations.ts";

// Counts how often each 95 % interval holds the truth. Usage: ./lab test coverage [LAB…]

const level = 0.95;
// The chance that an honest interval falls below its band, and again above it.
const tail = 1e-4;
// Intervals that a lab withholds are not counted, so it may withhold only a few.
const mostWithheld = 0.05;

/** The fewest and the most misses that the binomial law allows. */
function band(trials) {
  let [chance, below, fewest] = [level ** trials, 0, 0];
  for (let misses = 0; ; misses++) {
    below += chance;
    if (below < tail) fewest = misses + 1;
    if (below >= 1 - tail) return [fewest, misses];
    chance *= ((trials - misses) / (misses + 1)) * ((1 - level) / level);
  }
}

/** Seeds that are neighbours would start the tests' simple generator alike. */
const seedOf = (repeat, index) => (repeat * 2654435761 + index * 40503) % 2 ** 32;

async function verdictsOf({ repeats, trial }, index) {
  const verdicts = {};
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const [quantity, held] of Object.entries(await trial(seedOf(repeat, index)))) {
      verdicts[quantity] ??= [];
      if (held !== null) verdicts[quantity].push(held);
    }
  }
  return verdicts;
}

const percent = (part, whole) => ((100 * part) / whole).toFixed(1);
const printRow = (...cells) =>
  console.log(cells.map((cell, k) => String(cell).padEnd([18, 44, 22, 7, 8, 12][k] ?? 0)).join(""));

const cases = [...fits, ...significance, ...chains, ...simulations];
const labs = [...new Set(cases.map(({ lab }) => lab))];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : labs;
if (!chosen.every((lab) => labs.includes(lab))) {
  console.error(`The labs with intervals are ${labs.join(", ")}.`);
  process.exit(2);
}

const totals = Object.fromEntries(chosen.map((lab) => [lab, { given: 0, held: 0 }]));
printRow("lab", "case", "quantity", "given", "held %", "band");
for (const [index, one] of cases.entries()) {
  if (!chosen.includes(one.lab)) continue;
  for (const [quantity, verdicts] of Object.entries(await verdictsOf(one, index))) {
    const [given, held] = [verdicts.length, verdicts.filter(Boolean).length];
    const [fewest, most] = band(given);
    const enough = given >= (1 - mostWithheld) * one.repeats;
    const passes = enough && fewest <= given - held && given - held <= most;
    const range = `${percent(given - most, given)}–${percent(given - fewest, given)}`;
    printRow(
      one.lab,
      one.name,
      quantity,
      given,
      percent(held, given),
      range,
      passes ? "" : "FAILS",
    );
    totals[one.lab].given += given;
    totals[one.lab].held += held;
    if (!passes) process.exitCode = 1;
  }
}
console.log();
for (const [lab, { given, held }] of Object.entries(totals)) {
  printRow(lab, "all", "", given, percent(held, given));
}
