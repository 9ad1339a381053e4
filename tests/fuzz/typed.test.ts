import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findParameter, parseValue, valueText } from "../../web/engine/value-text.ts";
import { cellsOf, entryOf, pastedCells, valueOfCells } from "../../web/page/matrix/matrix-text.ts";
import { engine } from "../support/bare-engine.ts";
import { edited, editsWith } from "./edits.ts";
import { fuzz, unlessRefused } from "./fuzz.ts";
import { runBriefly, settingsOfType } from "./scenes.ts";

// Matrices, graphs, readings and lists, as they are typed into a field or after --set.

const pieces = [
  "1",
  "0,",
  ",-3",
  ";0,0",
  "1/3",
  "1/0",
  "−",
  "e9",
  "a-b",
  "-1",
  " -> ",
  "=",
  "+-",
  "±",
];
const examples = [
  ...["1", "0, 0", "3, 1, 2", "1, 1, 1, 1, 1, 1", "1,0;0,1", "0,1;1,0;2,2", "a-b-c-a, d"],
  ...["add A -> B, remove 1, remove A", "1 0.5 0.5", "A=1, k=2", "L=1+-0.1, T=2±5%", "L:T=0.9"],
];

for (const [kind, types, cases] of [
  ["matrices", ["matrix"], 60],
  ["graphs, readings and names", ["text", "texts", "column", "columns"], 40],
  ["lists of numbers", ["numbers", "point"], 40],
]) {
  const settings = settingsOfType(types);
  if (settings.length === 0) continue;
  fuzz(
    `typed ${kind} give a run or a message`,
    cases,
    fc.tuple(
      fc.noBias(fc.constantFrom(...settings)),
      fc.option(fc.constantFrom(...examples), { freq: 2 }),
      editsWith(pieces),
    ),
    ([{ lab, preset, key }, example, edits]) => {
      const base = engine.presetValues(lab, preset);
      const text = edited(example ?? valueText(base[key]), edits);
      return unlessRefused(() => {
        const value = parseValue(findParameter(engine.lab(lab), key), text);
        return runBriefly({ lab, values: engine.changedValues(lab, base, { [key]: value }) }, text);
      }, text);
    },
  );
}

const pastes = ["1\t2\n3\t4", "np.array([[1, 2], [3, 4]])", "[1 2; 3 4]", "0,5;1/3\n−2;1e3"];

fuzz(
  "a pasted matrix that the editor accepts comes back from its value",
  300,
  fc.tuple(fc.constantFrom(...pastes), editsWith(pieces)),
  ([paste, edits]) => {
    const cells = pastedCells(edited(paste, edits));
    const entries = cells.map((row) => row.map(entryOf));
    if (entries.flat().includes(undefined)) return;
    assert.deepEqual(cellsOf(valueOfCells(cells)), entries);
  },
);
