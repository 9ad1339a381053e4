import assert from "node:assert/strict";
import * as fc from "fast-check";
import katex from "katex";
import { readPasted } from "../../web/import/read.ts";
import { engine } from "../support/bare-engine.ts";
import { edited, editsWith } from "./edits.ts";
import { anyFormula, evaluate, exactTree, formulaPieces, spelling, textOf } from "./expressions.ts";
import { assertWorded, fuzz, unlessRefused } from "./fuzz.ts";
import { runBriefly, settingsOfType } from "./scenes.ts";

const points = [
  { x: 0.7, y: -1.3 },
  { x: -2.5, y: 4.1 },
  { x: 11, y: 0.02 },
];
const lines = [...points.map(({ x, y }) => `${x},${y},oak`), "0,1e300,elm", ",0,"];
const table = engine.makeTable(await readPasted(`x,y,a b\n${lines.join("\n")}`));

const { id: lab } = engine.labs.find(({ params }) => params.some(({ key }) => key === "computed"));
const values = engine.presetValues(lab);
const effectOf = (changes) =>
  engine.formulas.effect({ lab, values: { ...values, ...changes } }, table);

fuzz(
  "values and slopes are those of the formula's tree",
  300,
  fc.tuple(exactTree, spelling),
  ([tree, spelt]) => {
    const computed = `x ± 1; f = ${textOf(tree, spelt)}`;
    const column = Object.fromEntries(
      effectOf({ computed }).columns.map(({ name, values }) => [name, values]),
    );
    for (const [row, point] of points.entries()) {
      const { value, slope, size } = evaluate(tree, point);
      if (Number.isNaN(value)) continue;
      assert.equal(column.f[row] + 0, value + 0, computed);
      if (!Number.isFinite(size)) continue;
      const error = column.f_error?.[row] ?? 0;
      assert.ok(
        Math.abs(error - Math.abs(slope)) <= 1e-12 * size,
        `${computed}: ${error}, ${slope}`,
      );
    }
  },
);

/** Whether the text is taken. If not, the blame lies on a part of it. */
function assertReviewed(scene, key, text, data) {
  const { latex, remarks, error } = engine.formulas.review(scene, key, text, data);
  for (const line of latex) katex.renderToString(line, { strict: "ignore" });
  for (const remark of remarks) assertWorded(remark, text);
  if (!error) return true;
  assertWorded(error.message, text);
  assert.ok(error.begin >= 0 && error.begin <= error.end && error.end <= text.length);
  return false;
}

const edits = fc.oneof(fc.constant([]), editsWith(formulaPieces));
const definitions = fc
  .tuple(
    fc.constantFrom("", "x ± 0.1; ", "x ± 5%; y ± abs(x); ", "k = 2 ± 1; "),
    anyFormula().formula,
    anyFormula(["x", "u"]).formula,
  )
  .map(([errors, first, second]) => `${errors}u = ${first}; "v (m)" = ${second}`);
const filters = fc
  .tuple(anyFormula().condition, fc.constantFrom("", ' or "a b" == "oak"', " and missing(x)"))
  .map((parts) => parts.join(""));

fuzz(
  "computed columns are typeset and worked out, or refused",
  250,
  fc.tuple(definitions, edits),
  ([sound, damage]) => {
    const computed = edited(sound, damage).toWellFormed();
    if (!assertReviewed({ lab, values }, "computed", computed, table)) return;
    for (const { values: cells } of effectOf({ computed }).columns) {
      assert.ok(
        cells.length === lines.length && !cells.some((cell) => Math.abs(cell) === Infinity),
      );
    }
  },
);

fuzz(
  "filters are typeset and applied, or refused",
  250,
  fc.tuple(filters, edits),
  ([sound, damage]) => {
    const filter = edited(sound, damage).toWellFormed();
    if (!assertReviewed({ lab, values }, "filter", filter, table) || filter.trim() === "") return;
    assert.equal(effectOf({ filter }).kept.length, lines.length);
  },
);

const functions = settingsOfType(["formula"]).filter(({ key }) => !/computed|filter/.test(key));

if (functions.length > 0) {
  fuzz(
    "every lab that takes a function runs on any, or says why not",
    40,
    fc.tuple(
      fc.noBias(fc.constantFrom(...functions)),
      fc.oneof(...[["x"], ["x", "y"], ["x", "k", "s"]].map((names) => anyFormula(names).formula)),
      fc.oneof({ arbitrary: fc.constant([]), weight: 3 }, edits),
    ),
    ([{ lab, preset, key }, sound, damage]) => {
      const text = edited(sound, damage);
      const base = engine.presetValues(lab, preset);
      assertReviewed({ lab, values: base }, key, text);
      return unlessRefused(
        () => runBriefly({ lab, values: engine.changedValues(lab, base, { [key]: text }) }, text),
        text,
      );
    },
  );
}
