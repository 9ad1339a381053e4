#include "labs/optimization/backprop/graph.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/names.h"
#include "lab/wording.h"

namespace converge::backprop {
namespace {

using formula::Op;

// From Negate to Not.
constexpr auto kOperators = std::to_array(
    {"−", "+", "−", "×", "÷", "^", "<", "≤", ">", "≥", "=", "≠", "and", "and", "or", "not"});

bool isOperator(Op op) { return op >= Op::Negate && op <= Op::Not; }

std::string operatorOf(const formula::Node& node) {
  if (node.op == Op::Logistic) return "σ";
  // Also for relu, whose 0 is an operand like any other.
  if (node.op == Op::Max) return "max";
  if (node.op == Op::Min) return "min";
  if (!isOperator(node.op)) return node.text;
  return kOperators[static_cast<int>(node.op) - static_cast<int>(Op::Negate)];
}

bool isOnKink(Op op, double a, double b, double value) {
  if (op == Op::Max || op == Op::Min || formula::isComparison(op)) return a == b;
  if (op == Op::Abs || op == Op::Sign || op == Op::Hypot || op == Op::Mod) return value == 0;
  if (op == Op::Floor || op == Op::Ceil) return value == a;
  if (op == Op::Atan2) return a == 0 && b <= 0;
  return op == Op::Round && std::abs(value - a) == 0.5;
}

}  // namespace

ComputationGraph::ComputationGraph(formula::Function typed) : function(std::move(typed)) {
  const auto& names = function.variables();
  for (const auto& name : names) nodes.push_back({.op = Op::Name, .name = name, .text = name});

  const auto& tree = function.formula();
  std::vector<std::size_t> placeOf;
  for (const auto& source : tree.nodes) {
    const auto variable =
        source.op == Op::Name
            ? std::ranges::find(names, formula::symbolOf(source.text), formula::symbolOf)
            : names.end();
    if (variable != names.end()) {
      placeOf.push_back(variable - names.begin());
      continue;
    }
    GraphNode node{
        .op = source.op, .symbol = operatorOf(source), .text = tree.textAt(source.place)};
    std::array<double, 3> constants{};
    bool varies = false;
    for (std::size_t i = 0; i < source.arity; ++i) {
      node.operands.push_back(placeOf[source.operands[i]]);
      const auto& constant = nodes[node.operands[i]].constant;
      constants[i] = constant.value_or(0);
      varies = varies || !constant;
    }
    if (!varies) {
      const auto [a, b, c] = constants;
      node.constant = source.arity > 0 ? formula::apply(source.op, a, b, c)
                                       : formula::constantOf(source).value_or(source.number);
    }
    placeOf.push_back(add(std::move(node)));
  }
  output = placeOf.back();
}

std::size_t ComputationGraph::add(GraphNode node) {
  for (std::size_t k = variables(); k < nodes.size(); ++k) {
    const auto& other = nodes[k];
    if (other.op == node.op && other.operands == node.operands && other.constant == node.constant) {
      return k;
    }
  }
  if (!node.constant) operations.push_back(nodes.size());
  node.name =
      node.constant ? formatNumber(*node.constant, 4) : "v" + subscript(std::ssize(operations));
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

std::string ComputationGraph::definition(std::size_t node,
                                         std::span<const std::string> operandNames) const {
  const auto& symbol = nodes[node].symbol;
  if (isOperator(nodes[node].op) && operandNames.size() == 2) {
    return operandNames[0] + " " + symbol + " " + operandNames[1];
  }
  std::string text;
  for (const auto& name : operandNames) text += (text.empty() ? "" : ", ") + name;
  return symbol + "(" + text + ")";
}

std::string ComputationGraph::definition(std::size_t node) const {
  std::vector<std::string> names;
  for (const auto operand : nodes[node].operands) names.push_back(nodes[operand].name);
  return nodes[node].name + (names.empty() ? "" : " = " + definition(node, names));
}

Sweep::Sweep(const ComputationGraph& graph, std::span<const double> point)
    : graph_(&graph), derivatives_(graph.nodes.size()), counts_(graph.nodes.size()) {
  for (const auto& node : graph.nodes) values_.push_back(node.constant.value_or(NAN));
  std::ranges::copy(point, values_.begin());
  derivatives_[graph.output] = 1;
  counts_[graph.output] = true;
}

void Sweep::step() {
  ++steps_;
  const auto node = *active();
  if (hasTurned()) return handBack(node);
  const auto [a, b, c] = operandValues(node);
  values_[node] = formula::apply(graph_->nodes[node].op, a, b, c);
}

// The chain rule: downstream = upstream × local. A node that is used twice sums what it is handed.
void Sweep::handBack(std::size_t node) {
  const Op op = graph_->nodes[node].op;
  const auto& operands = graph_->nodes[node].operands;
  const auto [a, b, c] = operandValues(node);
  const auto locals = formula::partialsOf(op, a, b, values_[node]).first;
  const double upstream = derivatives_[node];
  for (std::size_t slot = 0; slot < operands.size(); ++slot) {
    const auto operand = operands[slot];
    if (graph_->nodes[operand].constant) continue;
    const double local = op == Op::If && slot > 0 ? (a != 0) == (slot == 1) : locals[slot];
    const bool chooses = op == Op::Max || op == Op::Min || (op == Op::If && slot > 0);
    // A branch that was not taken gets nothing, even if it is undefined.
    const bool counts = counts_[node] && !(chooses && local == 0);
    const double downstream = counts ? upstream * local : 0;
    counts_[operand] = counts_[operand] || counts;
    derivatives_[operand] += downstream;
    handovers_.push_back({node, operand, slot, upstream, local, downstream});
  }
}

void Sweep::finish() {
  while (!isDone()) step();
}

bool Sweep::hasFailed() const { return isForwardDone() && !std::isfinite(values_[graph_->output]); }

std::optional<std::size_t> Sweep::active() const {
  if (steps_ == 0) return {};
  const auto& operations = graph_->operations;
  return operations[hasTurned() ? 2 * operations.size() - steps_ : steps_ - 1];
}

bool Sweep::hasValue(std::size_t node) const {
  return isForwardDone() || node < graph_->variables() || (steps_ > 0 && node <= *active());
}

bool Sweep::hasDerivative(std::size_t node) const {
  if (!isForwardDone() || hasFailed()) return false;
  return isSettled(node) || std::ranges::count(handovers_, node, &Handover::operand) > 0;
}

bool Sweep::isSettled(std::size_t node) const {
  if (!isForwardDone() || hasFailed()) return false;
  return std::ranges::none_of(graph_->operations, [&](std::size_t user) {
    const bool waits = !hasTurned() || user < *active();
    return waits && std::ranges::count(graph_->nodes[user].operands, node) > 0;
  });
}

std::optional<std::size_t> Sweep::kink() const {
  for (const auto node : graph_->operations) {
    const auto [a, b, c] = operandValues(node);
    if (counts_[node] && isOnKink(graph_->nodes[node].op, a, b, values_[node])) return node;
  }
  return {};
}

std::array<double, 3> Sweep::operandValues(std::size_t node) const {
  std::array<double, 3> values{};
  const auto& operands = graph_->nodes[node].operands;
  for (std::size_t slot = 0; slot < operands.size(); ++slot) values[slot] = values_[operands[slot]];
  return values;
}

}  // namespace converge::backprop
