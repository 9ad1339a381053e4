import assert from "node:assert/strict";
import { assertWorded } from "./fuzz.ts";

/** What web/data/dataset.ts promises of every table that a reader gives. */
export function assertSound({ rows, columns, image, notices }, given) {
  assert.ok(columns.length > 0, "There are no columns.");
  assert.equal(new Set(columns.map(({ name }) => name)).size, columns.length);
  if (image) assert.ok(image.height * image.width <= columns.length);
  for (const { name, unit, values, codes, levels } of columns) {
    assert.ok(typeof name === "string" && name !== "" && typeof unit === "string");
    assert.equal((values ?? codes).length, rows);
    if (values) assert.ok(!values.includes(Infinity) && !values.includes(-Infinity));
    else assert.ok(codes.every((code) => code >= -1 && code < levels.length));
    for (const level of levels ?? []) {
      assert.ok(!/\[object |\[native code\]/.test(level) || given.includes(level), level);
    }
  }
  for (const { message } of notices) assertWorded(message, given);
}
