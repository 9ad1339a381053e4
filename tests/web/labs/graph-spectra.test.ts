import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, start } from "../../support/engine.ts";
import { assertClose, lab, readText } from "../../support/lab.ts";

const id = "graph-spectra";
const run = (preset, params = {}, seed = 1) => lab.run(id, { preset, params, seed });
const load = async (text, params = {}) => lab.run(id, { data: await readText(text), params });
const codes = ({ notices }) => notices.map(({ code }) => code);
const exact = ({ tables: { counts } }, key) => counts.value[counts.key.indexOf(key)];
const columnsOf = ({ row: _, ...columns }) => Object.values(columns);
const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);
const range = (count) => [...Array(count).keys()];
const ring = (d) =>
  range(d)
    .map((k) => 2 - 2 * Math.cos((2 * Math.PI * k) / d))
    .sort((a, b) => a - b);

test("random graphs obey L = BᵀB = D − A, the trace rules and the rules of the spectrum", async () => {
  for (const seed of range(12)) {
    const graph = { dataset: "random", nodes: 9, chance: 0.08 + 0.05 * seed, complement: seed > 9 };
    const { metrics: m, tables } = await run("matrices", graph, seed);
    const [a, b, l] = [tables.adjacency, tables.incidence, tables.laplacian].map(columnsOf);
    for (const i of range(9)) {
      assertClose(
        l[i],
        b.map((column) => dot(column, b[i])),
        0,
      );
      assertClose(
        l[i],
        a[i].map((entry, j) => (i === j ? tables.nodes.degree[i] : -entry)),
        0,
      );
    }
    const spectral = await run(
      "matrices",
      { ...graph, topic: "spectrum", mode: 1 + (seed % 9) },
      seed,
    );
    const { adjacency } = spectral.tables.spectrum;
    const trace = (power) => adjacency.reduce((sum, value) => sum + value ** power, 0);
    assertClose([1, 2, 3].map(trace), [0, 2 * m.edges, 6 * m.triangles], 1e-10);
    assert.equal(spectral.metrics.zero_eigenvalues, m.components);
    assert.equal(m.bipartite, Number([3, 5, 7, 9].every((power) => Math.abs(trace(power)) < 1e-6)));
    const vector = spectral.tables.mode.entry;
    assertClose(
      a.map((row) => dot(row, vector)),
      vector.map((entry) => entry * spectral.metrics.eigenvalue),
      1e-11,
    );
    assertClose(dot(vector, vector), 1, 1e-12);
  }
});

test("named graphs and complements have their known spectra", async () => {
  const bipartite = await run("bipartite");
  assertClose(
    bipartite.tables.spectrum.adjacency,
    [15 ** 0.5, 0, 0, 0, 0, 0, 0, -(15 ** 0.5)],
    1e-13,
  );
  assert.deepEqual(bipartite.tables.spectrum.laplacian, [0, 3, 3, 3, 3, 5, 5, 8]);
  const petersen = await run("bipartite", { dataset: "petersen", mode: 2 });
  assert.deepEqual(petersen.tables.spectrum.adjacency, [3, 1, 1, 1, 1, 1, -2, -2, -2, -2]);
  assert.equal(petersen.metrics.multiplicity, 5);
  const others = ring(8)
    .slice(1)
    .map((value) => value - 3);
  assertClose((await run("complement")).tables.spectrum.adjacency, [5, ...others.reverse()], 1e-13);
  // A repeated eigenvalue of a ring gives a cosine and then a sine.
  for (const [mode, wave] of [
    [2, Math.cos],
    [3, Math.sin],
  ]) {
    const { tables } = await run("components", { dataset: "ring", nodes: 8, mode });
    assertClose(
      tables.mode.entry,
      range(8).map((j) => wave((Math.PI * j) / 4) / 2),
      1e-13,
    );
  }
});

test("Les Misérables agrees with NetworkX", async () => {
  const { metrics: m } = await run("les-miserables");
  assert.deepEqual(
    [m.nodes, m.edges, m.triangles, m.components, m.min_degree, m.max_degree],
    [77, 254, 467, 1, 1, 36],
  );
  assertClose(
    [m.connectivity, m.top_eigenvalue, m.bottom_eigenvalue],
    [0.205000054360476, 12.0057549501378, -5.26713039198553],
    1e-12,
  );
});

