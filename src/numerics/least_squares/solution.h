#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numerics/least_squares/row_factor.h"

namespace converge::least_squares {

// The w that minimises Σ (y − x·w)²/σ² + λ‖w‖², with the intercept left out of ‖w‖. Where many do,
// it is the one with the least ‖w‖. Its covariance is (XᵀΩX + λI)⁻¹, with Ω = diag(1/σ²).
// Whatever the rows do not determine has a deviation of NaN.
class Solution {
 public:
  // The factor must have a row.
  Solution(const RowFactor& factor, double lambda);

  // Choosing among equally good fits cancels digits, in high powers of a far-off x nearly all of
  // them. Nothing else may be used if this is false.
  bool isAccurate() const { return accurate_; }

  std::size_t rank() const { return rank_; }
  const std::vector<double>& coefficients() const { return coefficients_; }
  const std::vector<double>& deviations() const { return deviations_; }
  double correlation(std::size_t i, std::size_t j) const;
  // The factor by which the other terms widen the deviation of each. For degree 1 and λ = 0.
  const std::vector<double>& inflation() const { return inflation_; }

  // Σ (y − x·w)²/σ² for this w, for the best w without a penalty, and for the intercept alone.
  double residualSquares() const { return residualSquares_; }
  double leastSquares() const { return leastSquares_; }
  double totalSquares() const { return totalSquares_; }
  // The residuals are no more than the rounding of y.
  bool isExact() const { return exact_; }

  double residual(std::span<const double> x, double y) const;
  double valueAt(std::span<const double> x) const;
  double deviationAt(std::span<const double> x) const;

  // A draw from the Gaussian of that covariance, made from one standard normal for each term.
  Solution drawn(std::span<const double> normals) const;

 private:
  void penalise(const RankSplit& split, const WideMatrix& idleTerms, double lambda);
  void sumSquares(const RowFactor& factor, const RankSplit& split, double lambda);
  void describeTerms(const RowFactor& factor);

  std::shared_ptr<const PowerBasis> basis_;
  std::size_t rank_ = 0;
  // In the basis: the weights c, a root of their covariance, and what is left open.
  WideVector weights_;
  WideMatrix root_;
  WideMatrix idle_;
  // Row i of T · root, at length 1.
  std::vector<std::vector<double>> directions_;
  std::vector<double> coefficients_, deviations_, inflation_;
  double residualSquares_ = 0, leastSquares_ = 0, totalSquares_ = 0;
  bool exact_ = false;
  bool accurate_ = true;
};

}  // namespace converge::least_squares
