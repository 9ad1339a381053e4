#include "labs/optimization/backprop/layout.h"

#include <algorithm>
#include <utility>

namespace converge::backprop {
namespace {

// Room for a value above each node and a derivative below it.
constexpr double kNodeHeight = 1.45;
constexpr double kLaneHeight = 0.1;

// The height that a node would like in a column: the mean of those that it leads to in the next.
struct Wish {
  double sum = 0;
  int count = 0;
};

struct Place {
  double y;
  std::size_t node;
  double height;
};

// Keeps the order and the mean of the places, and pushes them apart.
void spread(std::vector<Place>& column) {
  std::ranges::stable_sort(column, {}, &Place::y);
  double pushed = 0;
  for (std::size_t i = 1; i < column.size(); ++i) {
    const double least = column[i - 1].y + (column[i - 1].height + column[i].height) / 2;
    pushed += std::max(least - column[i].y, 0.0);
    column[i].y = std::max(least, column[i].y);
  }
  for (auto& place : column) place.y -= pushed / std::ssize(column);
}

}  // namespace

GraphLayout::GraphLayout(const ComputationGraph& graph)
    : x(graph.nodes.size()), lanes(graph.nodes.size()) {
  for (auto k = graph.operations.size(); k-- > 0;) {
    const auto node = graph.operations[k];
    for (const auto operand : graph.nodes[node].operands)
      x[operand] = std::min(x[operand], x[node] - 1);
  }
  std::map<std::size_t, Wish> wishes = {{graph.output, {0, 1}}};
  for (int at = 0; !wishes.empty(); --at) {
    std::vector<Place> column;
    for (const auto& [node, wish] : std::exchange(wishes, {})) {
      column.push_back({wish.sum / wish.count, node, x[node] == at ? kNodeHeight : kLaneHeight});
    }
    spread(column);
    for (const auto& [level, node, height] : column) {
      lanes[node][at] = level;
      auto sources = x[node] == at ? graph.nodes[node].operands : std::vector{node};
      std::erase_if(sources,
                    [&](std::size_t source) { return graph.nodes[source].constant.has_value(); });
      // The first operand goes on top.
      double offset = 0.1 * (std::ssize(sources) - 1);
      for (const auto source : sources) {
        wishes[source].sum += level + offset;
        ++wishes[source].count;
        offset -= 0.2;
      }
    }
  }
}

}  // namespace converge::backprop
