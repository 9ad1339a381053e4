import assert from "node:assert/strict";
import { DirectedGraph } from "graphology";
import pagerank from "graphology-metrics/centrality/pagerank.js";
import { web } from "../support/datasets.ts";
import { lab } from "../support/lab.ts";
import { bestOf } from "../support/timing.ts";

const nodes = 100_000;
const epsilon = 0.15;
const tolerance = 1e-10;
const rounds = 3;
const target = 15;

function graphOf({ columns: [from, to] }) {
  const graph = new DirectedGraph();
  for (let node = 0; node < nodes; node++) graph.addNode(node);
  for (const [link, source] of from.values.entries()) graph.addEdge(source, to.values[link]);
  return graph;
}

export default async function () {
  const data = web(nodes);
  // The peer has no random surfer. It stops at a residual of nodes × tolerance.
  const options = { data, params: { epsilon, tolerance, surfer_moves: 0 } };
  const peerOptions = {
    alpha: 1 - epsilon,
    tolerance: (tolerance * epsilon) / (1 - epsilon) / nodes,
    getEdgeWeight: null,
  };
  const timings = await bestOf(rounds, [
    () => lab.start("pagerank", options),
    (run) => {
      run.step(Infinity);
      const result = run.result();
      run.dispose();
      return result;
    },
    () => graphOf(data),
    (graph) => pagerank(graph, peerOptions),
  ]);
  const [ourGraph, ourRanks, theirGraph, theirRanks] = timings.map(({ seconds }) => seconds);
  const [ourScores, theirScores] = [timings[1].result, timings[3].result];
  const { node, score } = ourScores.tables.ranking;
  const difference = score.reduce((sum, own, at) => sum + Math.abs(own - theirScores[node[at]]), 0);
  assert.deepEqual([ourScores.status, node.length], ["converged", nodes]);
  assert.ok(difference < tolerance, `The scores differ by ${difference}.`);

  const line = (build, rank) => `${rank.toFixed(3)} s, after ${build.toFixed(3)} s for the graph`;
  console.log(`PageRank of ${nodes} nodes and ${data.rows} links, best of ${rounds}`);
  console.log(`  Converge Lab, with the sorted table: ${line(ourGraph, ourRanks)}`);
  console.log(`  graphology: ${line(theirGraph, theirRanks)}`);
  const withGraph = (theirGraph + theirRanks) / (ourGraph + ourRanks);
  return { name: "pagerank", ratio: Math.min(theirRanks / ourRanks, withGraph), target };
}
