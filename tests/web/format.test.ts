import assert from "node:assert/strict";
import { test } from "node:test";
import { parseValue } from "../../web/engine/value-text.ts";
import { formatMeasurement, formatNumber, formatSetting } from "../../web/format.ts";
import { linearScale, logScale } from "../../web/stage/slider-scale.ts";

test("numbers are written as a student would", () => {
  const cases = [
    [-0.0123456, "−0.012346"],
    [9.999996, "10.000"],
    [0.1 + 0.2, "0.3"],
    [4.5e-7, "4.5×10⁻⁷"],
    [174681, "174,681"],
    [0, "0"],
    [2 ** 31 - 1, "2,147,483,647"],
    [3e10, "3×10¹⁰"],
    [Number.NaN, "no value"],
  ];
  for (const [value, text] of cases) assert.equal(formatNumber(value), text);
});

test("a setting shows every digit that was typed, or says that it is rounded", () => {
  const cases = [
    [293.15, "293.15"],
    [2147483648, "2,147,483,648"],
    [1e10, "10¹⁰"],
    [1200, "1200"],
    [0.99999, "0.99999"],
    [-6.62607015e-34, "−6.62607015×10⁻³⁴"],
    [0.1 + 0.2, "0.3"],
    [0, "0"],
    [2 / 2.2, "≈0.90909"],
    [1 - 1e-14, "≈1.0000"],
  ];
  for (const [value, text] of cases) assert.equal(formatSetting(value), text);
});

test("a measurement is rounded to two digits of its error", () => {
  const cases = [
    [9.81065219, 0.05269578, "9.811 ± 0.053"],
    [1.5, 0.0996, "1.50 ± 0.10"],
    [-0.00002, 0.012, "0.000 ± 0.012"],
    [123456, 789, "(1.2346 ± 0.0079)×10⁵"],
    [-6.626e-34, 2.1e-36, "(−6.626 ± 0.021)×10⁻³⁴"],
    [3, 47, "3 ± 47"],
    [2.5, Number.NaN, "2.5"],
  ];
  for (const [value, error, text] of cases) assert.equal(formatMeasurement(value, error), text);
});

test("a logarithmic slider rises through its range, and reaches its extra stops", () => {
  const scale = logScale({ from: 1e-6, to: 50, before: 0, after: Infinity });
  const values = Array.from({ length: scale.last - scale.first + 1 }, (_, offset) =>
    scale.valueAt(scale.first + offset),
  );
  assert.deepEqual(
    values,
    values.toSorted((a, b) => a - b || 0),
  );
  assert.deepEqual([values[0], values.at(-1)], [0, Infinity]);
  assert.equal(scale.valueAt(scale.positionOf(0.02)), 0.02);
  assert.equal(linearScale(0, 1, false).step, 0.01);
});

test("a vector may be typed in brackets", () => {
  const vector = { key: "x", type: "numbers" };
  for (const text of ["1, -2", "[1, -2]", " (1,−2) ", "[1 -2]", "[ 1; -2 ]"]) {
    assert.deepEqual(parseValue(vector, text), [1, -2]);
  }
  assert.deepEqual(parseValue(vector, "[]"), []);
  for (const text of ["1 000", "[1, 2", "(1,5; 2,5)"]) {
    assert.throws(() => parseValue(vector, text), /x must be a number/);
  }
  assert.deepEqual(parseValue({ key: "names", type: "texts" }, "(a b)"), ["(a b)"]);
});