test("walks are counted exactly, far past 2^53", async () => {
  const complete = await run("walks", { dataset: "complete", nodes: 10, length: 100 });
  assert.equal(exact(complete, "walks"), String((9n ** 100n - 1n) / 10n));
  assert.equal(exact(complete, "closed_walks"), String(9n ** 100n + 9n));
  assert.equal(exact(complete, "all_walks"), String(10n * 9n ** 100n));
  assert.equal(complete.tables.power.c1[0], String((9n ** 100n + 9n) / 10n));
  assert.ok(!Number.isFinite(complete.metrics.walks));
  assert.equal(complete.metrics.trace_triangles, 120);
  const star = await run("walks", { dataset: "star", nodes: 101, length: 7, walk_to: " 1 " });
  assert.deepEqual([star.metrics.walks, codes(star)], [0, ["one-row"]]);
  assertClose([star.metrics.growth, star.metrics.exact_growth], [10, 10], 1e-12);
  await assert.rejects(run("walks", { walk_to: "9" }), /“9”, but the nodes are/);
});

test("an isomorphism that is found carries each edge to an edge", async () => {
  for (const seed of range(6)) {
    const graph =
      seed < 3 ? { dataset: "random", nodes: 30, chance: 0.05 + 0.4 * seed } : { dataset: "rook" };
    const { metrics, tables } = await run("isomorphic", graph, seed);
    assert.equal(metrics.isomorphic, 1);
    const { first, second } = tables.relabelling;
    const listed = ({ source, target }, name) =>
      source.map((end, i) => [name(end), name(target[i])].sort().join()).sort();
    const { edges } = (await run("matrices", graph, seed)).tables;
    assert.deepEqual(
      listed(edges, (node) => second[first.indexOf(node)]),
      listed(tables.other_edges, String),
    );
  }
});

test("equal degrees or spectra do not make graphs isomorphic", async () => {
  const verdict = async (...scene) => {
    const { metrics: m } = await run(...scene);
    return [m.same_degrees, m.same_spectrum, m.isomorphic];
  };
  assert.deepEqual(await verdict("same-degrees"), [1, 0, 0]);
  assert.deepEqual(await verdict("same-spectrum"), [1, 1, 0]);
  assert.deepEqual(
    await verdict("same-degrees", { dataset: "star", nodes: 5, other_edges: ["a-b-c-d-a", "e"] }),
    [0, 1, 0],
  );
  assert.deepEqual(
    await verdict("isomorphic", { dataset: "path", nodes: 4, other: "complement" }),
    [1, 1, 1],
  );
  await assert.rejects(run("isomorphic", { dataset: "ring", nodes: 81 }), /up to 80 nodes/);
});

test("simulated masses swing at √(λk/m), and keep their energy", async () => {
  // The integrator's frequencies are too high by (ω Δt)²/24, with ω Δt at most 0.005.
  const bias = 0.005 ** 2 / 24;
  for (const mode of [2, 7, 12]) {
    const { metrics: m } = await run("springs", { mode, stiffness: 3, mass: 0.5 });
    const frequency = Math.sqrt(6 * ring(12)[mode - 1]);
    assertClose(m.exact_frequency, frequency, 1e-13);
    assertClose(m.frequency / frequency, 1, 1.1 * bias);
    assertClose(m.energy / m.exact_energy, 1, 6.1 * bias);
  }
  assert.ok(!Number.isFinite((await run("springs", { mode: 1 })).metrics.frequency));
  const { metrics: m, tables } = await run("walls");
  const turns = range(5).map((k) => (Math.PI * (k + 1)) / 6);
  assertClose(
    tables.modes.eigenvalue,
    turns.map((turn) => 2 - 2 * Math.cos(turn)),
    1e-13,
  );
  const shares = turns.map((turn) => Math.sin(turn) ** 2 / 3);
  const first = dot(
    shares,
    turns.map((turn) => Math.cos(60 * 2 * Math.sin(turn / 2))),
  );
  assertClose([tables.masses.exact[0], m.exact_energy, m.time], [first, 1, 60], 1e-11);
  assertClose([tables.masses.displacement[0], m.gap], [first, 0], 2 * 60 * bias);
});

