import assert from "node:assert/strict";
import { test } from "node:test";
import { buffersOf, pack, unpack } from "../../../web/data/packed.ts";
import { Choices } from "../../../web/page/data/choices.ts";
import { exactText, meanText, shortNumber } from "../../../web/page/data/panel/cell-text.ts";
import { draftOf, sourceOfDraft } from "../../../web/page/data/panel/grid-cells.ts";
import { countLevels } from "../../../web/page/data/panel/level-counts.ts";
import { assignRole } from "../../../web/page/data/panel/roles.ts";
import { ScrollAxis } from "../../../web/page/data/panel/scroll-axis.ts";
import { pairsOfSource, sourceKeys } from "../../../web/page/data/source.ts";
import { linkedData, readLink, writeLink } from "../../../web/page/link.ts";
import { lab, readText } from "../../support/lab.ts";

const labNamed = (name) => lab.list().find(({ id }) => id === name);

async function readDraft(draft) {
  const { files, corrections } = sourceOfDraft(draft);
  return readText(await files[0].file.text(), corrections);
}

test("packed data survives a transfer", async () => {
  const dataset = await readText("name,n\n温度,1\n,2\n🌡️,3\n温度,4\n");
  const packed = pack(structuredClone(dataset));
  assert.deepEqual(unpack(structuredClone(packed, { transfer: buffersOf(packed) })), dataset);
});

test("no lab has a parameter under a key that links keep for data", () => {
  const keys = lab.list().flatMap(({ params }) => params.map(({ key }) => key));
  assert.deepEqual(
    keys.filter((key) => sourceKeys.includes(key)),
    [],
  );
});

test("a link keeps the data's address and reading, unless part of the data is local", () => {
  const source = {
    files: [{ url: "runs/a b.csv?x=1&y=%2C" }],
    labels: { url: "y.txt" },
    corrections: { separator: "", decimal: ",", headerRow: 0, sheet: "A&B" },
  };
  const link = writeLink(labNamed("pca"), {
    scene: { values: {}, seed: 1 },
    preset: "iris",
    source,
  });
  assert.deepEqual(linkedData(link), source);
  assert.deepEqual(readLink(labNamed("pca"), link).messages, []);
  assert.deepEqual(pairsOfSource({ ...source, labels: { file: new File([], "y.txt") } }), []);
});

test("a choice of several x outlives a visit to a lab that takes one", () => {
  const [descent, mcmc] = [labNamed("gradient-descent"), labNamed("mcmc")];
  const choices = new Choices();
  choices.remember(descent, { x: ["a", "b"], y: "c", exclude: [2] }, ["x", "y"]);
  assert.deepEqual(choices.valuesFor(mcmc), { x: "", y: "c", exclude: [2] });
  choices.remember(mcmc, { x: "", y: "d", sigma: "", exclude: [] }, ["x", "y", "sigma"]);
  assert.deepEqual(choices.valuesFor(descent), { x: ["a", "b"], y: "d", exclude: [] });
});

test("a column that is given a role leaves the one it had", () => {
  const x = { parameter: { key: "x", type: "columns" }, names: ["a", "b"], automatic: false };
  const y = { parameter: { key: "y", type: "column" }, names: ["c"], automatic: true };
  assert.deepEqual(assignRole([x, y], "a", "y"), { x: ["b"], y: "a" });
  assert.deepEqual(assignRole([x, y], "c", "x"), { x: ["a", "b", "c"] });
  assert.deepEqual(assignRole([{ ...x, names: ["a"], automatic: true }], "c", "x"), { x: ["c"] });
  assert.deepEqual(assignRole([{ ...x, automatic: true }, y], "b", ""), { x: ["a"] });
});

test("the grid gives data back unchanged", async () => {
  const files = [
    'name,x (m),when,at\n"#1, ""b""",1.234,2024-02-29,08:15:00.25\nb,,1969-12-31 23:59:59.5,23:00\nc,1e-300,,00:00\n',
    "id;2019;2020\n007;1,234;0,30000000000000004\n012;2,5;-1e21\n",
    "word\nsome thing\nmore, and more\n",
  ];
  for (const text of files) {
    const dataset = await readText(text, { headerRow: 1 });
    assert.deepEqual((await readDraft(draftOf(pack(dataset)))).columns, dataset.columns);
  }
});

test("numbers typed in the line of names are not lost", async () => {
  const cells = [
    ["1", "2", ""],
    ["3", "4", ""],
    ["", "", ""],
  ];
  const { rows, columns } = await readDraft({ name: "Typed data", cells });
  assert.deepEqual([rows, columns.length], [2, 2]);
});

test("cells keep their exponents, and means the digits that vary", async () => {
  assert.equal(shortNumber(-1.2345678901234567e-100), "−1.234568×10⁻¹⁰⁰");
  assert.equal(meanText(10000000.2, 0.1), "10000000.2");
  const [dates] = (await readText("day\n1970-01-01\n1971-01-01\n")).columns;
  assert.equal(exactText(dates, 0), "1970-01-01");
});

test("levels are counted without missing and excluded rows", () => {
  const summary = countLevels(Int32Array.of(0, 1, 1, -1, 2, 1), 3, [2, 4, 5]);
  assert.deepEqual(summary, { count: 3, distinct: 2, bins: [2, 1], commonest: 1 });
});

test("a list longer than any element scrolls to its end, and by single rows", () => {
  const axis = new ScrollAxis(26);
  axis.measure(20_000_000, 260);
  axis.follow(axis.track - 0.5);
  assert.equal(axis.visible.indices.at(-1), 19_999_999);
  axis.moveBy(-26);
  axis.follow(Math.round(axis.position));
  assert.equal(axis.visible.indices.at(-1), 19_999_998);
});
