#include "numerics/graphs/anatomy.h"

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

void findTriangles(const Graph& graph, Anatomy& anatomy) {
  Nodes lastBeside(graph.size(), kUnreached);
  for (Node a = 0; a < graph.size(); ++a) {
    for (const Node b : graph.out.of(a)) lastBeside[b] = a;
    for (const Node b : graph.out.of(a)) {
      if (b < a) continue;
      for (const Node c : graph.out.of(b)) {
        if (c < b || lastBeside[c] != a) continue;
        for (const Node corner : {a, b, c}) ++anatomy.trianglesAt[corner];
        if (anatomy.triangles++ < Anatomy::kMostListedTriangles) {
          anatomy.firstTriangles.push_back({a, b, c});
        }
      }
    }
  }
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
