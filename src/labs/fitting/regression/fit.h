#pragma once

#include <memory>
#include <optional>

#include "labs/fitting/regression/problem.h"
#include "numerics/least_squares/solution.h"

namespace converge::regression {

// Error bars are doubted when χ² lies in either tail of this size.
inline constexpr double kSuspectTail = 0.01;

enum class Verdict : std::uint8_t { None, TooSmall, Consistent, TooLarge };

// The fit to the first rows of a problem, and its statistics. What is not determined is NaN, and
// so is everything while there is no solution.
struct Fit {
  std::shared_ptr<const Problem> problem;
  double lambda = 0;
  std::size_t rows = 0;
  std::optional<least_squares::Solution> solution;

  bool isComplete() const { return rows == problem->rows.size(); }
  // How many of the drawn points are in the fit.
  std::size_t drawnCount() const;

  double rank() const { return solution ? static_cast<double>(solution->rank()) : NAN; }
  double degreesOfFreedom() const { return static_cast<double>(rows) - rank(); }
  // Σ r², which with error bars is χ².
  double squares() const { return solution ? solution->residualSquares() : NAN; }
  // √(Σ r²/(n − d))
  double scatter() const;
  // What the covariance is scaled by: error bars are absolute, and without them it is the scatter.
  double noise() const { return problem->weighted() ? 1 : scatter(); }
  double rSquared() const;
  double loss() const;

  double coefficient(std::size_t term) const;
  bool isDetermined(std::size_t term) const;
  double error(std::size_t term) const;
  double correlation(std::size_t i, std::size_t j) const;
  double valueAt(std::span<const double> x) const;
  double errorAt(std::span<const double> x) const;
  double residual(const Sample& sample, std::size_t i) const;
  // The deviation of a new measurement about the true curve: the scatter, or the median error bar.
  double newPointNoise() const;

  // The chance of an estimate more than this many errors above the truth.
  double upperTail(double errors) const;
  // The number of errors on either side that holds this share.
  double reach(double level) const;

  // The χ² of the fit without a penalty, and the chance of a larger one if the error bars are
  // right.
  double testedChiSquared() const;
  double chiSquaredChance() const;
  Verdict verdict() const;
};

}  // namespace converge::regression
