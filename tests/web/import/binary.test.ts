import assert from "node:assert/strict";
import { test } from "node:test";
import { readDataset, readDatasets } from "../../../web/import/read.ts";
import { file, fixture, idx, noticeOf, refuses, tableOf, valuesOf } from "./support.ts";

const written = (name, options = {}) => readDataset(fixture(`written/${name}`), options);
const links = (dataset) => {
  const { source, target, weight } = tableOf(dataset);
  return source
    .map((from, row) => `${from + 1}→${target[row] + 1}:${weight[row]}`)
    .sort()
    .join(" ");
};

test("A[i][j] means that j links to i, in every sparse format", async () => {
  const five = await readDataset(fixture("as-saved/five-pages-csr.npz"));
  assert.equal(links(five), "2→1:1 2→3:1 2→4:1 3→1:1 4→1:1 4→5:1 5→4:1");
  for (const format of ["csc", "coo", "dia", "bsr"]) {
    const dataset = await written(`links-${format}.npz`);
    assert.equal(links(dataset), "2→1:1 2→3:4 2→4:5 3→1:2 4→1:3 4→5:7 5→4:6");
    assert.equal(dataset.nodeCount, 6);
  }
});

test("a structured array gives named columns", async () => {
  const dataset = await written("structured.npy");
  assert.deepEqual(tableOf(dataset), {
    x: [1.5, -2],
    name: ["Ünal", "Bo"],
    t: [1704456000.5, null],
    n: [2 ** 53, 7],
  });
  assert.match(noticeOf(dataset, "rounded-integers"), /9007199254740993 in row 1/);
});

test("arrays that plainly belong together are combined", async () => {
  assert.deepEqual(tableOf(await written("vectors.npz")), { t: [0, 1, 2], u: [5, 6, 7] });
  assert.deepEqual(tableOf(await written("vectors.npz", { sheet: "u" })), { u: [5, 6, 7] });
  const pictures = await written("labelled-images.npz");
  assert.deepEqual(pictures.image, { height: 2, width: 2 });
  assert.deepEqual(tableOf(pictures).label, ["cat", "dog"]);
});

test("other arrays are asked about, and pictures bring their labels", async () => {
  const { answers, message } = await written("train-and-test.npz").catch((error) => error);
  assert.match(message, /x_train \(3 × 2 × 2\).*--sheet/);
  assert.deepEqual(
    tableOf(await written("train-and-test.npz", answers[0].options)).label,
    [7, 8, 9],
  );
});

test("a workbook opens at its first table, with dates and clock times", async () => {
  const dataset = await written("three-sheets.xlsx");
  assert.deepEqual(tableOf(dataset), {
    day: [1706775601, 1706832000, 1706918400],
    clock: [45005, 7, 86399],
    "U (V)": [0.1, null, 2.5],
  });
  const { sheet, sheets, headerRow } = dataset.reading;
  assert.deepEqual([sheet, sheets, headerRow], ["Run 1", ["Notes", "Run 1", "Run 2"], 2]);
  for (const sheet of ["Run 2", "3"]) {
    assert.deepEqual(tableOf(await written("three-sheets.xlsx", { sheet })), { a: [1, 2] });
  }
  await refuses(
    written("three-sheets.xlsx", { sheet: "Run 9" }),
    /It has “Notes”, “Run 1”, “Run 2”/,
  );
});

const images = file(idx([2, 1, 3], [1, 2, 3, 4, 5, 6]), "one");

test("IDX images stay bytes, and take their labels in either order", async () => {
  const labels = file(idx([2], [7, 9]), "other");
  for (const files of [
    [images, labels],
    [labels, images],
  ]) {
    const dataset = await readDatasets(files);
    assert.deepEqual(tableOf(dataset), {
      "pixel 1": [1, 4],
      "pixel 2": [2, 5],
      "pixel 3": [3, 6],
      label: [7, 9],
    });
    assert.deepEqual(dataset.image, { height: 1, width: 3 });
    assert.ok(dataset.columns.every(({ values }) => values instanceof Uint8Array));
  }
});

test("labels may be text, with or without a name, but must be as many as the rows", async () => {
  for (const text of [
    "red fox\ngrey owl",
    "animal\nred fox\ngrey owl",
    "id,label\n1,red fox\n2,grey owl",
  ]) {
    const dataset = await readDataset(images, { labels: file(text) });
    assert.deepEqual(valuesOf(dataset).at(-1), ["red fox", "grey owl"]);
  }
  await refuses(readDataset(images, { labels: file("1\n2\n3") }), /3 labels, but one has 2 rows/);
});
