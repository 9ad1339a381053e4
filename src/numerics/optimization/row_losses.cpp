#include "numerics/optimization/row_losses.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::optimization {
namespace {

class RowLoss : public Objective {
 public:
  explicit RowLoss(std::shared_ptr<const RowProblem> problem) : problem_(std::move(problem)) {
    facts_ = {.start = Vector::Zero(rows().cols()), .convex = true, .rows = rows().rows()};
    penaltyHessian_ = problem_->penalty.transpose() * problem_->penalty;
    penaltyHessian_ *= 2;
  }

  // The rows are drawn with replacement.
  Vector batchGradient(const Vector& c, int size, Random& random) const override {
    Vector sum = Vector::Zero(c.size());
    for (int drawn = 0; drawn < size; ++drawn) {
      const auto i = random.below(facts_.rows);
      sum += derivative(rows().row(i).dot(c), target()[i]) * rows().row(i).transpose();
    }
    return sum / size + penaltyHessian_ * c;
  }

 protected:
  // ∂ℓ/∂z
  virtual double derivative(double z, double t) const = 0;

  const Matrix& rows() const { return problem_->rows; }
  const Vector& target() const { return problem_->target; }
  double n() const { return static_cast<double>(facts_.rows); }
  double penalty(const Vector& c) const { return (problem_->penalty * c).squaredNorm(); }
  const Matrix& penaltyHessian() const { return penaltyHessian_; }

 private:
  std::shared_ptr<const RowProblem> problem_;
  Matrix penaltyHessian_;
};

// It is ½c·Qc − b·c plus a constant, so a step need not visit the rows.
class SquareLoss : public RowLoss {
 public:
  explicit SquareLoss(std::shared_ptr<const RowProblem> problem) : RowLoss(std::move(problem)) {
    q_ = rows().transpose() * rows();
    q_ = 2 / n() * q_ + penaltyHessian();
    b_ = rows().transpose() * target();
    b_ *= 2 / n();
    Vector minimum = solveSymmetric(q_, b_);
    // A second solve restores the digits of entries far smaller than the others.
    minimum -= solveSymmetric(q_, q_ * minimum - b_);
    least_ = (target() - rows() * minimum).squaredNorm() / n() + penalty(minimum);
    facts_.minima = {minimum};
    facts_.quadratic = true;
  }

  // Measured from the minimum, so that a near-perfect fit is not lost to cancellation.
  double value(const Vector& c) const override { return least_ + gap(c); }
  double gap(const Vector& c) const override {
    const Vector offset = c - facts_.minima[0];
    return std::max(offset.dot(q_ * offset) / 2, 0.0);
  }
  Vector gradient(const Vector& c) const override { return q_ * c - b_; }
  Matrix hessian(const Vector& /*c*/) const override { return q_; }

 private:
  double derivative(double z, double t) const override { return 2 * (z - t); }

  Matrix q_;
  Vector b_;
  double least_ = 0;
};

class LogisticLoss : public RowLoss {
 public:
  using RowLoss::RowLoss;

  double value(const Vector& c) const override {
    const Vector margins = target().cwiseProduct(rows() * c);
    double sum = 0;
    for (const double margin : margins) {
      sum += std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin)));
    }
    return sum / n() + penalty(c);
  }

  Vector gradient(const Vector& c) const override {
    Vector pulls = rows() * c;
    for (Index i = 0; i < pulls.size(); ++i) pulls[i] = derivative(pulls[i], target()[i]);
    const Vector sum = rows().transpose() * pulls;
    return sum / n() + penaltyHessian() * c;
  }

  Matrix hessian(const Vector& c) const override {
    Vector variances = rows() * c;
    for (double& z : variances) z = sigmoid(z) * sigmoid(-z);
    const Matrix weighted = variances.asDiagonal() * rows();
    const Matrix sum = rows().transpose() * weighted;
    return sum / n() + penaltyHessian();
  }

 private:
  double derivative(double z, double t) const final { return -t * sigmoid(-t * z); }
};

}  // namespace

SharedObjective rowLoss(Loss loss, std::shared_ptr<const RowProblem> problem) {
  if (loss == Loss::Square) return std::make_shared<SquareLoss>(std::move(problem));
  return std::make_shared<LogisticLoss>(std::move(problem));
}

double sigmoid(double z) { return 1 / (1 + std::exp(-z)); }

}  // namespace converge::optimization
