import assert from "node:assert/strict";
import { test } from "node:test";
import { npy, read, refuses, tableOf } from "./support.ts";

// Files on which the readers once hung, crashed or went wrong. tests/fuzz looks for more.

test("a banner of slashes above a table is a comment", async () => {
  const banner = "/".repeat(80);
  assert.deepEqual(tableOf(await read(`${banner}\nx,y\n1,2\n3,4`)), { x: [1, 3], y: [2, 4] });
  assert.deepEqual(tableOf(await read(`${banner}\n[{"x": 1}, {"x": 3}]`)), { x: [1, 3] });
});

test("a row that one JSON column lacks is a gap, whatever its key", async () => {
  const dataset = await read('{"a": {"constructor": 1, "x": 2}, "b": {"x": 3}}');
  assert.deepEqual(tableOf(dataset), { a: [1, 2], b: [null, 3] });
});

test("a list or an object in a JSON cell stays text", async () => {
  const dataset = await read('{"columns": [["a", 1], "b"], "data": [[[1, 5], {"toString": 1}]]}');
  assert.deepEqual(tableOf(dataset), { "a,1": ["[1,5]"], b: ['{"toString":1}'] });
});

test("JSON that holds nothing but gaps is refused", () =>
  refuses(read("[null]"), /no rows of data/));

test("an array's header cannot claim more than its bytes hold", async () => {
  await refuses(read(npy("<U0", [19_999_999, 3])), /type “'<U0'”/);
  await refuses(read(npy("<f8", [1, 0, "9".repeat(310)])), /header cannot be read/);
});

test("a header row that is no number is refused in words", () =>
  refuses(read("x\n1", { headerRow: NaN }), /or 0 for none\.$/));
