import { lab, readText } from "../../support/lab.ts";

// A case is { lab, name, repeats, trial }. Its trial takes a seed, and says of each quantity whether
// the interval held the truth, or null if none was given.

export const z95 = 1.959964;

export const between = (low, high, truth) =>
  low == null || high == null ? null : low <= truth && truth <= high;

export const within = (value, error, truth, reach = z95) =>
  value == null || error == null ? null : Math.abs(value - truth) <= reach * error;

/** For each row of a table, by its name. */
export const byRow = (table, judge) =>
  Object.fromEntries(table.name.map((name, row) => [name, judge(row, name)]));

export const normalsFrom = (uniform) => () =>
  Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());

export const listOf = (length, entry) => Array.from({ length }, (_, index) => entry(index));

export const dataOf = (header, rows) => readText([header, ...rows].join("\n"));

/** Judges KEY ± KEY_error. A truth is a number, or the key of the metric that holds it. */
export function metricsWithin({ metrics }, truths) {
  const judge = ([key, truth]) => [
    key,
    within(metrics[key], metrics[`${key}_error`], metrics[truth] ?? truth),
  ];
  return Object.fromEntries(Object.entries(truths).map(judge));
}

export const simulation = (id, name, options, truths, repeats = 1000) => ({
  lab: id,
  name,
  repeats,
  trial: async (seed) => metricsWithin(await lab.run(id, { ...options, seed }), truths),
});

/** The truths of metrics whose lab gives exact_KEY, as its own tests confirm. */
export const exact = (...keys) => Object.fromEntries(keys.map((key) => [key, `exact_${key}`]));
