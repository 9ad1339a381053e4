#include "formula/function.h"

#include <algorithm>
#include <cmath>

#include "formula/names.h"
#include "formula/variables.h"

namespace converge::formula {

Function::Function(const Definition& definition)
    : formula_(definition.body),
      variables_(variablesOf(definition)),
      values_(formula_.nodes.size()),
      flows_(formula_.nodes.size()),
      nudged_(variables_.size()) {
  for (std::size_t k = 0; k < values_.size(); ++k) {
    const Node& node = formula_.nodes[k];
    const auto constant = constantOf(node);
    values_[k] = constant.value_or(node.number);
    for (std::size_t i = 0; i < node.arity; ++i)
      flows_[k].varies |= flows_[node.operands[i]].varies;
    if (node.op != Op::Name || (constant && definition.arguments.empty())) continue;
    const auto variable = std::ranges::find(variables_, symbolOf(node.text), symbolOf);
    if (variable == variables_.end()) continue;
    inputs_.push_back({k, static_cast<std::size_t>(variable - variables_.begin())});
    flows_[k].varies = true;
  }
}

double Function::value(Point at) const {
  for (const auto& [node, variable] : inputs_) values_[node] = at[variable];
  return evaluate(formula_, values_);
}

std::optional<Fault> Function::fault(Point at) const {
  value(at);
  return findFault(formula_, values_);
}

void Function::gradient(Point at, std::span<double> slopes) const {
  if (!pullBack(at)) return (void)std::ranges::fill(slopes, NAN);
  const bool doubtful = indeterminate_;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    slopes[i] = doubtful ? limit(at, i, {}) : sumFor(i, &Flow::adjoint);
  }
}

void Function::hessian(Point at, std::span<double> curvatures) const {
  if (!pullBack(at)) return (void)std::ranges::fill(curvatures, NAN);
  const std::size_t n = variables_.size();
  bool doubtful = false;
  for (std::size_t i = 0; i < n; ++i) {
    pullBackTangent(i);
    doubtful |= indeterminate_;
    for (std::size_t j = i; j < n; ++j) {
      curvatures[i * n + j] = curvatures[j * n + i] =
          doubtful ? limit(at, i, j) : sumFor(j, &Flow::adjointTangent);
    }
  }
}

// Reverse mode: a node's adjoint is the derivative of the result by that node.
bool Function::pullBack(Point at) const {
  if (!std::isfinite(value(at))) return false;
  indeterminate_ = false;
  for (auto& flow : flows_) flow.adjoint = 0;
  flows_.back().adjoint = 1;
  for (auto k = flows_.size(); k-- > 0;) {
    const Node& node = formula_.nodes[k];
    Flow& flow = flows_[k];
    if (!flow.varies || node.arity == 0) continue;
    flow.partials =
        partialsOf(node.op, values_[node.operands[0]], values_[node.operands[1]], values_[k]);
    for (std::size_t i = 0; i < node.arity; ++i) {
      Flow& operand = flows_[node.operands[i]];
      if (operand.varies) operand.adjoint += times(flow.adjoint, flow.partials.first[i]);
    }
  }
  return true;
}

// Differentiates that whole calculation by one variable, which gives a row of the Hessian.
void Function::pullBackTangent(std::size_t variable) const {
  const auto forEachOperand = [&](std::size_t k, auto work) {
    const Node& node = formula_.nodes[k];
    for (std::size_t i = 0; i < node.arity; ++i) {
      if (flows_[node.operands[i]].varies) work(i, flows_[node.operands[i]]);
    }
  };
  for (auto& flow : flows_) flow.tangent = flow.adjointTangent = 0;
  for (const auto& input : inputs_) flows_[input.node].tangent = input.variable == variable;
  for (std::size_t k = 0; k < flows_.size(); ++k) {
    forEachOperand(k, [&](std::size_t i, const Flow& operand) {
      flows_[k].tangent += times(flows_[k].partials.first[i], operand.tangent);
    });
  }
  for (auto k = flows_.size(); k-- > 0;) {
    const Flow& flow = flows_[k];
    forEachOperand(k, [&](std::size_t i, Flow& operand) {
      double bend = 0;
      forEachOperand(k, [&](std::size_t j, const Flow& other) {
        if (i < 2 && j < 2) bend += times(flow.partials.second[i + j], other.tangent);
      });
      operand.adjointTangent +=
          times(flow.adjointTangent, flow.partials.first[i]) + times(flow.adjoint, bend);
    });
  }
}

double Function::sumFor(std::size_t variable, double Flow::* part) const {
  double sum = 0;
  for (const auto& input : inputs_) {
    if (input.variable == variable) sum += flows_[input.node].*part;
  }
  return sum;
}

// Zero wins, so that a branch that is not taken cannot spoil the result with its NaN.
double Function::times(double a, double b) const {
  if (a != 0 && b != 0) return a * b;
  indeterminate_ |= std::isinf(a + b);
  return 0;
}

// 0 × ∞ can stand for anything: at 0, x·√x has the slope 0 and √x·√x the slope 1. So the
// derivative is followed in from both sides, or from the one that lies in the domain.
double Function::limit(Point at, std::size_t along, std::optional<std::size_t> second) const {
  std::ranges::copy(at, nudged_.begin());
  const auto meanAt = [&](double distance) {
    double sum = 0;
    int sides = 0;
    for (const double side : {-distance, distance}) {
      nudged_[along] = at[along] + side;
      if (!pullBack(nudged_)) continue;
      if (second) pullBackTangent(along);
      sum += second ? sumFor(*second, &Flow::adjointTangent) : sumFor(along, &Flow::adjoint);
      ++sides;
    }
    return sum / sides;
  };
  const double distance = at[along] == 0 ? 0x1p-120 : std::ldexp(1, std::ilogb(at[along]) - 50);
  const double far = meanAt(0x1p16 * distance);
  const double near = meanAt(distance);
  if (std::abs(near) < std::abs(far) / 2) return 0;
  return std::abs(near) > 2 * std::abs(far) ? std::copysign(INFINITY, near) : near;
}

}  // namespace converge::formula
