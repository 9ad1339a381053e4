import assert from "node:assert/strict";
import { test } from "node:test";
import { folded, search } from "../../web/page/lab-search.ts";

const lab = {
  id: "clusters",
  part: "Learning from data",
  title: "k-means",
  summary: "Lloyd’s optimisation of nearest neighbours, after Poincaré.",
  presets: [
    { id: "blobs", title: "Three blobs", description: "Nothing like the two moons." },
    { id: "moons", title: "Two moons", description: "It cuts across them." },
  ],
};

test("words are found however they are spelt, in any order, and by their beginnings", () => {
  const queries = ["", " KMeans ", "k means", "lloyd's", "neighbors optimiz", "poincare", "learn"];
  for (const query of queries) assert.deepEqual(search(lab, query), {}, query);
  for (const query of ["eans", "means bayes"]) assert.equal(search(lab, query), undefined, query);
});

test("a scene is found by its title before another is by its description", () => {
  assert.equal(search(lab, "k-means moon").preset.id, "moons");
  assert.equal(search(lab, "nothing").preset.id, "blobs");
});

test("notes are searched last, by phrase, with symbols spelt out", () => {
  const noted = { ...lab, prose: folded("Least squares lowers χ², on two moons too.") };
  for (const query of ["least squ", "chi-square", "chi2", "χ²"]) {
    assert.deepEqual(search(noted, query), { inProse: true }, query);
  }
  assert.equal(search(noted, "squares least"), undefined);
  assert.equal(search(noted, "two moons").preset.id, "moons");
});
