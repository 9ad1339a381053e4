import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { openLab, readDataset } from "../../dist/converge-lab.js";

export const lab = await openLab();

/** Public data lies beside the checkout, where it is to be had at all. */
export const sharedData = join(import.meta.dirname, "../../../shared/data");
export const needsSharedData = { skip: !existsSync(sharedData) && "../shared is absent" };

export const readPath = (path, options = {}) =>
  readDataset({ name: basename(path), bytes: readFileSync(path) }, options);

export const readText = (text, options = {}) =>
  readDataset({ name: "typed.csv", bytes: new TextEncoder().encode(text) }, options);

export function assertClose(actual, expected, tolerance) {
  const [actuals, expecteds] = [[actual].flat(), [expected].flat()];
  assert.equal(actuals.length, expecteds.length);
  actuals.forEach((value, index) => {
    assert.ok(
      typeof value === "number" && Math.abs(value - expecteds[index]) <= tolerance,
      `${value} is not within ${tolerance} of ${expecteds[index]}`,
    );
  });
}
