#include "numerics/graphs/traps.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace converge {
namespace {

constexpr int kSlice = 100'000;
constexpr std::uint32_t kClosed = UINT32_MAX;

}  // namespace

TrapFinder::TrapFinder(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)), visits_(graph_->size()) {}

double TrapFinder::advance() {
  for (int work = 0; work < kSlice; ++work) {
    if (!path_.empty()) {
      Frame& frame = path_.back();
      if (frame.nextLink < graph_->out.start[frame.node + 1]) {
        follow(frame, graph_->out.nodes[frame.nextLink++]);
      } else {
        leave();
      }
    } else if (nextRoot_ == graph_->size()) {
      return 1;
    } else if (const Node root = nextRoot_++; visits_[root].order == 0) {
      enter(root);
    }
  }
  return reached_ / (graph_->size() + 1.0);
}

void TrapFinder::enter(Node node) {
  visits_[node] = {++reached_, static_cast<std::uint32_t>(path_.size())};
  open_.push_back(node);
  path_.push_back({node, graph_->out.start[node], reached_});
}

void TrapFinder::follow(Frame& frame, Node to) {
  const Visit visit = visits_[to];
  if (visit.order == 0) {
    enter(to);
  } else if (visit.order == kClosed) {
    frame.leaks = true;
  } else {
    frame.lowestOrder = std::min(frame.lowestOrder, visit.order);
    // Two routes lead to this node, and the period divides the difference of their lengths.
    const int detour = static_cast<int>(path_.size()) - static_cast<int>(visit.depth);
    if (frame.period != 1) frame.period = std::gcd(frame.period, std::abs(detour));
  }
}

void TrapFinder::leave() {
  const Frame left = path_.back();
  path_.pop_back();
  if (left.lowestOrder == visits_[left.node].order) {
    closeComponent(left);
    if (!path_.empty()) path_.back().leaks = true;
    return;
  }
  Frame& parent = path_.back();
  parent.lowestOrder = std::min(parent.lowestOrder, left.lowestOrder);
  parent.period = std::gcd(parent.period, left.period);
  parent.leaks = parent.leaks || left.leaks;
}

void TrapFinder::closeComponent(const Frame& root) {
  const auto first = std::find(open_.rbegin(), open_.rend(), root.node).base() - 1;
  for (auto member = first; member != open_.end(); ++member) visits_[*member].order = kClosed;
  if (!root.leaks && graph_->out.degree(root.node) > 0) {
    ++traps_.count;
    traps_.members.insert(traps_.members.end(), first, open_.end());
    const auto period = std::lcm<std::uint64_t, std::uint64_t>(traps_.period, root.period);
    if (period <= UINT32_MAX) traps_.period = period;
  }
  open_.erase(first, open_.end());
}

}  // namespace converge
