import assert from "node:assert/strict";
import { test } from "node:test";
import { drawings, engine, figureTables, start } from "../support/engine.ts";

const mostRows = 50;

for (const lab of engine.labs) {
  test(`${lab.id}: every figure has a description, and its numbers make tables`, async () => {
    for (const preset of lab.presets) {
      const run = await start(lab.id, engine.presetValues(lab.id, preset.id));
      run.advance(3);
      for (const svg of drawings(run)) assert.match(svg, /<desc>\S+ \S+ [^<]+<\/desc>/, preset.id);
      const figures = figureTables(run, mostRows);
      assert.notEqual(figures[0].tables.length, 0, preset.id);
      for (const { title, columns } of figures.flatMap(({ tables }) => tables)) {
        const lengths = [...new Set(columns.map(({ values }) => values.length))];
        assert.ok(lengths.length === 1 && lengths[0] <= mostRows, `${preset.id}: ${title}`);
      }
    }
  });
}
