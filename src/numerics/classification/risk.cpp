#include "numerics/classification/risk.h"

#include <algorithm>
#include <utility>

#include "numerics/linear_algebra/kernels.h"

namespace converge::classification {
namespace {

constexpr Index kRowsPerBlock = 256;

Matrix penaltyHessian(const Matrix& transform, double strength) {
  const Index rank = transform.cols();
  Matrix hessian = Matrix::Zero(rank + 1, rank + 1);
  if (strength == 0) return hessian;
  const Matrix product = transform.transpose() * transform;
  hessian.bottomRightCorner(rank, rank) = 2 * strength * product;
  return hessian;
}

// The greatest curvature of ℓ in the scores, times the mean of aaᵀ. The basis has made that mean
// the identity, but for the intercept.
Matrix curvatureBound(const Matrix& rows, Loss loss, Index scores) {
  Matrix gram = Matrix::Identity(rows.cols(), rows.cols());
  for (Index j = 0; j < rows.cols(); ++j) gram(j, 0) = rows.col(j).mean();
  return (loss == Loss::Square ? 2 : scores > 1 ? 0.5 : 0.25) * gram;
}

}  // namespace

Risk::Risk(std::shared_ptr<const Examples> examples, const Matrix& transform, Loss loss,
           Index scores, double lambda)
    : examples_(std::move(examples)),
      loss_(loss),
      scores_(scores),
      penalty_(penaltyHessian(transform, lambda / examples_->rows.rows())),
      bound_(curvatureBound(examples_->rows, loss, scores) + penalty_) {}

Iterate Risk::at(Matrix weights) const {
  const auto& [rows, labels] = *examples_;
  // Adding the same to every class's score changes no softmax probability, and costs penalty.
  if (scores_ > 1 && loss_ == Loss::Logistic) {
    for (auto feature : weights.rowwise()) feature.array() -= feature.mean();
  }
  Iterate found{.scores = rows * weights, .gradient = penalty_ * weights};
  Matrix slopes;
  found.value = meanLoss(loss_, found.scores, labels, &slopes) +
                found.gradient.cwiseProduct(weights).sum() / 2;
  const Matrix pull = rows.transpose() * slopes;
  found.gradient += pull / rows.rows();
  found.weights = std::move(weights);
  return found;
}

double Risk::value(const Matrix& weights, const Matrix& scores) const {
  const Matrix pull = penalty_ * weights;
  return meanLoss(loss_, scores, examples_->labels) + pull.cwiseProduct(weights).sum() / 2;
}

// The mean of weight · aaᵀ over the rows.
Matrix Risk::weightedGram(const Vector& weights) const {
  const Matrix& rows = examples_->rows;
  const Vector roots = (weights / rows.rows()).cwiseSqrt();
  Matrix gram = Matrix::Zero(rows.cols(), rows.cols());
  for (Index first = 0; first < rows.rows(); first += kRowsPerBlock) {
    const Index count = std::min(kRowsPerBlock, rows.rows() - first);
    addGram(gram, roots.segment(first, count).asDiagonal() * rows.middleRows(first, count));
  }
  return gram.selfadjointView<Eigen::Lower>();
}

Matrix Risk::hessian(const Iterate& at) const {
  const Matrix p = probabilities(at.scores);
  return weightedGram(p.col(0).cwiseProduct(p.col(1))) + penalty_;
}

Risk::NewtonStep Risk::newtonStep(const Iterate& at) const {
  if (loss_ == Loss::Square) return {boundedStep(at.gradient), bound_.isResolved()};
  if (scores_ > 1) return softmaxStep(at);
  const Cholesky curvature(hessian(at));
  return {curvature.solve(at.gradient), curvature.isResolved()};
}

// The Hessian is a sum over pairs of classes, each bending the difference of their weights. Only
// differences count, so one class stays put: the least certain, so that the faint curvature of a
// class that stands apart is not found by cancellation.
Risk::NewtonStep Risk::softmaxStep(const Iterate& at) const {
  const Matrix p = probabilities(at.scores);
  const Index width = at.weights.rows();
  Vector doubts(scores_);
  for (Index k = 0; k < scores_; ++k) doubts[k] = p.col(k).sum() - p.col(k).squaredNorm();
  Index fixed = 0;
  doubts.maxCoeff(&fixed);

  Matrix hessian = Matrix::Zero(width * scores_, width * scores_);
  const auto block = [&](Index k, Index l) {
    return hessian.block(k * width, l * width, width, width);
  };
  for (Index k = 0; k < scores_; ++k) {
    for (Index l = 0; l < k; ++l) {
      const Matrix pair = weightedGram(p.col(k).cwiseProduct(p.col(l))) + penalty_ / scores_;
      block(k, k) += pair;
      block(l, l) += pair;
      if (k != fixed && l != fixed) block(k, l) -= pair;
    }
  }
  block(fixed, fixed).setIdentity();
  Matrix gradient = at.gradient;
  gradient.col(fixed).setZero();
  const Cholesky curvature(std::move(hessian));
  Matrix step = curvature.solve(gradient.reshaped()).reshaped(width, scores_);
  for (auto feature : step.rowwise()) feature.array() -= feature.mean();
  return {std::move(step), curvature.isResolved()};
}

double Risk::newtonWork() const {
  const double n = examples_->rows.rows();
  const double width = examples_->rows.cols();
  const double size = width * scores_;
  if (loss_ == Loss::Square) return 6 * n * size;
  return n * width * width * std::max(scores_ * (scores_ - 1) / 2.0, 1.0) + size * size * size;
}

}  // namespace converge::classification
