import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileOfInline } from "../../web/page/data/inline.ts";
import { linkedData, linkedLab, readLink } from "../../web/page/link.ts";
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
