#include "numerics/optimization/linear_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/optimization/update_rules.h"

namespace converge::optimization {
namespace {

// The greatest ∂²ℓ/∂z².
double rowCurvature(Loss loss) { return loss == Loss::Square ? 2 : 0.25; }

// A map of the slopes, extended to leave the intercept alone.
Matrix withIntercept(const Matrix& slopes) {
  Matrix whole = Matrix::Identity(slopes.rows() + 1, slopes.cols() + 1);
  whole.bottomRightCorner(slopes.rows(), slopes.cols()) = slopes;
  return whole;
}

double greatestStretchSquared(const Matrix& map) {
  const Matrix gram = map.transpose() * map;
  return eigenvalues(gram).maxCoeff();
}

// From the weights of the standardised columns to those in the data's units, less the mean of y.
Matrix restoreUnits(const Design& design, const Matrix& standard) {
  const auto count = design.scales.size();
  Matrix slopes = design.scales.cwiseInverse().asDiagonal() * standard.bottomRows(count);
  if (design.undetermined.cols() > 0) {
    slopes -= design.undetermined * leastSquares(design.undetermined, slopes);
  }
  Matrix whole = standard;
  whole.bottomRows(count) = slopes;
  whole.row(0) -= (slopes.transpose() * design.means).transpose();
  return design.targetScale * whole;
}

}  // namespace

LinearFit::LinearFit(std::shared_ptr<const Design> design, double lambda, Scaling scaling)
    : design_(std::move(design)), scaling_(scaling) {
  const auto n = design_->columns.rows();
  const auto count = design_->columns.cols();
  // λ‖w‖²/n is ‖ridge ∘ v‖² in the standardised weights v.
  const Vector ridge = std::sqrt(lambda / n) * design_->scales.cwiseInverse();
  const auto whitening = whiten(*design_, std::sqrt(2 / rowCurvature(design_->loss)) * ridge);
  const Matrix slopes = whitening.lengths.cwiseInverse().asDiagonal() * whitening.fromRound;
  fullRank_ = whitening.fullRank;
  shrinkage_ = Vector::Ones(count + 1);
  shrinkage_.tail(count) = whitening.lengths.cwiseInverse();
  toStandard_ = withIntercept(slopes);
  fromStandard_ = withIntercept(whitening.toRound * whitening.lengths.asDiagonal());
  toWeights_ = restoreUnits(*design_, toStandard_);

  RowProblem problem{Matrix::Ones(n, count + 1), design_->target, Matrix::Zero(count, count + 1)};
  problem.rows.rightCols(count) = Matrix(design_->columns * slopes);
  problem.penalty.rightCols(count) = ridge.asDiagonal() * slopes;
  problem_ = std::make_shared<const RowProblem>(std::move(problem));
  white_ = rowLoss(design_->loss, problem_);
  optimum_ = white_->hasMinimum() ? white_->facts().minima[0] : white_->facts().start;

  chooseCoordinates(whitening);
  const double L = unit_ * rowCurvature(design_->loss) * greatestStretchSquared(toWhite_);
  facts_ = white_->facts();
  facts_.minima.clear();
  facts_.curvature = {0, L, Curvature::Holds::UpperOnly};
  facts_.lossScale = unit_;
}

void LinearFit::chooseCoordinates(const Whitening& whitening) {
  const auto count = design_->scales.size();
  toWhite_ = fromWhite_ = Matrix::Identity(count + 1, count + 1);
  whiteOrigin_ = Vector::Zero(count + 1);
  if (scaling_ == Scaling::Standardize) {
    toWhite_ = withIntercept(whitening.toRound);
    fromWhite_ = withIntercept(whitening.fromRound);
  } else if (scaling_ == Scaling::None) {
    Matrix standardize = withIntercept(design_->scales.asDiagonal());
    standardize.row(0).tail(count) = design_->means.transpose();
    toWhite_ = fromStandard_ * standardize;
    toWhite_ /= design_->targetScale;
    fromWhite_ = toWeights_;
    whiteOrigin_[0] = -design_->targetMean / design_->targetScale;
    unit_ = design_->targetScale * design_->targetScale;
  }
}

bool LinearFit::seekOptimum() {
  constexpr int kMostSteps = 200;
  if (!facts_.quadratic) {
    const Vector next = newtonPoint(*white_, optimum_, white_->gradient(optimum_));
    const double moved = (next - optimum_).norm() / (1 + next.norm());
    optimum_ = next;
    // Newton's method squares the error. Two steps this small leave none, even in a tiny weight.
    smallSteps_ += moved < 1e-9 ? 1 : 0;
    if (smallSteps_ < 2) return ++newtonSteps_ == kMostSteps;
  }
  acceptOptimum();
  return true;
}

void LinearFit::acceptOptimum() {
  least_ = white_->value(optimum_);
  facts_.minima = {fromWhite_ * (optimum_ - whiteOrigin_)};
  if (!fullRank_) return;
  auto& [m, L, holds] = facts_.curvature;
  if (facts_.quadratic) {
    // Taken from the inverse map, since a small eigenvalue is lost beside a large one.
    m = std::min(L, unit_ * rowCurvature(design_->loss) / greatestStretchSquared(fromWhite_));
    holds = Curvature::Holds::Everywhere;
  } else if (const double least = eigenvalues(hessian(facts_.minima[0]))[0]; least > 1e-12 * L) {
    m = least;
  }
}

double LinearFit::value(const Vector& u) const { return unit_ * white_->value(whitened(u)); }

Vector LinearFit::pulledBack(const Vector& whiteGradient) const {
  return toWhite_.transpose() * Vector(unit_ * whiteGradient);
}

Vector LinearFit::gradient(const Vector& u) const {
  return pulledBack(white_->gradient(whitened(u)));
}

Matrix LinearFit::hessian(const Vector& u) const {
  const Matrix half = white_->hessian(whitened(u)) * toWhite_;
  return unit_ * Matrix(toWhite_.transpose() * half);
}

Vector LinearFit::batchGradient(const Vector& u, int size, Random& random) const {
  return pulledBack(white_->batchGradient(whitened(u), size, random));
}

double LinearFit::slope(const Vector& gradient) const {
  return (fromWhite_.transpose() * Vector(gradient / unit_)).norm();
}

double LinearFit::gap(const Vector& u) const {
  const Vector c = whitened(u);
  return unit_ * (facts_.quadratic ? white_->gap(c) : resolvedGap(white_->value(c), least_));
}

Vector LinearFit::nearestMinimum(const Vector& u) const {
  if (fullRank_) return facts_.minima[0];
  const Vector step = fromWhite_ * Vector(optimum_ - whitened(u));
  if (scaling_ != Scaling::Whiten) return u + step;
  // The way there and back drops the part of the step that changes nothing.
  return u + fromStandard_ * Vector(toStandard_ * step);
}

double LinearFit::miss(const Vector& u) const {
  const Vector errors = toWeights_ * Vector(whitened(u) - optimum_);
  Vector best = toWeights_ * optimum_;
  best[0] += design_->targetMean;
  // A weight that happens to be zero is compared with a small part of what it might have been.
  const Vector small = 1e-5 * std::max(optimum_.norm(), 0.01) * shrinkage_;
  double largest = 0;
  for (Index j = 0; j < best.size(); ++j) {
    const double size = std::abs(best[j]) + small[j] * Vector(toWeights_.row(j)).stableNorm();
    largest = std::max(largest, std::abs(errors[j]) / size);
  }
  return largest;
}

Vector LinearFit::weights(const Vector& u) const {
  Vector w = toWeights_ * whitened(u);
  w[0] += design_->targetMean;
  return w;
}

Vector LinearFit::predictions(const Vector& u, const RowIndices& rows) const {
  const Vector c = design_->targetScale * whitened(u);
  Vector values(rows.size());
  for (Index k = 0; k < values.size(); ++k) {
    values[k] = design_->targetMean + problem_->rows.row(rows[k]).dot(c);
  }
  return values;
}

double LinearFit::lossUnit() const {
  return scaling_ == Scaling::None ? 1 : design_->targetScale * design_->targetScale;
}

Vector LinearFit::pointFrom(const LinearFit& other, const Vector& u) const {
  if (scaling_ == Scaling::None) return u;
  const Vector standard = other.toStandard_ * other.whitened(u);
  return fromWhite_ * Vector(fromStandard_ * standard);
}

std::function<double(const Vector&)> LinearFit::sketch(const Vector& u, Index mostRows) const {
  SharedObjective few = white_;
  if (!facts_.quadratic && facts_.rows > mostRows) {
    const auto chosen = spreadRows(facts_.rows, mostRows);
    few = rowLoss(design_->loss, std::make_shared<const RowProblem>(
                                     RowProblem{problem_->rows(chosen, Eigen::placeholders::all),
                                                problem_->target(chosen), problem_->penalty}));
  }
  const Vector anchor = whitened(u);
  const Vector tilt = white_->gradient(anchor) - few->gradient(anchor);
  const double lift = white_->value(anchor) - few->value(anchor);
  return [=, this](const Vector& point) {
    const Vector c = whitened(point);
    return unit_ * (few->value(c) + lift + tilt.dot(c - anchor));
  };
}

}  // namespace converge::optimization
