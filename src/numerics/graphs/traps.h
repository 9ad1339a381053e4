#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "numerics/graphs/graph.h"

namespace converge {

// A trap is a set of nodes that all reach each other, with no link out of the set. A dangling node
// is none, since a surfer jumps from it. Without jumps, all score ends up in the traps if there are
// any, and each trap has a stationary distribution of its own.
struct Traps {
  std::uint32_t count = 0;
  Nodes members;  // of all traps, one trap after another
  // The least common multiple of the traps' periods, as far as it fits. A trap's period is the
  // greatest common divisor of the lengths of its cycles.
  std::uint32_t period = 1;
};

// Tarjan's search for strongly connected components, a slice at a time.
class TrapFinder {
 public:
  explicit TrapFinder(std::shared_ptr<const Graph> graph);

  // Returns the share that is done; at 1, the traps can be taken.
  double advance();
  Traps release() && { return std::move(traps_); }

 private:
  struct Visit {
    std::uint32_t order = 0;  // from 1; 0 until it is reached
    std::uint32_t depth = 0;
  };

  // A node on the path from the root, with what is known so far of its component.
  struct Frame {
    Node node;
    std::uint32_t nextLink;
    std::uint32_t lowestOrder;
    std::uint32_t period = 0;
    bool leaks = false;
  };

  void enter(Node node);
  void follow(Frame& frame, Node to);
  void leave();
  void closeComponent(const Frame& root);

  std::shared_ptr<const Graph> graph_;
  std::vector<Visit> visits_;
  std::vector<Frame> path_;
  Nodes open_;  // reached, but in no component yet
  std::uint32_t reached_ = 0;
  Node nextRoot_ = 0;
  Traps traps_;
};

}  // namespace converge
