#pragma once

#include <optional>
#include <span>
#include <string>

#include "formula/function.h"
#include "lab/settings.h"
#include "numerics/calculus/curve_survey.h"
#include "numerics/calculus/series.h"

namespace converge::calculus_lab {

// The Taylor coefficients of f along a line, as far as its two sides agree on them.
struct Expansion {
  calculus::Series terms;
  // The formula has no value at the point itself, as sin(x)/x has none at 0, but has a limit.
  bool fillsHole = false;
  // It has values on one side only.
  bool atEdge = false;

  // NaN if there is none.
  double derivative(std::size_t order) const;
};

// A typed formula, computed with as many bits as it takes for every digit of a double to be right.
// Plain doubles would not do: near 0, each coefficient of sin(x)/x loses more digits than the last.
class ExactFunction {
 public:
  // Throws an InputError if the formula is too long, or has more variables than that.
  ExactFunction(const Settings& settings, std::string_view key, std::size_t mostVariables);

  // The same in doubles, for drawing.
  const formula::Function& rough() const { return function_; }
  // The coefficients of f(at + t·direction), up to that order.
  Expansion expand(std::span<const double> at, std::span<const double> direction, int order) const;

  // These three are for a function of one variable.
  Expansion expand(double at, int order) const;
  std::optional<calculus::Precise> value(double at) const;
  calculus::Curve curve() const;

 private:
  struct Side {
    calculus::Series terms;
    std::uint32_t branch = 0;
    bool oneSided = false;
  };

  // For t > 0 (side 1), t < 0 (−1) or t = 0. Each coefficient is zero or has so many good bits.
  Side oneSide(std::span<const double> at, std::span<const double> direction, int side,
               std::size_t length, int goodBits) const;

  formula::Function function_;
};

}  // namespace converge::calculus_lab
