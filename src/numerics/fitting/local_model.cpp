#include "numerics/fitting/local_model.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "numerics/linear_algebra/graded_svd.h"
#include "numerics/optimization/factorizations.h"

namespace converge::fitting {
namespace {

using optimization::singularSystem;

// With columns of unit length, a smaller singular value cannot be told from rounding.
constexpr double kVanishing = 1e-12;

Index rankOf(const Vector& singularValues) {
  return std::count_if(singularValues.begin(), singularValues.end(),
                       [](double value) { return value > kVanishing; });
}

// The triangular factor of (J, r) for the rows so far, with the columns of J at unit length.
struct Reduction {
  Vector lengths, units;
  Matrix factor;
  double cost = 0;
  double residualRounding = 0;
  double costRounding = 0;

  void add(const Linearisation& block, const Indexes& free) {
    const Index count = lengths.size();
    Matrix rows(block.residuals.size(), count + 1);
    for (Index k = 0; k < count; ++k) {
      lengths[k] = std::hypot(lengths[k], block.jacobian.col(free[k]).stableNorm());
      const double unit = std::isnormal(lengths[k]) ? lengths[k] : 1;
      for (Index i = 0; i <= k; ++i) factor(i, k) *= units[k] / unit;
      rows.col(k) = block.jacobian.col(free[k]) / unit;
      units[k] = unit;
    }
    rows.col(count) = block.residuals;
    cost += rows.allFinite() ? block.cost : INFINITY;
    if (std::isinf(cost)) return;
    absorbRows(factor, std::move(rows));
    residualRounding = std::hypot(residualRounding, block.residualRounding);
    costRounding += block.costRounding;
  }
};

}  // namespace

Freedom Freedom::holding(Index parameter) const {
  auto rest = *this;
  std::erase(rest.free, parameter);
  std::erase(rest.linear, parameter);
  return rest;
}

double Uncertainty::correlation(Index first, Index second) const {
  return oneErrorAlong(first)[second] / error(second);
}

Vector Uncertainty::oneErrorAlong(Index parameter) const {
  const Vector direction = factor.row(parameter).transpose() / error(parameter);
  return factor.lazyProduct(direction);
}

LocalModel::LocalModel(const FitProblem& problem, const Vector& at, Indexes free)
    : point_{at}, free_(std::move(free)) {
  const auto count = static_cast<Index>(free_.size());
  auto all = Rehearsal::overRows(
      problem.rows(), problem.effortOfRow() + 1 + count / 2,
      Reduction{Vector::Zero(count), Vector::Ones(count), Matrix::Zero(count + 1, count + 1)},
      [&](Reduction& sum, RowRange range) { sum.add(problem.linearise(at, range), free_); });
  lengths_ = std::move(all.lengths);
  units_ = std::move(all.units);
  triangle_ = all.factor.topLeftCorner(count, count);
  projected_ = all.factor.col(count).head(count);
  residualRounding_ = all.residualRounding;
  costRounding_ = all.costRounding;
  point_.cost = all.cost;
}

Vector LocalModel::pullAt(const FitProblem& problem, const Vector& at) {
  Indexes every(at.size());
  std::iota(every.begin(), every.end(), 0);
  const LocalModel model(problem, at, std::move(every));
  Vector pull(at.size());
  for (Index k = 0; k < at.size(); ++k) {
    pull[k] =
        model.isValid() ? model.units_[k] * model.triangle_.col(k).dot(model.projected_) : NAN;
  }
  return pull;
}

double LocalModel::promise() const {
  if (!std::isnan(promise_)) return promise_;
  promise_ = 0;
  if (free_.empty()) return promise_;
  const auto [values, leftVectors] = singularSystem(triangle_.transpose());
  for (Index k = 0; k < rankOf(values); ++k) {
    promise_ += std::pow(leftVectors.col(k).dot(projected_), 2);
  }
  return promise_;
}

// The damping enters as further rows, √λ D δ = 0, of the least-squares problem.
LocalModel::Step LocalModel::dampedStep(double damping, const Vector& scales) const {
  const Index count = lengths_.size();
  Matrix factor = Matrix::Zero(count + 1, count + 1);
  factor.topLeftCorner(count, count) = triangle_;
  factor.col(count).head(count) = projected_;
  Matrix penalty = Matrix::Zero(count, count + 1);
  for (Index k = 0; k < count; ++k) {
    penalty(k, k) = std::sqrt(damping) * std::clamp(scales[k] / units_[k], 1.0, 1e100);
  }
  absorbRows(factor, std::move(penalty));

  Vector change = Vector::Zero(count);
  for (Index k = count; k-- > 0;) {
    change[k] = (factor(k, count) - factor.row(k).head(count).dot(change)) / factor(k, k);
  }
  const Vector gained = triangle_.lazyProduct(change);
  return {moved(change.cwiseQuotient(units_)), gained.dot(2 * projected_ - gained)};
}

Vector LocalModel::downhill(double rate) const {
  const Matrix plain = triangle_ * units_.asDiagonal();
  const double greatest = singularSystem(plain).values[0];
  return moved(rate * (plain.transpose().lazyProduct(projected_) / greatest) / greatest);
}

Vector LocalModel::moved(const Vector& change) const {
  Vector to = point_.at;
  for (Index k = 0; k < change.size(); ++k) to[free_[k]] += change[k];
  return to;
}

// With J = UΣVᵀ, the covariance is VΣ⁻²Vᵀ.
Uncertainty LocalModel::uncertainty() const {
  if (free_.empty()) return {Matrix(point_.at.size(), 0)};
  const auto [values, vectors] = singularSystem(triangle_);
  const Index rank = rankOf(values);
  Uncertainty result{Matrix::Zero(point_.at.size(), rank)};
  for (Index k = 0; k < values.size(); ++k) {
    for (Index j = 0; j < rank; ++j) {
      result.factor(free_[k], j) = vectors(k, j) / values[j] / units_[k];
    }
    if (vectors.row(k).tail(values.size() - rank).norm() > 1e-6) {
      result.undetermined.push_back(free_[k]);
    }
  }
  return result;
}

// Differences of the exact gradient, in the coordinates in which JᵀJ is the identity.
Uncertainty withTrueCurvature(const FitProblem& problem, const Vector& at, Uncertainty expected) {
  constexpr double kNudge = 1e-3;
  Matrix& factor = expected.factor;
  const auto pullAt = [&](const Vector& place) {
    const Vector pull = LocalModel::pullAt(problem, place);
    return Vector(factor.transpose().lazyProduct(pull));
  };
  Matrix curvature(expected.rank(), expected.rank());
  for (Index j = 0; j < expected.rank(); ++j) {
    const Vector nudge = kNudge * factor.col(j);
    curvature.col(j) = (pullAt(at - nudge) - pullAt(at + nudge)) / (2 * kNudge);
  }
  if (expected.rank() == 0 || !curvature.allFinite()) return expected;
  auto [values, vectors] = singularSystem(curvature);
  for (Index j = 0; j < expected.rank(); ++j) {
    if (vectors.col(j).dot(curvature.lazyProduct(vectors.col(j))) < 0.01) return expected;
    vectors.col(j) /= std::sqrt(values[j]);
  }
  factor = Matrix(factor.lazyProduct(vectors));
  return expected;
}

Point refitted(const FitProblem& problem, const Vector& at, const Indexes& linear) {
  if (linear.empty()) return {at, problem.cost(at)};
  const LocalModel model(problem, at, linear);
  if (!model.isValid()) return model.point();
  Point solved{model.dampedStep(kVanishing * kVanishing, model.sensitivities()).to};
  solved.cost = problem.cost(solved.at);
  return solved.cost < model.point().cost ? solved : model.point();
}

}  // namespace converge::fitting
