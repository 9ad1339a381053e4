#pragma once

#include <cstdint>
#include <vector>

#include "formula/function.h"
#include "numerics/calculus/series.h"

namespace converge::calculus_lab {

// A formula in Taylor arithmetic, given the series of its variables.
class FormulaSeries {
 public:
  // May throw calculus::TooFewBits or calculus::TooLarge.
  FormulaSeries(const formula::Function& function, const std::vector<calculus::Series>& variables);

  const calculus::Series& result() const { return nodes_.back(); }
  // Tells apart the ways in which signs, comparisons and domains were decided.
  std::uint32_t branch() const { return branch_; }
  // One of them was decided just beside the point, so the other side may differ.
  bool isOneSided() const { return oneSided_; }

 private:
  using Series = calculus::Series;

  Series constant(double value) const;
  Series leaf(const formula::Node& node, const formula::Function& function,
              const std::vector<Series>& variables) const;
  Series apply(formula::Op op, const Series& a, const Series& b, const Series& c);
  Series applyPiecewise(formula::Op op, const Series& a, const Series& b, const Series& c);

  void note(double decision);
  int decideSign(const Series& u);
  Series quotient(const Series& u, const Series& v);
  Series power(const Series& base, const Series& exponent);
  Series root(const Series& u, double degree = 2);
  Series floorOf(const Series& u);
  Series logistic(const Series& u) const;

  int bits_;
  std::size_t length_;
  std::vector<Series> nodes_;
  std::uint32_t branch_ = 1;
  bool oneSided_ = false;
};

}  // namespace converge::calculus_lab
