#include "numerics/graphs/anatomy.h"

#include <bit>

namespace converge::spectra {
namespace {

// An edge between two nodes that are equally far from the root closes a cycle of odd length.
Nodes oddCycleIn(const Graph& graph, const BreadthFirst& search) {
  for (const Node node : search.reached) {
    for (const Node neighbour : graph.out.of(node)) {
      if (search.distance[node] != search.distance[neighbour]) continue;
      Nodes up = {node};
      Nodes down;
      for (Node other = neighbour; other != up.back(); other = search.parent[other]) {
        down.push_back(other);
        up.push_back(search.parent[up.back()]);
      }
      up.insert(up.end(), down.rbegin(), down.rend());
      return up;
    }
  }
  return {};
}

// Each common neighbour of an edge's ends closes a triangle. As bits, 64 are counted at a time.
void findTriangles(const Graph& graph, Anatomy& anatomy) {
  using Bits = std::vector<std::uint64_t>;
  std::vector<Bits> beside(graph.size(), Bits(graph.size() / 64 + 1));
  for (Node a = 0; a < graph.size(); ++a) {
    for (const Node b : graph.out.of(a)) beside[a][b / 64] |= std::uint64_t{1} << b % 64;
  }
  auto& listed = anatomy.firstTriangles;
  for (Node a = 0; a < graph.size(); ++a) {
    for (const Node b : graph.out.of(a)) {
      for (Node word = 0; word < beside[a].size(); ++word) {
        auto common = beside[a][word] & beside[b][word];
        anatomy.trianglesAt[a] += std::popcount(common);
        for (; common != 0 && listed.size() < Anatomy::kMostListedTriangles; common &= common - 1) {
          const Node c = 64 * word + std::countr_zero(common);
          if (a < b && b < c) listed.push_back({a, b, c});
        }
      }
    }
    anatomy.trianglesAt[a] /= 2;
    anatomy.triangles += anatomy.trianglesAt[a];
  }
  anatomy.triangles /= 3;
}

}  // namespace

BreadthFirst::BreadthFirst(const Graph& graph, Node root)
    : reached{root}, distance(graph.size(), kUnreached), parent(graph.size(), root) {
  distance[root] = 0;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Node node = reached[next];
    for (const Node neighbour : graph.out.of(node)) {
      if (distance[neighbour] != kUnreached) continue;
      distance[neighbour] = distance[node] + 1;
      parent[neighbour] = node;
      reached.push_back(neighbour);
    }
  }
}

Anatomy::Anatomy(const Graph& graph)
    : component(graph.size(), kUnreached), depth(graph.size()), trianglesAt(graph.size()) {
  for (Node root = 0; root < graph.size(); ++root) {
    if (component[root] != kUnreached) continue;
    const BreadthFirst search(graph, root);
    for (const Node node : search.reached) {
      component[node] = components;
      depth[node] = search.distance[node];
    }
    ++components;
    if (oddCycle.empty()) oddCycle = oddCycleIn(graph, search);
  }
  findTriangles(graph, *this);
}

}  // namespace converge::spectra
