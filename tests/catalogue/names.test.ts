import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { datasetKey, ownData } from "../../web/engine/types.ts";
import { quoteMetric, quoteTable } from "../../web/export/result-text.ts";
import { csvOf, npyOf } from "../../web/export/table-files.ts";
import { readLink, writeLink } from "../../web/page/link.ts";
import { awkwardNames, isFormula } from "../support/awkward-names.ts";
import { datasetOf } from "../support/datasets.ts";
import { drawings, engine, figureTables, start, tables } from "../support/engine.ts";
import { seededRandom } from "../support/random.ts";

// In every lab that takes data, the names of columns, classes and nodes are text and nothing more.

const rows = 24;
/** Six for each file, so that every name is once a column of numbers and once a class or its column. */
const nameSets = Array.from({ length: awkwardNames.length / 3 }, (_, turn) =>
  [...awkwardNames, ...awkwardNames].slice(3 * turn, 3 * turn + 6),
);

function textColumn(name, levels, codeOf) {
  const codes = Int32Array.from({ length: rows }, (_, row) => codeOf(row));
  return { name, unit: "", type: "text", levels, codes };
}

/** What labs read: measurements with classes, links between named nodes, and a transition matrix. */
function filesNamed([a, b, c, d, e, f]) {
  const random = seededRandom(1);
  const numbers = (slope) => Array.from({ length: rows }, (_, row) => slope * row + 1 + random());
  const { columns } = datasetOf({ a: numbers(1), b: numbers(2), c: numbers(0) });
  const measured = [a, b, c].map((name, at) => ({ ...columns[at], name, unit: at === 1 ? f : "" }));
  const nodes = [a, b, c, d, e, f];
  const from = textColumn(d, nodes, (row) => row % 6);
  const to = textColumn(e, nodes, (row) => (row + 1 + Math.floor(row / 12)) % 6);
  const chances = (at) => Float64Array.from([0, 1, 2], (row) => [0.2, 0.3, 0.5][(row + at) % 3]);
  const square = measured.map((column, at) => ({ ...column, values: chances(at) }));
  return [
    { rows, columns: [...measured, textColumn(d, [e, f], (row) => row % 2)] },
    { rows, columns: [from, to] },
    { rows: 3, columns: square },
  ].map((file) => ({ name: a, notices: [], ...file }));
}

/** One scene for each set of controls that the presets lead to on the student's data. */
function scenesOnOwnData({ id, presets }) {
  const scenes = presets
    .map((preset) => engine.ownDataValues(id, engine.presetValues(id, preset.id)))
    .filter((values) => engine.neededData(id, values) === ownData);
  return [
    ...new Map(scenes.map((values) => [engine.shownKeys(id, values).join(), values])).values(),
  ];
}

/** For a lab that picks no columns by itself. */
function settingsFor(lab, { columns }) {
  if (lab.id !== "error-propagation") return {};
  const [a, b] = columns.map(({ name }) => `\`${name}\``);
  return { formula: `y = ${a} * ${b}`, inputs: `${a} +- 0.1, ${b} +- 0.2` };
}

/** Undefined where the lab refuses the data. */
async function runOn(file, lab, values) {
  tables.setOwn(file);
  try {
    const run = await start(lab.id, { ...values, ...settingsFor(lab, file) });
    run.advance(3);
    return run;
  } catch (error) {
    if (error.name !== "InputError") throw error;
  }
}

const ourTag =
  /<\/?(?:svg|title|desc|g|clipPath|rect|circle|polyline|polygon|image|text)(?: [\w:-]+="[^"<>]*")*\/?>/g;

function assertInertSvg(svg) {
  assert.doesNotMatch(svg.replace(ourTag, ""), /[<>]|&(?!lt;|gt;|amp;)/);
  assert.equal(svg.split("<text").length, svg.split("</text>").length);
}

function assertInertCells(text, delimiter, width) {
  for (const cells of Papa.parse(text, { delimiter, skipEmptyLines: true }).data) {
    assert.deepEqual(cells.filter(isFormula), []);
    if (width) assert.equal(cells.length, width);
  }
}

function assertInertLatex(latex) {
  assert.doesNotMatch(latex, /\\input|(?<!\\)[%#]/);
}

function assertInertTable(table) {
  assertInertCells(csvOf(table), ",", table.columns.length);
  assertInertCells(quoteTable(table, "text"), "\t");
  const latex = quoteTable(table, "latex");
  assertInertLatex(latex);
  const lines = latex.split("\n").filter((line) => line.endsWith("\\\\"));
  assert.equal(new Set(lines.map((line) => line.split(/(?<!\\)&/).length)).size, 1);
}

function assertInert(run) {
  for (const svg of drawings(run)) assertInertSvg(svg);
  for (const table of run.tables(30)) {
    assertInertTable(table);
    const bytes = Buffer.from(npyOf(table));
    const header = bytes.toString("latin1", 12, 12 + bytes.readUInt32LE(8));
    assert.match(
      header,
      /^\{'descr': \[(?:\('(?:[ -&(-[\]-~]|\\U\w{8})+', '<\w+'\)(?:, )?)+\], 'f/,
    );
  }
  for (const table of figureTables(run, 30).flatMap((figure) => figure.tables)) {
    assertInertCells(csvOf(table), ",", table.columns.length);
  }
  for (const metric of run.report().metrics) {
    assertInertCells(quoteMetric(metric, "text"), "\t", 1);
    assertInertLatex(quoteMetric(metric, "latex"));
  }
}

/** With the columns that the lab chose for itself named in it. */
function assertLinkKeeps(lab, run) {
  const chosen = run.report().hints.filter((hint) => hint.chosen !== undefined);
  const values = {
    ...run.values,
    ...Object.fromEntries(chosen.map((hint) => [hint.key, hint.chosen])),
  };
  const link = writeLink(lab, { scene: { values, seed: 1 }, preset: lab.presets[0].id });
  assert.doesNotMatch(link, /[\s<>"]/);
  const { params } = readLink(lab, link);
  for (const { key, role } of lab.params) {
    if (role !== "none")
      assert.deepEqual(params[key] ?? engine.presetValues(lab.id)[key], values[key]);
  }
}

const numbersOf = (run) => run?.report().metrics.map(({ value }) => value);

/** Plain names in the same alphabetical order, by which a lab may number its classes. */
const plainFor = (names) => names.map((name) => `name${names.toSorted().indexOf(name)}`);

const takesData = ({ params }) =>
  params.some(({ key, options }) => key === datasetKey && options.some(({ id }) => id === ownData));

for (const lab of engine.labs.filter(takesData)) {
  test(`${lab.id}: awkward names change no number, and stay text in every export`, async () => {
    let runs = 0;
    const scenes = scenesOnOwnData(lab);
    for (const [turn, names] of nameSets.entries()) {
      // Every scene meets some of the names, and every name some of the scenes.
      const share = Math.min(scenes.length, nameSets.length);
      const taken = scenes.filter((_, index) => index % share === turn % share);
      const plainFiles = filesNamed(plainFor(names));
      for (const [kind, file] of filesNamed(names).entries()) {
        for (const values of taken) {
          const expected = numbersOf(await runOn(plainFiles[kind], lab, values));
          const run = await runOn(file, lab, values);
          assert.deepEqual(numbersOf(run), expected, JSON.stringify(names));
          if (!run) continue;
          assertInert(run);
          assertLinkKeeps(lab, run);
          runs++;
        }
      }
    }
    assert.notEqual(runs, 0, "it took none of the files");
  });
}
