#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace converge::components {

// Union-find, by size and with path halving: nearly constant time for each operation.
class DisjointSets {
 public:
  // Each member starts in a set of its own.
  explicit DisjointSets(int members) : parents_(members, -1) {}

  // The root of the member's set.
  int find(int member) {
    while (parents_[member] >= 0) {
      const int parent = parents_[member];
      if (parents_[parent] < 0) return parent;
      member = parents_[member] = parents_[parent];
    }
    return member;
  }

  // Takes two roots, which may be the same, and returns the root of their union.
  int merge(int a, int b) {
    if (a == b) return a;
    if (parents_[a] > parents_[b]) std::swap(a, b);
    parents_[a] += std::exchange(parents_[b], a);
    return a;
  }

  // Brings a member and its parent into the cache. Doing so for a batch before its finds lets the
  // waits for memory overlap. WebAssembly has no instruction for it, so this is a plain read.
  void prefetch(int member) const {
    const volatile int* parents = parents_.data();
    [[maybe_unused]] const int grandparent = parents[std::max(0, parents_[member])];
  }

  // The size of the set of which this is the root, or else 0.
  int sizeAt(int member) const { return std::max(0, -parents_[member]); }

 private:
  // A root holds minus the size of its set.
  std::vector<int> parents_;
};

}  // namespace converge::components
