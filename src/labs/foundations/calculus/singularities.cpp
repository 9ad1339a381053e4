#include "labs/foundations/calculus/singularities.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "formula/names.h"

namespace converge::calculus_lab {
namespace {

using formula::Op;

constexpr std::array kArithmetic = {Op::Name, Op::Negate, Op::Add, Op::Subtract, Op::Multiply};
constexpr std::array kExponentials = {Op::Sin, Op::Cos,   Op::Sinh, Op::Cosh,
                                      Op::Exp, Op::Expm1, Op::Erf,  Op::Erfc};
constexpr std::array kQuotientsOfExponentials = {Op::Tan, Op::Tanh, Op::Logistic};

bool isAmong(Op op, std::span<const Op> ops) { return std::ranges::count(ops, op) > 0; }

bool anyOperand(const formula::Node& node, const std::vector<bool>& flags) {
  return std::ranges::any_of(std::span(node.operands).first(node.arity),
                             [&](auto k) -> bool { return flags[k]; });
}

std::vector<bool> varyingNodes(const formula::Function& function) {
  std::vector<bool> varies;
  for (const auto& node : function.formula().nodes) {
    varies.push_back(node.op == Op::Name
                         ? !formula::constantOf(node) || node.text == function.variables()[0]
                         : anyOperand(node, varies));
  }
  return varies;
}

}  // namespace

bool isEntire(const formula::Function& function) {
  const auto& nodes = function.formula().nodes;
  const auto varies = varyingNodes(function);
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const Op op = nodes[k].op;
    const auto [a, b, c] = nodes[k].operands;
    if (!varies[k] || (op == Op::Divide && !varies[b])) continue;
    const bool byWhole =
        nodes[b].op == Op::Number && nodes[b].number == std::floor(nodes[b].number);
    if (op == Op::Power && (!varies[a] || byWhole)) continue;
    if (!isAmong(op, kArithmetic) && !isAmong(op, kExponentials)) return false;
  }
  return true;
}

bool hasEssentialSingularity(const formula::Function& function) {
  const auto& nodes = function.formula().nodes;
  const auto varies = varyingNodes(function);
  std::vector<bool> hasPole;
  for (const auto& node : nodes) {
    const auto [a, b, c] = node.operands;
    const bool isQuotient = isAmong(node.op, kQuotientsOfExponentials);
    if (node.op == Op::Power && hasPole[b]) return true;
    if ((isQuotient || isAmong(node.op, kExponentials)) && hasPole[a]) return true;
    hasPole.push_back((node.op == Op::Divide && varies[b]) ||
                      (node.op == Op::Power && varies[a] && nodes[b].op == Op::Negate) ||
                      (isQuotient && varies[a]) || anyOperand(node, hasPole));
  }
  return false;
}

}  // namespace converge::calculus_lab
