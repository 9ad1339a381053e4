import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertClose,
  lab,
  needsSharedData,
  readPath,
  readText,
  sharedData,
} from "../../support/lab.ts";

const fivePages = [0.32050782, 0.08448633, 0.10842412, 0.28217221, 0.20440952];
const fivePagesMatrix = ["0,1,1,1,0", "0,0,0,0,0", "0,1,0,0,0", "0,1,0,0,1", "0,0,0,1,0"];
const topAirports = { ATL: 0.03595019, DFW: 0.02591288, ORD: 0.02527122 };

const rank = async (text, params = {}) =>
  lab.run("pagerank", { data: await readText(text), params: { surfer_moves: 0, ...params } });
const codes = (result) => result.notices.map(({ code }) => code);

function assertScores(result, names, expected, tolerance = 5e-9) {
  const { node, score } = result.tables.ranking;
  assert.equal(result.status, "converged");
  assertClose(
    [...names].map((name) => score[node.indexOf(name)]),
    expected,
    tolerance,
  );
}

function assertLeaders(result, expected) {
  assert.deepEqual(result.tables.ranking.node.slice(0, 3), Object.keys(expected));
  assertScores(result, Object.keys(expected), Object.values(expected));
}

test("five pages", async () => {
  const result = await lab.run("pagerank");
  assertScores(result, "12345", fivePages);
  assert.deepEqual(result.tables.ranking.node, [..."14532"]);
  const { nodes, links, dangling } = result.metrics;
  assert.deepEqual([nodes, links, dangling], [5, 7, 1]);
});

test("one link", async () => {
  assertScores(await rank("from,to\nA,B\n"), "AB", [20 / 57, 37 / 57], 1e-10);
});

test("Les Misérables", async () => {
  const result = await lab.run("pagerank", { preset: "les-miserables" });
  assertLeaders(result, { Valjean: 0.0746895, Gavroche: 0.03956335, Marius: 0.03430967 });
  assert.equal(result.metrics.links, 254);
});

test("without jumps, an undirected graph's scores are its degrees", async () => {
  const result = await lab.run("pagerank", { preset: "les-miserables", params: { epsilon: 0 } });
  const { node, links_in } = result.tables.ranking;
  const shares = links_in.map((degree) => degree / 508);
  assertScores(result, node, shares, 1e-12);
});

test("US flights, and weighted as NetworkX weighs them", async () => {
  assertLeaders(await lab.run("pagerank", { preset: "us-flights" }), topAirports);
  const weighted = await lab.run("pagerank", { preset: "us-flights", params: { weight: "count" } });
  assertLeaders(weighted, { ATL: 0.05971583, ORD: 0.04461076, DFW: 0.03767759 });
});

test("a student's file is directed, even after an undirected scene", needsSharedData, async () => {
  const data = await readPath(join(sharedData, "real/us_flights_2008.csv"));
  assertLeaders(await lab.run("pagerank", { data }), topAirports);
  const params = { epsilon: 0.15 };
  assertLeaders(await lab.run("pagerank", { preset: "les-miserables", data, params }), topAirports);
});

test("a SciPy sparse matrix", needsSharedData, async () => {
  const data = await readPath(join(sharedData, "as-saved/five-pages-csr.npz"));
  assertScores(await lab.run("pagerank", { data }), "01234", fivePages);
});

test("the ends of a link are found however the file is laid out", async () => {
  const links = ["21", "31", "41", "23", "24", "54", "45", "21"];
  const layouts = {
    "": ([from, to]) => `${from},${to}`,
    "a,b": ([from, to]) => `${from},${to}`,
    "# FromNodeId\tToNodeId": ([from, to]) => `${from}\t${to}`,
    "Weight,Target,Source": ([from, to], row) => `${row},${to},${from}`,
    ",page,link": ([from, to], row) => `${row},${from},${to}`,
    "id,page,link": ([from, to], row) => `${row + 1},${from},${to}`,
  };
  for (const [header, line] of Object.entries(layouts)) {
    assertScores(await rank([header, ...links.map(line)].join("\n")), "12345", fivePages);
  }
});

test("an arrow between two names is no node", async () => {
  assertScores(await rank("A -> B\nA -> B\nA -> B\n"), "AB", [20 / 57, 37 / 57]);
});

test("an adjacency matrix is read as one, and the lab says so", async () => {
  const files = {
    "01234": fivePagesMatrix,
    12345: ["1,2,3,4,5", ...fivePagesMatrix],
    abcde: ["a,b,c,d,e", ...fivePagesMatrix],
    vwxyz: [",v,w,x,y,z", ...fivePagesMatrix.map((row, i) => `${"vwxyz"[i]},${row}`)],
  };
  for (const [names, lines] of Object.entries(files)) {
    const result = await rank(lines.join("\n"));
    assertScores(result, names, fivePages);
    assert.ok(codes(result).includes("adjacency-matrix"));
  }
});

test("a matrix gives weights only when asked", async () => {
  const matrix = "a,b\n0.9,0.3\n0.1,0.7\n";
  assert.ok(codes(await rank(matrix)).includes("weights-ignored"));
  assertScores(await rank(matrix, { matrix_weights: true, epsilon: 0 }), "ab", [0.75, 0.25]);
});

test("a few links that happen to make a square are still links", async () => {
  assert.equal((await rank("1,2\n2,3\n")).metrics.nodes, 3);
  assert.equal((await rank("1,2,5\n2,3,1\n3,4,2\n")).metrics.nodes, 4);
  assert.equal((await rank("source,target\n0,1\n0,1\n")).metrics.links, 1);
});

test("weights add up, and bad ones are named", async () => {
  const params = { weight: "w", epsilon: 0 };
  const result = await rank("from,to,w\na,a,1\na,b,1\na,a,2\nb,a,5\nb,b,0\nb,c,\n", params);
  assertScores(result, "ab", [0.8, 0.2]);
  assert.ok(codes(result).includes("missing-rows"));
  await assert.rejects(rank("from,to,w\na,b,1\nb,a,-2\n", params), /negative.*row 2 of “w”/);
});

test("a table that is no graph is refused", async () => {
  for (const name of ["iris", "digits", "penguins"]) {
    const data = await readPath(join(import.meta.dirname, `../../../dist/data/${name}.csv`));
    await assert.rejects(lab.run("pagerank", { data }), /does not look like a graph/);
  }
  await assert.rejects(rank("t,x\n0.5,1\n1.5,4\n2.5,9\n"), /is a measurement/);
  await assert.rejects(rank("x\n1\n2\n3\n"), /too few columns/);
});
