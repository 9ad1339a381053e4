import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileOfInline } from "../../web/page/data/inline.ts";
import { linkedData, linkedLab, readLink } from "../../web/page/link.ts";
import { readWork, writeWork } from "../../web/page/work/work-file.ts";
import { engine, start } from "../support/engine.ts";
import { lab as api } from "../support/lab.ts";

// Links that people hold. These samples are never rewritten: a new format gets a new file.

const samples = JSON.parse(
  readFileSync(new URL("../fixtures/formats/links-1.json", import.meta.url)),
);

function open(hash) {
  const lab = engine.lab(linkedLab(hash));
  const link = readLink(lab, hash);
  const values = engine.changedValues(
    lab.id,
    engine.presetValues(lab.id, link.preset),
    link.params,
  );
  return { ...link, lab, values };
}

test("a link that names only a preset still means the same settings", () => {
  for (const full of samples.presets) {
    const { lab, preset, params } = open(full);
    const { values } = open(`#${lab.id}?preset=${preset}`);
    for (const [key, value] of Object.entries(params)) assert.deepEqual(values[key], value, full);
  }
});

for (const { link, metrics } of samples.runs) {
  test(`a link to a step of ${linkedLab(link)} gives the same numbers, or says that it may not`, async () => {
    const { lab, values, changes, step, messages } = open(link);
    if (lab.revision > 1) return assert.match(messages.join(), /may differ/);
    assert.deepEqual(messages, []);
    const run = await start(lab.id, values, changes);
    assert.equal(run.advance(step), step);
    const now = new Map(run.report().metrics.map(({ key, value }) => [key, value]));
    for (const [key, value] of Object.entries(metrics)) {
      assert.ok(
        Math.abs(now.get(key) - value) <= 1e-9 * Math.abs(value),
        `${key}: ${now.get(key)}`,
      );
    }
  });
}

test("data inside a link reads as it did", async () => {
  const { files, corrections } = linkedData(samples.withData);
  const file = fileOfInline(files[0].url);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { columns } = await api.inspect(
    { name: file.name, bytes },
    { ...corrections, values: true },
  );
  assert.deepEqual(
    columns.map(({ values }) => values),
    [
      [1.5, 3.25],
      [2, 4],
    ],
  );
});

test("saved work of every version opens whole, and is the same when saved again", async () => {
  const textOf = async ({ files: [{ file }] }) => [file.name, await file.text()];
  const summary = async ({ work, source }) => ({
    work,
    data: await textOf(source),
    script: source.query?.script,
    tables: await Promise.all(
      (source.query?.tables ?? []).map(async (each) => [each.table, ...(await textOf(each))]),
    ),
  });
  const opened = [];
  for (const version of [1, 2]) {
    const path = new URL(`../fixtures/formats/work-${version}.converge`, import.meta.url);
    const saved = await readWork(new File([readFileSync(path)], "sample.converge"));
    const again = await readWork(new File([await writeWork(saved)], "again.converge"));
    assert.deepEqual(await summary(again), await summary(saved));
    opened.push(saved);
  }
  const [first, second] = await Promise.all(opened.map(summary));
  assert.deepEqual([linkedLab(first.work.link), first.script], ["pagerank", undefined]);
  assert.match(second.script, /join gains/);
  assert.deepEqual(second.tables, [
    ["runs", "runs.csv", "run,x\na,1\nb,2\nc,3\n"],
    ["gains", "gains.csv", "run;gain\nc;6\nb;4\na;2\n"],
  ]);
  const { file } = opened[1].source.files[0];
  const result = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  const { columns } = await api.inspect(result);
  assert.deepEqual(
    columns.map(({ name, mean }) => [name, mean]),
    [
      ["x", 2],
      ["gain", 4],
    ],
  );
});
