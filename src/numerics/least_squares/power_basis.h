#pragma once

#include <span>
#include <vector>

#include "numerics/least_squares/wide_matrix.h"

namespace converge::least_squares {

struct Extent {
  double low = 0;
  double high = 0;
};

// The terms of a model: 1 if it has an intercept, then each x, then each x², and so on. A fit uses
// the powers of u = (x − centre)/half-width instead, which give the same curves whatever the
// offset and the unit of x. Without an intercept they are x, xu, xu² …
class PowerBasis {
 public:
  // There must be at least one term.
  PowerBasis(std::span<const Extent> columns, int degree, bool intercept);

  std::size_t size() const { return rounding_.size(); }
  bool hasIntercept() const { return intercept_; }

  // The value of each basis function, given one x for each column.
  void evaluate(std::span<const double> x, std::span<Wide> values) const;
  WideVector at(std::span<const double> x) const;

  // T, which takes the weights c of the basis functions to those of the terms: w = T c.
  const WideMatrix& toTerms() const { return toTerms_; }
  // For each basis function, how far the rounding of x could have moved its values.
  const std::vector<double>& rounding() const { return rounding_; }

 private:
  struct Scale {
    double centre;
    double perWidth;
    double perSize;
  };

  std::size_t place(std::size_t column, int power) const;
  void expandPowers(std::size_t column);

  std::vector<Scale> scales_;
  int degree_;
  bool intercept_;
  std::vector<double> rounding_;
  WideMatrix toTerms_;
};

}  // namespace converge::least_squares
