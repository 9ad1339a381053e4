import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cellsOf,
  entryOf,
  pastedCells,
  valueOfCells,
  withBlock,
} from "../../web/page/matrix/matrix-text.ts";

const pasted = (text) => valueOfCells(pastedCells(text));

test("a matrix pastes alike however it was written", () => {
  for (const text of [
    "0.5\t-2\r\n1/4\t3\r\n",
    "0,5\t−2\n1/4\t3",
    "0,5;-2\n1/4;3\n",
    "0.5, -2\n1/4, 3",
    "0.5,-2;1/4,3",
    " 0.5  -2\n 1/4   3",
    "[0.5 -2; 1/4 3]",
    "[0.5, -2;\n 1/4, 3];",
    "array([[ 0.5, -2. ],\n       [ 1/4,  3. ]])",
    "[[ 0.5 -2. ]\n [ 1/4  3. ]]",
  ]) {
    assert.equal(pasted(text), "0.5,-2;1/4,3", text);
  }
});

test("brackets give the same cells, in a link and on pasting", () => {
  for (const text of [
    "[1 2; 3 4]",
    "A = [1, 2\n 3, 4];",
    "[[1,2],[3,4]]",
    "[[1\n  2]\n [3 4]]",
    "np.array([[1, 2],\n  [3, 4],\n])",
    "[1,2],[3,4]",
  ]) {
    assert.equal(valueOfCells(cellsOf(text)), "1,2;3,4", text);
    assert.equal(pasted(text), "1,2;3,4", text);
  }
});

test("what is done to a matrix is not dropped with its brackets", () => {
  for (const text of ["[1 2; 3 4]'", "inv([1 2; 3 4])", "[[1;2],[3;4]]", "[1 2]*[3 4]"]) {
    assert.ok(pastedCells(text).flat().map(entryOf).includes(undefined), text);
  }
});

test("an empty cell of a spreadsheet keeps its place", () => {
  assert.deepEqual(pastedCells("\t2\n3\t"), [
    ["", "2"],
    ["3", ""],
  ]);
});

test("only a finite number or fraction is an entry", () => {
  for (const text of ["", "x", "1/0", "0/0", "1/2/3", "1e999", "1,000", "0x10", "1;2"]) {
    assert.equal(entryOf(text), undefined, text);
  }
  assert.equal(entryOf(" −1 / 3 "), "-1/3");
});

test("a block replaces the matrix from the first cell, and overwrites from any other", () => {
  const paste = (block, row, column) =>
    withBlock(cellsOf("1 2 3; 4 5 6; 7 8 9"), cellsOf(block), row, column).join(";");
  assert.equal(paste("0,0;0,1", 0, 0), "0,0;0,1");
  assert.equal(paste("0,0", 0, 0), "0,0,3;4,5,6;7,8,9");
  assert.equal(paste("0,0;0,1", 2, 1), "1,2,3;4,5,6;7,0,0;,0,1");
});
