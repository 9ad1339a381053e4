#include "numerics/markov/structure.h"

#include <algorithm>
#include <numeric>

namespace converge::markov {
namespace {

constexpr int kUnreached = -1;

// The fewest steps to each state, by breadth-first search.
std::vector<int> stepsFrom(const Matrix& transitions, Index start) {
  std::vector<int> steps(transitions.rows(), kUnreached);
  steps[start] = 0;
  States queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Index from = queue[next];
    for (Index to = 0; to < transitions.rows(); ++to) {
      if (transitions(to, from) == 0 || steps[to] != kUnreached) continue;
      steps[to] = steps[from] + 1;
      queue.push_back(to);
    }
  }
  return steps;
}

// Two ways to the same state differ in length by a multiple of the period.
int periodOf(const Matrix& transitions, const States& states, const std::vector<int>& steps) {
  int period = 0;
  for (const Index from : states) {
    for (const Index to : states) {
      if (transitions(to, from) > 0) period = std::gcd(period, steps[from] + 1 - steps[to]);
    }
  }
  return period;
}

}  // namespace

int Structure::period() const {
  int multiple = 1;
  for (const auto& one : closed) multiple = std::lcm(multiple, one.period);
  return multiple;
}

Structure structureOf(const Matrix& transitions) {
  const Index count = transitions.rows();
  std::vector<std::vector<int>> steps(count);
  for (Index a = 0; a < count; ++a) steps[a] = stepsFrom(transitions, a);

  Structure structure;
  for (Index a = 0; a < count; ++a) {
    States reached;
    for (Index b = 0; b < count; ++b) {
      if (steps[a][b] != kUnreached) reached.push_back(b);
    }
    if (std::ranges::any_of(reached, [&](Index b) { return steps[b][a] == kUnreached; })) {
      structure.transient.push_back(a);
    } else if (reached.front() == a) {
      structure.closed.push_back({reached, periodOf(transitions, reached, steps[a])});
    }
  }
  return structure;
}

}  // namespace converge::markov
