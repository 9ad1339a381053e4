#include "formula/operations.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

#include "formula/names.h"

namespace converge::formula {
namespace {

constexpr auto kFunctions = std::to_array<NamedFunction>({{"sin", Op::Sin},
                                                          {"cos", Op::Cos},
                                                          {"tan", Op::Tan},
                                                          {"asin", Op::Asin},
                                                          {"acos", Op::Acos},
                                                          {"atan", Op::Atan},
                                                          {"arcsin", Op::Asin},
                                                          {"arccos", Op::Acos},
                                                          {"arctan", Op::Atan},
                                                          {"atan2", Op::Atan2, 2},
                                                          {"arctan2", Op::Atan2, 2},
                                                          {"sinh", Op::Sinh},
                                                          {"cosh", Op::Cosh},
                                                          {"tanh", Op::Tanh},
                                                          {"asinh", Op::Asinh},
                                                          {"acosh", Op::Acosh},
                                                          {"atanh", Op::Atanh},
                                                          {"exp", Op::Exp},
                                                          {"expm1", Op::Expm1},
                                                          {"ln", Op::Ln},
                                                          {"log", Op::Ln},
                                                          {"log10", Op::Log10},
                                                          {"log2", Op::Log2},
                                                          {"log1p", Op::Log1p},
                                                          {"sqrt", Op::Sqrt},
                                                          {"cbrt", Op::Cbrt},
                                                          {"pow", Op::Power, 2},
                                                          {"hypot", Op::Hypot, 2},
                                                          {"erf", Op::Erf},
                                                          {"erfc", Op::Erfc},
                                                          {"logistic", Op::Logistic},
                                                          {"sigmoid", Op::Logistic},
                                                          {"abs", Op::Abs},
                                                          {"sign", Op::Sign},
                                                          {"floor", Op::Floor},
                                                          {"ceil", Op::Ceil},
                                                          {"round", Op::Round},
                                                          {"mod", Op::Mod, 2},
                                                          {"min", Op::Min, 2},
                                                          {"max", Op::Max, 2},
                                                          {"relu", Op::Max},
                                                          {"if", Op::If, 3},
                                                          {"where", Op::If, 3},
                                                          {"missing", Op::Missing},
                                                          {"date", Op::Date, 3}});

double power(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 1) return base;
  // std::pow would make 1 of a missing value, in 1^x and x^0.
  return std::isunordered(base, exponent) ? NAN : std::pow(base, exponent);
}

double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
double logistic(double x) { return 1 / (1 + std::exp(-x)); }

// With the sign of the divisor, as in Python and spreadsheets.
double modulo(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double secondsSince1970(double year, double month, double day) {
  const auto fits = [](double x, double most) { return x >= 1 && x <= most && x == std::floor(x); };
  if (!fits(year, 9999) || !fits(month, 12) || !fits(day, 31)) return NAN;
  const auto date =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  return date.ok() ? 86400.0 * std::chrono::sys_days(date).time_since_epoch().count() : NAN;
}

Partials unary(double first, double second = 0) { return {{first}, {second}}; }

// A factor of 0 here is exact, as in the derivative of x^0, so nothing can outweigh it.
Partials powerPartials(double a, double b, double value) {
  const auto scaled = [](double factor, double x) { return factor == 0 ? 0 : factor * x; };
  const double lower = power(a, b - 1);
  const double log = std::log(a);
  return {
      {scaled(b, lower), scaled(value, log)},
      {scaled(b * (b - 1), power(a, b - 2)), scaled(lower, 1 + b * log), scaled(value, log * log)}};
}

Partials logarithmPartials(double a, double logOfBase) {
  return unary(1 / (a * logOfBase), -1 / (a * a * logOfBase));
}

// For the inverse functions whose derivative is ±1/√square.
Partials inversePartials(double side, double square, double halfSlopeOfSquare) {
  const double first = side / std::sqrt(square);
  return unary(first, -first * halfSlopeOfSquare / square);
}

Partials anglePartials(double y, double x) {
  const double r = std::hypot(x, y);
  const double p = x / r / r;
  const double q = y / r / r;
  return {{p, -q}, {-2 * p * q, q * q - p * p, 2 * p * q}};
}

Partials distancePartials(double a, double b, double r) {
  if (r == 0) return {};
  const double p = a / r;
  const double q = b / r;
  return {{p, q}, {q * q / r, -p * q / r, p * p / r}};
}

const char* reasonFor(Op op, double a, double b) {
  switch (op) {
    case Op::Ln:
    case Op::Log10:
    case Op::Log2:
    case Op::Log1p:
      return a == (op == Op::Log1p ? -1 : 0) ? "takes the logarithm of zero"
                                             : "takes the logarithm of a negative number";
    case Op::Sqrt:
      return "takes the square root of a negative number";
    case Op::Asin:
    case Op::Acos:
    case Op::Atanh:
      return "needs a number between −1 and 1";
    case Op::Acosh:
      return "needs a number of 1 or more";
    case Op::Date:
      return "is no day of the calendar";
    default:
      break;
  }
  if (op == Op::Power ? a == 0 : (op == Op::Divide || op == Op::Mod) && b == 0) {
    return "divides by zero";
  }
  if (op == Op::Power && a < 0 && b != std::floor(b)) {
    return "raises a negative number to a power that is not whole";
  }
  return "is too large for the arithmetic";
}

}  // namespace

const NamedFunction* findFunction(std::string_view name) {
  for (const std::string_view prefix : {"np.", "math."}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  const auto plain = symbolOf(lowerCase(name));
  const auto found =
      std::ranges::find(kFunctions, plain.stem + plain.subscript, &NamedFunction::name);
  return found == kFunctions.end() ? nullptr : &*found;
}

bool needsBrackets(std::string_view name) {
  const auto found = std::ranges::find(kFunctions, name, &NamedFunction::name);
  return found != kFunctions.end() &&
         ((found->op >= Op::Sin && found->op <= Op::Abs) || name == "relu");
}

// clang-format off
double apply(Op op, double a, double b, double c) {
  const auto ifKnown = [&](double result) { return std::isunordered(a, b) ? NAN : result; };
  switch (op) {
    case Op::Number:
    case Op::Name:         break;
    case Op::Negate:       return -a;
    case Op::Add:          return a + b;
    case Op::Subtract:     return a - b;
    case Op::Multiply:     return a * b;
    case Op::Divide:       return a / b;
    case Op::Power:        return power(a, b);
    case Op::PlusMinus:    return a;
    case Op::Less:         return ifKnown(a < b);
    case Op::LessEqual:    return ifKnown(a <= b);
    case Op::Greater:      return ifKnown(a > b);
    case Op::GreaterEqual: return ifKnown(a >= b);
    case Op::Equal:        return ifKnown(a == b);
    case Op::NotEqual:     return ifKnown(a != b);
    case Op::Chain:
    case Op::And:          return a == 0 || b == 0 ? 0 : ifKnown(1);
    case Op::Or:           return a == 1 || b == 1 ? 1 : ifKnown(0);
    case Op::Not:          return 1 - a;
    case Op::Missing:      return std::isnan(a);
    case Op::Sin:          return std::sin(a);
    case Op::Cos:          return std::cos(a);
    case Op::Tan:          return std::tan(a);
    case Op::Asin:         return std::asin(a);
    case Op::Acos:         return std::acos(a);
    case Op::Atan:         return std::atan(a);
    case Op::Atan2:        return std::atan2(a, b);
    case Op::Sinh:         return std::sinh(a);
    case Op::Cosh:         return std::cosh(a);
    case Op::Tanh:         return std::tanh(a);
    case Op::Asinh:        return std::asinh(a);
    case Op::Acosh:        return std::acosh(a);
    case Op::Atanh:        return std::atanh(a);
    case Op::Exp:          return std::exp(a);
    case Op::Expm1:        return std::expm1(a);
    case Op::Ln:           return std::log(a);
    case Op::Log10:        return std::log10(a);
    case Op::Log2:         return std::log2(a);
    case Op::Log1p:        return std::log1p(a);
    case Op::Sqrt:         return std::sqrt(a);
    case Op::Cbrt:         return std::cbrt(a);
    case Op::Hypot:        return ifKnown(std::hypot(a, b));
    case Op::Erf:          return std::erf(a);
    case Op::Erfc:         return std::erfc(a);
    case Op::Logistic:     return logistic(a);
    case Op::Abs:          return std::abs(a);
    case Op::Sign:         return sign(a);
    case Op::Floor:        return std::floor(a);
    case Op::Ceil:         return std::ceil(a);
    case Op::Round:        return std::round(a);
    case Op::Mod:          return modulo(a, b);
    case Op::Min:          return ifKnown(std::min(a, b));
    case Op::Max:          return ifKnown(std::max(a, b));
    case Op::If:           return std::isnan(a) ? a : a != 0 ? b : c;
    case Op::Date:         return secondsSince1970(a, b, c);
  }
  return NAN;
}

Partials partialsOf(Op op, double a, double b, double value) {
  const auto bell = [&](double height) {
    const double first = height * std::numbers::inv_sqrtpi * std::exp(-a * a);
    return unary(first, -2 * a * first);
  };
  const auto withFactor = [](double first, double factor) { return unary(first, factor * first); };
  const auto either = [](bool first) { return Partials{{first ? 1.0 : 0.0, first ? 0.0 : 1.0}}; };
  switch (op) {
    case Op::Negate:   return unary(-1);
    case Op::Add:      return {{1, 1}};
    case Op::Subtract: return {{1, -1}};
    case Op::Multiply: return {{b, a}, {0, 1, 0}};
    case Op::Divide:   return {{1 / b, -value / b}, {0, -1 / b / b, 2 * value / b / b}};
    case Op::Power:    return powerPartials(a, b, value);
    case Op::Sin:      return unary(std::cos(a), -value);
    case Op::Cos:      return unary(-std::sin(a), -value);
    case Op::Tan:      return withFactor(1 + value * value, 2 * value);
    case Op::Asin:     return inversePartials(1, (1 - a) * (1 + a), -a);
    case Op::Acos:     return inversePartials(-1, (1 - a) * (1 + a), -a);
    case Op::Atan:     return withFactor(1 / (1 + a * a), -2 * a / (1 + a * a));
    case Op::Atan2:    return anglePartials(a, b);
    case Op::Sinh:     return unary(std::cosh(a), value);
    case Op::Cosh:     return unary(std::sinh(a), value);
    case Op::Tanh:     return withFactor(power(1 / std::cosh(a), 2), -2 * value);
    case Op::Asinh:    return inversePartials(1, 1 + a * a, a);
    case Op::Acosh:    return inversePartials(1, (a - 1) * (a + 1), a);
    case Op::Atanh:    return withFactor(1 / ((1 - a) * (1 + a)), 2 * a / ((1 - a) * (1 + a)));
    case Op::Exp:      return unary(value, value);
    case Op::Expm1:    return withFactor(std::exp(a), 1);
    case Op::Ln:       return logarithmPartials(a, 1);
    case Op::Log10:    return logarithmPartials(a, std::numbers::ln10);
    case Op::Log2:     return logarithmPartials(a, std::numbers::ln2);
    case Op::Log1p:    return logarithmPartials(1 + a, 1);
    case Op::Sqrt:     return withFactor(0.5 / std::abs(value), -0.5 / std::abs(a));
    case Op::Cbrt:     return withFactor(1 / (3 * value * value), -2 / (3 * a));
    case Op::Hypot:    return distancePartials(a, b, value);
    case Op::Erf:      return bell(2);
    case Op::Erfc:     return bell(-2);
    case Op::Logistic: return withFactor(value * logistic(-a), 1 - 2 * value);
    case Op::Abs:      return unary(sign(a));
    case Op::Mod:      return {{1, -std::round((a - value) / b)}};
    case Op::Min:      return either(a <= b);
    case Op::Max:      return either(a >= b);
    case Op::If:       return {{0, a, 1 - a}};
    default:           return {};
  }
}
// clang-format on

double evaluate(const Formula& formula, std::span<double> values) {
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Node& node = formula.nodes[k];
    if (node.arity == 0) continue;
    const auto [a, b, c] = node.operands;
    values[k] = apply(node.op, values[a], values[b], values[c]);
  }
  return values.back();
}

std::optional<Fault> findFault(const Formula& formula, std::span<const double> values) {
  if (std::isfinite(values.back())) return {};
  const Node* node = &formula.root();
  while (node->arity > 0) {
    auto used = std::span(node->operands).first(node->arity);
    const double a = values[used[0]];
    if (node->op == Op::If && a == 0) used = used.last(1);
    const auto culprit =
        std::ranges::find_if(used, [&](auto k) { return !std::isfinite(values[k]); });
    if (culprit == used.end()) {
      return Fault{formula.textAt(node->place), reasonFor(node->op, a, values[node->operands[1]])};
    }
    node = &formula.nodes[*culprit];
  }
  return {};
}

}  // namespace converge::formula
