import assert from "node:assert/strict";
import { test } from "node:test";
import { fileOfInline, linkable } from "../../web/page/data/inline.ts";
import { sourceOfText } from "../../web/page/data/source.ts";
import { UndoHistory } from "../../web/page/lab/undo-history.ts";
import { linkedData, readLink, writeLink } from "../../web/page/link.ts";
import { engine } from "../support/engine.ts";
import { lab } from "../support/lab.ts";

const pca = engine.lab("pca");

test("a plus is a plus, and a comma inside a name is escaped", () => {
  const { params } = readLink(pca, "#pca?columns=a+b,c%2Cd&tolerance=1e-3&label=100%");
  assert.deepEqual(params, { columns: ["a+b", "c,d"], tolerance: 1e-3, label: "100%" });
});

test("any names, changes and step come back from a link", () => {
  const names = ["a&b=c", "x (m), y", "#?%20", "数 😀", "<b>'"];
  const values = { ...engine.presetValues("pca"), columns: names, label: names[0] };
  const changes = [
    { step: 0, values: { components: 3 } },
    { step: 12, values: { components: 1, tolerance: 1 / 3e5 } },
  ];
  const hash = writeLink(pca, { scene: { values, seed: 0, changes }, preset: "iris", step: 40 });
  assert.match(hash, /^#[\w?=&%.,@~-]+$/);
  const expected = { preset: "iris", params: values, seed: 0, changes, step: 40 };
  assert.deepEqual(readLink(pca, hash), { ...expected, playing: false, messages: [] });
});

test("what a link gets wrong is named, and the rest is used", () => {
  const { params, messages } = readLink(
    pca,
    "#pca?k=1&seed=-1&step=x&standardize@3=true&components=3",
  );
  assert.deepEqual(params, { components: 3 });
  assert.equal(messages.length, 4);
});

test("a link from another release says so", () => {
  assert.match(readLink(pca, "#pca?v=2.1").messages[0], /newer release/);
  assert.match(readLink(pca, `#pca?v=1.${pca.revision + 1}`).messages[0], /may differ/);
});

test("small data travels in a link, and large data does not", async () => {
  const source = await linkable(sourceOfText("a:b.csv", "x;y\n1,5;2\n3;4\n", { decimal: "," }));
  const scene = { values: engine.presetValues("pca"), seed: 1 };
  const { files, corrections } = linkedData(writeLink(pca, { scene, preset: "iris", source }));
  const file = fileOfInline(files[0].url);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { columns } = await lab.inspect(
    { name: file.name, bytes },
    { ...corrections, values: true },
  );
  assert.deepEqual([file.name, columns[0].values], ["a:b.csv", [1.5, 3]]);

  const many = Array.from({ length: 2000 }, (_, row) => Math.sin(row)).join("\n");
  assert.equal(await linkable(sourceOfText("large.csv", many)), undefined);
});

test("a drag undoes as one change, and a refused change as none", () => {
  const history = new UndoHistory();
  history.note("a", "rate", 0);
  history.note("b", "rate", 100);
  history.note("c", "goal", 200);
  assert.equal(history.undo("c"), "a");
  assert.equal(history.redo("a"), "c");
  assert.equal(history.redo("c"), undefined);
});
