#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/optimization/backprop/lesson.h"

namespace converge::backprop {
namespace {

constexpr double kRadius = 0.27;
constexpr double kLabelOffset = 0.45;
// A small graph is not blown up to fill the figure.
constexpr double kLeastWidth = 5;

// A lone × looks like the variable x.
std::string inWords(const GraphNode& node) {
  using formula::Op;
  if (node.op == Op::Add) return "plus";
  if (node.op == Op::Subtract) return "minus";
  if (node.op == Op::Multiply) return "times";
  return node.op == Op::Divide ? "over" : node.symbol;
}

// What is written in the circle. A constant operand joins the operator: "×0.5".
std::string captionOf(const ComputationGraph& graph, const GraphNode& node, bool roomy) {
  if (node.operands.empty()) return node.name;
  if (node.operands.size() != 2) return node.symbol;
  const auto& left = graph.nodes[node.operands[0]];
  const auto& right = graph.nodes[node.operands[1]];
  if (!left.constant && !right.constant) return roomy ? inWords(node) : node.symbol;
  const auto& constant = left.constant ? left : right;
  if (node.op == formula::Op::Max && constant.constant == 0) return "relu";
  if (node.op == formula::Op::Power && right.constant == 2) return "( )²";
  if (node.op > formula::Op::Not) return node.symbol + " " + constant.name;
  return left.constant ? left.name + node.symbol : node.symbol + right.name;
}

// From the rim of an operand to the rim of its user, along the operand's lane.
Line route(const GraphLayout& layout, std::size_t operand, std::size_t user) {
  Line line;
  for (int x = layout.x[operand]; x <= layout.x[user]; ++x) {
    line.x.push_back(x);
    line.y.push_back(x < layout.x[user] ? layout.y(operand, x) : layout.y(user));
  }
  const auto trim = [&](std::size_t end, std::size_t inner) {
    const double share =
        kRadius / std::hypot(line.x[inner] - line.x[end], line.y[inner] - line.y[end]);
    line.x[end] = std::lerp(line.x[end], line.x[inner], share);
    line.y[end] = std::lerp(line.y[end], line.y[inner], share);
  };
  trim(0, 1);
  trim(line.x.size() - 1, line.x.size() - 2);
  return line;
}

void append(Line& lines, const Line& line) {
  lines.x.insert(lines.x.end(), line.x.begin(), line.x.end());
  lines.y.insert(lines.y.end(), line.y.begin(), line.y.end());
  lines.x.push_back(NAN);
  lines.y.push_back(NAN);
}

// Those of the node at work are bold, and point the way that the numbers flow.
void addEdges(const Lesson& lesson, std::optional<std::size_t> active, std::vector<Layer>& layers) {
  const auto& graph = lesson.graph();
  const bool back = lesson.latest().hasTurned();
  Line plain;
  Line bold;
  Arrows heads;
  for (const auto user : graph.operations) {
    for (const auto operand : graph.nodes[user].operands) {
      if (graph.nodes[operand].constant) continue;
      const Line line = route(lesson.layout(), operand, user);
      append(user == active ? bold : plain, line);
      if (user != active) continue;
      const auto tip = back ? 0 : line.x.size() - 1;
      const auto tail = back ? 1 : tip - 1;
      heads.fromX.push_back(line.x[tail]);
      heads.fromY.push_back(line.y[tail]);
      heads.x.push_back(line.x[tip]);
      heads.y.push_back(line.y[tip]);
    }
  }
  const Style flow = {.ink = back ? Ink::Orange : Ink::Blue, .width = 2.5};
  layers.push_back({"", std::move(plain), {.ink = Ink::Muted, .width = 1.25, .opacity = 0.6}});
  layers.push_back({"", std::move(bold), flow});
  layers.push_back({"", std::move(heads), flow});
}

// In a crowded graph, a number must be short enough for its column.
std::string labelOf(double value, bool crowded) {
  if (!crowded || value == 0) return formatNumber(value, 4);
  return std::abs(value) < 1e-4 ? "≈ 0" : formatNumber(value, std::abs(value) < 0.01 ? 2 : 3);
}

Interval widened(double low, double high) {
  const double room = std::max(0.6, (kLeastWidth - (high - low)) / 2);
  return {low - room, high + room};
}

}  // namespace

void write(Text& text, double x, double y, std::string words) {
  text.x.push_back(x);
  text.y.push_back(y);
  text.texts.push_back(std::move(words));
}

Figure graphFigure(const Lesson& lesson) {
  const auto& graph = lesson.graph();
  const auto& layout = lesson.layout();
  const auto& sweep = lesson.latest();
  const auto active = lesson.check() != nullptr ? std::nullopt : sweep.active();
  // Waiting, with a value, with a derivative too, and at work.
  std::array<Circles, 4> discs;
  Text captions;
  Text values;
  Text derivatives;
  Points hovered{.radius = 12};
  Interval heights{0, 0};
  const bool crowded = std::ranges::min(layout.x) < -6;
  const bool roomy = std::ranges::min(layout.x) >= -4;
  for (std::size_t k = 0; k < graph.nodes.size(); ++k) {
    if (layout.lanes[k].empty()) continue;
    for (const auto& [column, y] : layout.lanes[k])
      heights = {std::min(heights.low, y), std::max(heights.high, y)};
    const double x = layout.x[k];
    const double y = layout.y(k);
    auto& disc = discs[k == active ? 3 : sweep.isSettled(k) ? 2 : sweep.hasValue(k) ? 1 : 0];
    disc.x.push_back(x);
    disc.y.push_back(y);
    disc.radii.push_back(kRadius);
    write(captions, x, y, captionOf(graph, graph.nodes[k], roomy));
    const auto name = crowded || k < graph.variables() ? "" : graph.nodes[k].name + " = ";
    if (sweep.hasValue(k))
      write(values, x, y + kLabelOffset, name + labelOf(sweep.value(k), crowded));
    if (sweep.hasDerivative(k)) {
      write(derivatives, x, y - kLabelOffset,
            labelOf(sweep.derivative(k), crowded) + (sweep.isSettled(k) ? "" : " + …"));
    }
    hovered.x.push_back(x);
    hovered.y.push_back(y);
    hovered.names.push_back(graph.definition(k));
  }

  Figure figure{.id = "graph",
                .title = "The formula as a graph",
                .description =
                    "Each node has its value above it, and below it the derivative of "
                    "the result by that node. A repeated part is a single node.",
                .hint = roomy ? "" : "Zoom in where numbers are left out for lack of room.",
                .projection = Projection::Bare,
                .equalScales = true,
                .x = {.range = widened(std::ranges::min(hovered.x), 0)},
                .y = {.range = widened(heights.low - 0.2, heights.high + 0.2)}};
  auto& layers = figure.layers;
  addEdges(lesson, active, layers);
  layers.push_back({"", std::move(hovered), {.opacity = 0}});
  layers.push_back({"", discs[0], {.ink = Ink::Muted, .opacity = 0.14}});
  layers.push_back({"value, above", discs[1], {.ink = Ink::Blue, .opacity = 0.2}});
  layers.push_back({"derivative, below", discs[2], {.ink = Ink::Orange, .opacity = 0.22}});
  layers.push_back(
      {"", discs[3], {.ink = sweep.hasTurned() ? Ink::Orange : Ink::Blue, .opacity = 0.55}});
  layers.push_back({"", std::move(captions), {.ink = Ink::Text}});
  layers.push_back({"", std::move(values), {.ink = Ink::Blue}});
  layers.push_back({"", std::move(derivatives), {.ink = Ink::Orange}});
  return figure;
}

}  // namespace converge::backprop
