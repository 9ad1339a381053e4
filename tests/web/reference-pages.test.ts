import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { courses } from "../../web/page/course-map/courses.ts";
import { courseMapPage, labsPage } from "../../web/tools/reference-pages.ts";
import { engine } from "../support/engine.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const mapped = courses
  .flatMap(({ units }) => units)
  .flatMap(({ topics }) => topics)
  .flatMap(({ labs }) => labs);

test("the course map names only labs of the catalogue", () => {
  const catalogue = read("src/labs/catalogue.inc");
  for (const { lab } of mapped) assert.ok(catalogue.includes(`/${lab}"`), lab);
});

test("each of its links names a preset of its lab", () => {
  for (const { id, presets } of engine.labs) {
    const linked = mapped.filter(({ lab }) => lab === id).flatMap((scenes) => scenes.presets);
    const unknown = linked.filter((preset) => !presets.some((known) => known.id === preset));
    assert.deepEqual(unknown, [], id);
  }
});

test("docs/course-map.md is current", () => {
  assert.ok(read("docs/course-map.md") === courseMapPage(), "Run ./lab docs");
});

test("docs/labs.md is current", { skip: Boolean(process.env.LABS) && "it needs every lab" }, () => {
  assert.ok(read("docs/labs.md") === labsPage(engine.labs), "Run ./lab docs");
});
