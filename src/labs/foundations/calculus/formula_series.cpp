#include "labs/foundations/calculus/formula_series.h"

#include <algorithm>
#include <numbers>

#include "formula/names.h"

namespace converge::calculus_lab {

using calculus::Precise;
using calculus::Series;
using formula::Op;

FormulaSeries::FormulaSeries(const formula::Function& function,
                             const std::vector<Series>& variables)
    : bits_(variables[0][0].bits()), length_(variables[0].size()) {
  for (const auto& node : function.formula().nodes) {
    const auto [a, b, c] = node.operands;
    nodes_.push_back(node.arity == 0 ? leaf(node, function, variables)
                                     : apply(node.op, nodes_[a], nodes_[b], nodes_[c]));
    note(nodes_.back().empty());
    oneSided_ |= nodes_.back().size() < length_;
  }
}

Series FormulaSeries::constant(double value) const {
  return std::isfinite(value) ? constantSeries(Precise::typed(value, bits_), length_) : Series{};
}

Series FormulaSeries::leaf(const formula::Node& node, const formula::Function& function,
                           const std::vector<Series>& variables) const {
  if (node.op == Op::Number) return constant(node.number);
  const auto& names = function.variables();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == node.text || formula::symbolOf(names[i]) == formula::symbolOf(node.text)) {
      return variables[i];
    }
  }
  const auto known = formula::constantOf(node);
  if (!known) return {};
  return constantSeries(
      *known == std::numbers::pi ? calculus::pi(bits_) : exponential(Precise(1, bits_)), length_);
}

void FormulaSeries::note(double decision) {
  branch_ = 31 * branch_ + static_cast<std::uint32_t>(std::fmod(std::abs(decision + 2), 0x1p31));
}

int FormulaSeries::decideSign(const Series& u) {
  const int sign = signOf(u);
  oneSided_ |= !u.empty() && u[0].sign() == 0;
  note(sign);
  return sign;
}

Series FormulaSeries::quotient(const Series& u, const Series& v) {
  decideSign(v);
  return u / v;
}

Series FormulaSeries::root(const Series& u, double degree) {
  return realPower(u, 1 / Precise(degree, bits_));
}

Series FormulaSeries::power(const Series& base, const Series& exponent) {
  if (base.empty() || exponent.empty()) return {};
  const auto varies = [](const Precise& term) { return !term.isExactlyZero(); };
  if (exponent.size() < length_ || std::any_of(exponent.begin() + 1, exponent.end(), varies)) {
    return exponential(exponent * logarithm(base));
  }
  const double whole = std::round(exponent[0].value());
  if (std::abs(whole) > 1e9 || !(exponent[0] - whole).mayBeZero())
    return realPower(base, exponent[0]);
  const Series raised = wholePower(base, static_cast<unsigned>(std::abs(whole)));
  return whole < 0 ? quotient(constant(1), raised) : raised;
}

Series FormulaSeries::floorOf(const Series& u) {
  if (u.empty()) return {};
  const double nearest = std::round(u[0].value());
  if (std::abs(nearest) > 0x1p52) throw calculus::TooLarge();
  const Series rest = Precise(-nearest) + u;
  oneSided_ |= rest[0].sign() == 0;
  const double whole = signOf(rest) < 0 ? nearest - 1 : nearest;
  note(whole);
  return constant(whole);
}

// Each tail is computed from its own small exponential, so that nothing cancels.
Series FormulaSeries::logistic(const Series& u) const {
  if (u.empty()) return {};
  if (u[0].value() > 0) return constant(1) / (1 + exponential(-u));
  const Series rising = exponential(u);
  return rising / (1 + rising);
}

// clang-format off
Series FormulaSeries::apply(Op op, const Series& a, const Series& b, const Series& c) {
  const auto logToBase = [&](double base) {
    return 1 / logarithm(Precise(base, bits_)) * logarithm(a);
  };
  const auto angle = [&](const Series& y, const Series& x) {
    decideSign(y);
    return angleOf(y, x);
  };
  const auto tangent = [&](const auto& both) { return quotient(both.sine, both.cosine); };
  switch (op) {
    case Op::Negate:   return -a;
    case Op::Add:      return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide:   return quotient(a, b);
    case Op::Power:    return power(a, b);
    case Op::Sin:      return sineAndCosine(a).sine;
    case Op::Cos:      return sineAndCosine(a).cosine;
    case Op::Tan:      return tangent(sineAndCosine(a));
    case Op::Asin:     return angleOf(a, root(1 + -(a * a)));
    case Op::Acos:     return angleOf(root(1 + -(a * a)), a);
    case Op::Atan:     return angleOf(a, constant(1));
    case Op::Atan2:    return angle(a, b);
    case Op::Sinh:     return hyperbolicSineAndCosine(a).sine;
    case Op::Cosh:     return hyperbolicSineAndCosine(a).cosine;
    case Op::Tanh:     return -1 + 2 * logistic(2 * a);
    case Op::Asinh:    return logarithm(a + root(1 + a * a));
    case Op::Acosh:    return logarithm(a + root(-1 + a * a));
    case Op::Atanh:    return 0.5 * (logarithm(1 + a) - logarithm(1 + -a));
    case Op::Exp:      return exponential(a);
    case Op::Expm1:    return -1 + exponential(a);
    case Op::Ln:       return logarithm(a);
    case Op::Log10:    return logToBase(10);
    case Op::Log2:     return logToBase(2);
    case Op::Log1p:    return logarithm(1 + a);
    case Op::Sqrt:     return root(a);
    case Op::Cbrt:     return decideSign(a) < 0 ? -root(-a, 3) : root(a, 3);
    case Op::Hypot:    return root(a * a + b * b);
    case Op::Erf:      return errorFunction(a);
    case Op::Erfc:     return 1 + -errorFunction(a);
    case Op::Logistic: return logistic(a);
    default:           return applyPiecewise(op, a, b, c);
  }
}

Series FormulaSeries::applyPiecewise(Op op, const Series& a, const Series& b, const Series& c) {
  const auto truthOf = [](const Series& u) { return u.empty() ? NAN : u[0].value(); };
  if (op >= Op::Chain && op <= Op::Missing) {
    return constant(formula::apply(op, truthOf(a), truthOf(b), 0));
  }
  if (a.empty()) return {};
  if (isComparison(op)) {
    return b.empty() ? b : constant(formula::apply(op, decideSign(a - b), 0, 0));
  }
  switch (op) {
    case Op::Abs:   return decideSign(a) < 0 ? -a : a;
    case Op::Sign:  return constant(decideSign(a));
    case Op::Floor: return floorOf(a);
    case Op::Ceil:  return -floorOf(-a);
    case Op::Round: return signOf(a) < 0 ? -floorOf(0.5 + -a) : floorOf(0.5 + a);
    case Op::Mod:   return a - b * floorOf(quotient(a, b));
    case Op::Min:   return b.empty() || decideSign(a - b) > 0 ? b : a;
    case Op::Max:   return b.empty() || decideSign(a - b) < 0 ? b : a;
    case Op::If:    return decideSign(a) != 0 ? b : c;
    case Op::Date:  return constant(formula::apply(op, truthOf(a), truthOf(b), truthOf(c)));
    default:        return {};
  }
}
// clang-format on

}  // namespace converge::calculus_lab
