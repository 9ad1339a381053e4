#pragma once

#include <vector>

#include "numerics/fitting/fit_problem.h"

namespace converge::fitting {

// Parameters, by their places in θ.
using Indexes = std::vector<Index>;

struct Freedom {
  Indexes free;
  // Those of the free parameters in which the curve is linear, all at once.
  Indexes linear;

  Freedom holding(Index parameter) const;
};

struct Point {
  Vector at;
  double cost = INFINITY;
};

// The covariance (JᵀJ)⁻¹, with a row for every parameter. Those that are held have zeros.
struct Uncertainty {
  // The covariance is factor · factorᵀ. It has a column for each direction that the data fixes.
  Matrix factor;
  // Those that can change, with others, and leave the curve as it is.
  Indexes undetermined;

  Index rank() const { return factor.cols(); }
  double error(Index parameter) const { return factor.row(parameter).stableNorm(); }
  double correlation(Index first, Index second) const;
  // The likeliest change of θ that moves this parameter by its error.
  Vector oneErrorAlong(Index parameter) const;
};

// The parabola ‖r − Jδ‖² that stands in for the cost near one point. It keeps the R and Qᵀr of
// J = QR, with columns of unit length, and so never squares the condition number by forming JᵀJ.
class LocalModel {
 public:
  LocalModel(const FitProblem& problem, const Vector& at, Indexes free);

  // Jᵀr, which is minus half the gradient of the cost. NaN where the curve has no derivative.
  static Vector pullAt(const FitProblem& problem, const Vector& at);

  // The curve and its derivatives are finite. Otherwise, only `point` may be asked for.
  bool isValid() const { return std::isfinite(point_.cost); }
  const Point& point() const { return point_; }
  double residualRounding() const { return residualRounding_; }
  double costRounding() const { return costRounding_; }
  // The length of each free column of J.
  const Vector& sensitivities() const { return lengths_; }
  // How far the cost could fall if the parabola were exact.
  double promise() const;

  struct Step {
    Vector to;
    double predictedFall = 0;
  };
  // Solves (JᵀJ + λD²) δ = Jᵀr. The scales are the diagonal of D.
  Step dampedStep(double damping, const Vector& scales) const;
  // δ = γ Jᵀr / L, where L is the greatest eigenvalue of JᵀJ.
  Vector downhill(double rate) const;
  Uncertainty uncertainty() const;

 private:
  Vector moved(const Vector& change) const;

  Point point_;
  Indexes free_;
  Vector lengths_;
  // What the columns were divided by: their lengths, or 1 for a column of zeros.
  Vector units_;
  Matrix triangle_;
  Vector projected_;
  double residualRounding_ = 0;
  double costRounding_ = 0;
  mutable double promise_ = NAN;
};

// The uncertainty from all of the cost's second derivatives, of which JᵀJ is only the expected
// part. It stays as it is where they show no minimum.
Uncertainty withTrueCurvature(const FitProblem& problem, const Vector& at, Uncertainty expected);

// The point with these parameters solved for by one Gauss–Newton step, if that lowers the cost.
Point refitted(const FitProblem& problem, const Vector& at, const Indexes& linear);

}  // namespace converge::fitting
