#include "labs/fitting/curve-fit/model.h"

#include <algorithm>
#include <utility>

namespace converge::curve_fit {
namespace {

using formula::Op;

bool isSum(Op op) { return op == Op::Add || op == Op::Subtract; }

}  // namespace

const ReadyModel* readyModel(std::string_view formula) {
  const auto found = std::ranges::find(kReadyModels, formula, &ReadyModel::formula);
  return found == kReadyModels.end() ? nullptr : &*found;
}

Model::Model(formula::Formula body, Names parameters, const Names& inputs)
    : FormulaCurve(std::move(body), parameters, inputs), parameters_(std::move(parameters)) {
  for (const auto& node : function().formula().nodes) {
    Contents here;
    if (node.op == Op::Name) {
      here.parameter = find(node.text);
      here.input = std::ranges::any_of(inputs, [&](auto& x) { return isSameName(x, node.text); });
      here.pi = isSameName(node.text, "pi");
    }
    for (std::size_t i = 0; i < node.arity; ++i) {
      auto& operand = contents_[node.operands[i]];
      operand.parent = contents_.size();
      here.input |= operand.input;
      here.pi |= operand.pi;
    }
    contents_.push_back(here);
  }
}

std::optional<Index> Model::find(std::string_view name) const {
  for (std::size_t k = 0; k < parameters_.size(); ++k) {
    if (isSameName(parameters_[k], name)) return k;
  }
  return {};
}

Indexes Model::linearAmong(const Indexes& candidates) const {
  Indexes linear;
  for (const Index candidate : candidates) {
    linear.push_back(candidate);
    if (!isLinearIn(linear)) linear.pop_back();
  }
  return linear;
}

// By the degree of each node as a polynomial in them, where 2 stands for anything beyond 1.
bool Model::isLinearIn(const Indexes& chosen) const {
  std::vector<int> degrees;
  for (const auto& node : function().formula().nodes) {
    std::array<int, 3> of{};
    for (std::size_t i = 0; i < node.arity; ++i) of[i] = degrees[node.operands[i]];
    int degree = 2 * std::ranges::max(of);
    if (isSum(node.op) || node.op == Op::Negate) degree = std::max(of[0], of[1]);
    if (node.op == Op::Multiply) degree = of[0] + of[1];
    if (node.op == Op::Divide) degree = of[0] + 2 * of[1];
    if (const auto parameter = contents_[degrees.size()].parameter) {
      degree = std::ranges::count(chosen, *parameter);
    }
    degrees.push_back(std::min(degree, 2));
  }
  return degrees.back() < 2;
}

std::vector<Part> Model::partsOf(Index parameter) const {
  std::vector<Part> parts;
  for (std::size_t node = 0; node < contents_.size(); ++node) {
    if (contents_[node].parameter == parameter) parts.push_back(partAt(node));
  }
  return parts;
}

Part Model::partAt(std::size_t node) const {
  const auto& nodes = function().formula().nodes;
  // Climbs to the product of which the parameter is a factor.
  bool divides = false;
  for (; contents_[node].parent; node = *contents_[node].parent) {
    const auto& parent = nodes[*contents_[node].parent];
    const bool second = parent.arity > 1 && parent.operands[1] == node;
    if (parent.op == Op::Power && second)
      return contents_[node].input ? Part::Rate : Part::Exponent;
    if (parent.op < Op::Negate || parent.op > Op::Power || isSum(parent.op)) break;
    if (parent.op == Op::Divide && second) divides = !divides;
  }
  const auto& term = contents_[node];
  auto outer = term.parent;
  while (outer && isSum(nodes[*outer].op)) outer = contents_[*outer].parent;
  if (outer && (nodes[*outer].op == Op::Sin || nodes[*outer].op == Op::Cos)) {
    if (!term.input) return Part::Phase;
    if (term.pi) return divides ? Part::Period : Part::Frequency;
    return divides ? Part::Length : Part::Angular;
  }
  if (term.input) return divides ? Part::Length : Part::Rate;
  if (!term.parent || !isSum(nodes[*term.parent].op)) return Part::Any;
  const auto& operands = nodes[*term.parent].operands;
  const auto other = operands[operands[0] == node ? 1 : 0];
  if (!contents_[other].input) return Part::Any;
  // As in x − x₀ or x² − x₀², and in (x − x₀)² + w².
  const bool power = nodes[other].op == Op::Power;
  if (nodes[power ? nodes[other].operands[0] : other].op == Op::Name) return Part::Place;
  return power ? Part::Length : Part::Any;
}

bool Model::isPowerOfX() const {
  const auto& nodes = function().formula().nodes;
  bool raised = false;
  int uses = 0;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    if (nodes[k].op != Op::Name || !contents_[k].input) continue;
    ++uses;
    const auto parent = contents_[k].parent;
    if (parent && nodes[*parent].op == Op::Power) {
      raised = contents_[nodes[*parent].operands[1]].parameter.has_value();
    }
  }
  return uses == 1 && raised;
}

}  // namespace converge::curve_fit
