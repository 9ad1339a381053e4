#pragma once

#include <cstdint>
#include <vector>

#include "numerics/graphs/graph.h"
#include "numerics/linear_algebra/matrix.h"

// Undirected graphs without loops or weights, small enough for dense matrices.

namespace converge::spectra {

struct Edge {
  Node tail = 0;
  Node head = 0;
};

using Edges = std::vector<Edge>;

// Repeats count once, and loops are left out.
Graph simpleGraph(std::uint32_t nodes, const Edges& edges);
// Each once, from its lower node to its higher.
Edges edgesOf(const Graph& graph);
// Has just the edges that the graph lacks.
Graph complementOf(const Graph& graph);

// Falling.
std::vector<std::uint32_t> degreeSequence(const Graph& graph);

Matrix adjacencyMatrix(const Graph& graph);
Matrix degreeMatrix(const Graph& graph);
// A row for each edge, with −1 at its tail and 1 at its head.
Matrix incidenceMatrix(std::uint32_t nodes, std::span<const Edge> edges);
// L = D − A
Matrix laplacianMatrix(const Graph& graph);

}  // namespace converge::spectra