test("a ring's eigenvalues are 2 − 2cos(2πk/d), within 1/d of the arcsine law", async () => {
  for (const masses of [1, 2, 3, 4, 5, 6, 51, 200]) {
    const { metrics: m, tables } = await run("arcsine", { masses });
    assertClose(tables.eigenvalues.eigenvalue, ring(masses), 1e-13);
    assertClose([m.distance, m.exact_distance, m.formula_gap], [1 / masses, 1 / masses, 0], 1e-11);
  }
  assertClose((await run("arcsine", { masses: 99, ends: "walls" })).metrics.distance, 0.01, 1e-11);
});

test("edges mean the same however they are typed or saved", async () => {
  const { adjacency } = (await run("matrices", { edges: ["1-2", "2-3", "3-4"] })).tables;
  for (const edges of [
    ["3-4", "2 - 1", "2–3", "3-2"],
    ["1-2-3-4"],
    ["1 2", "2 3", "3 4"],
    ["1->2; 2--3 3-4"],
  ]) {
    assert.deepEqual((await run("matrices", { edges })).tables.adjacency, adjacency);
  }
  const edited = await run("matrices", {
    dataset: "ring",
    nodes: 5,
    edits: ["remove 5", "1-3", "remove 3 - 1"],
  });
  assert.deepEqual(edited.tables.adjacency, adjacency);
  const listed = await load("source,target,weight\n4,3,2\n3,4,7\n2,2,1\n1,2,1\n2,3,5\n");
  assert.deepEqual(listed.tables.adjacency, adjacency);
  assert.deepEqual(codes(listed), ["weights-ignored", "undirected", "loops-dropped"]);
  const square = await load("0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n");
  assert.deepEqual(columnsOf(square.tables.adjacency), columnsOf(adjacency));
  for (const edges of [["(1", "2)"], ["1-"], ["1 2 3"], ["New York-Boston"]])
    await assert.rejects(run("matrices", { edges }), /cannot be read/);
  await assert.rejects(
    load(
      `from,to\n${range(501)
        .map((i) => `${i},${i + 1}`)
        .join("\n")}`,
    ),
    /more than 500 nodes/,
  );
});

test("a click edits the graph that it falls on", async () => {
  const flipped = await start(id, engine.presetValues(id, "complement"));
  assert.deepEqual(flipped.act("toggle-link", [0, 2]), { edits: ["add 1 -> 3"] });
  const pair = await start(id, engine.presetValues(id, "same-degrees"));
  assert.deepEqual(pair.act("toggle-link", [0, 1]), { edits: ["remove 1 -> 2"] });
  assert.deepEqual(pair.act("toggle-link", [6, 8]), { other_edits: ["add a -> c"] });
  assert.deepEqual(pair.act("move-node", [7, 1.7, 0.2]), { other_places: ["b at 0.500 0.200"] });
  assert.deepEqual(pair.act("add-node", [-1.2, 0]).places, ["7 at 0.000 0.000"]);
  assert.throws(() => pair.act("toggle-link", [0, 6]), /cannot join the two graphs/);
});

test("large graphs have their known modes, repeated ones too, and triangles", async () => {
  const n = 150;
  const modeOf = (dataset, mode) =>
    run("matrices", { topic: "spectrum", spectrum_of: "laplacian", dataset, nodes: n, mode });
  for (const [mode, wave] of [
    [2, Math.cos],
    [3, Math.sin],
  ]) {
    const { tables } = await modeOf("ring", mode);
    assertClose(tables.spectrum.laplacian, ring(n), 1e-12);
    const entries = range(n).map((i) => Math.sqrt(2 / n) * wave((2 * Math.PI * i) / n));
    assertClose(tables.mode.entry, entries, 1e-11);
  }
  // Once the first n − 2 unit vectors are taken out, only the difference of the last two is left.
  const { metrics, tables } = await modeOf("complete", n);
  assert.deepEqual([metrics.multiplicity, metrics.triangles], [n - 1, (n * (n - 1) * (n - 2)) / 6]);
  assertClose(tables.mode.entry, [...Array(n - 2).fill(0), Math.SQRT1_2, -Math.SQRT1_2], 1e-12);
});
