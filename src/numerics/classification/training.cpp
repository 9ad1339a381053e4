#include "numerics/classification/training.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::classification {
namespace {

// The minimum is reached when Newton's step would change no score by more than this share,
constexpr double kTolerance = 1e-10;
// or by this, if rounding keeps the steps from shrinking further.
constexpr double kRoundedTolerance = 1e-7;
constexpr double kMostNewtonWork = 1e10;
constexpr std::size_t kSecants = 30;
constexpr Index kRowsPerCorrection = 200;

double dot(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

}  // namespace

Training::Training(std::shared_ptr<const Risk> risk, Matrix start, bool hasMinimum)
    : risk_(std::move(risk)),
      iterate_(risk_->at(std::move(start))),
      hasMinimum_(hasMinimum),
      firstValue_(iterate_.value) {
  if (risk_->loss() == Loss::Perceptron && mistakes().empty()) progress_ = Progress::Converged;
}

bool Training::isQuasiNewton() const { return risk_->newtonWork() > kMostNewtonWork; }

void Training::gradientStep(double rate) {
  const Matrix step = risk_->boundedStep(iterate_.gradient);
  iterate_ = risk_->at(iterate_.weights - rate * step);
  if (!(iterate_.value < 1e8 * (1 + firstValue_))) progress_ = Progress::Diverged;
  // A short step may only mean a flat valley. Newton's step tells how far the minimum is.
  if (++gradientSteps_ % 10 != 0 || !hasMinimum_ || isQuasiNewton()) return;
  if (step.cwiseAbs().maxCoeff() > kTolerance) return;
  const auto [remaining, resolved] = risk_->newtonStep(iterate_);
  if (!resolved || missOf(risk_->examples().rows * remaining) > kTolerance) return;
  // Taking it gives their digits to weights that are too small to show in the scores.
  iterate_ = risk_->at(iterate_.weights - remaining);
  progress_ = Progress::Converged;
}

void Training::newtonStep() {
  if (retreat()) return;
  const auto [step, resolved] = proposal();
  const Matrix scoreChanges = risk_->examples().rows * step;
  const double miss = missOf(scoreChanges);
  const Matrix weights = iterate_.weights - stepLength(step, scoreChanges) * step;
  if (!weights.allFinite()) {
    progress_ = Progress::Stalled;
    return;
  }
  const Iterate before = std::exchange(iterate_, risk_->at(weights));
  if (isQuasiNewton()) {
    Secant secant{iterate_.weights - before.weights, iterate_.gradient - before.gradient};
    if (dot(secant.move, secant.turn) > 0) secants_.push_back(std::move(secant));
    if (secants_.size() > kSecants) secants_.erase(secants_.begin());
  }
  judge(miss, resolved, before.value - iterate_.value);
}

// Far out, the loss is almost flat-sided, and its curvature says nothing of where the minimum is.
bool Training::retreat() {
  double share = 1;
  double value = iterate_.value;
  for (int halvings = 0; halvings < 100; ++halvings) {
    const double halved = risk_->value(share / 2 * iterate_.weights, share / 2 * iterate_.scores);
    if (!(halved < 0.99 * value)) break;
    value = halved;
    share /= 2;
  }
  if (share < 1) iterate_ = risk_->at(share * iterate_.weights);
  return share < 1;
}

Risk::NewtonStep Training::proposal() const {
  if (!isQuasiNewton()) return risk_->newtonStep(iterate_);
  // Nocedal's two loops, about the bound on the curvature.
  Matrix step = iterate_.gradient;
  std::vector<double> shares(secants_.size());
  for (auto k = secants_.size(); k-- > 0;) {
    const auto& [move, turn] = secants_[k];
    shares[k] = dot(move, step) / dot(move, turn);
    step -= shares[k] * turn;
  }
  step = risk_->boundedStep(step);
  if (!secants_.empty()) {
    const auto& [move, turn] = secants_.back();
    step *= dot(move, turn) / dot(turn, risk_->boundedStep(turn));
  }
  for (std::size_t k = 0; k < secants_.size(); ++k) {
    const auto& [move, turn] = secants_[k];
    step += (shares[k] - dot(turn, step) / dot(move, turn)) * move;
  }
  return {std::move(step), true};
}

double Training::missOf(const Matrix& scoreChanges) const {
  return (scoreChanges.array().abs() / (1 + iterate_.scores.array().abs())).maxCoeff();
}

// Armijo's rule, with room for the rounding in the loss.
double Training::stepLength(const Matrix& step, const Matrix& scoreChanges) const {
  if (risk_->loss() == Loss::Square) return 1;
  const double fall = dot(iterate_.gradient, step);
  double length = std::min(1.0, 30 / missOf(scoreChanges));
  for (int halvings = 0; halvings < 60; ++halvings, length /= 2) {
    const double value =
        risk_->value(iterate_.weights - length * step, iterate_.scores - length * scoreChanges);
    if (value <= iterate_.value * (1 + 1e-12) - 1e-4 * length * fall) break;
  }
  return length;
}

void Training::judge(double miss, bool resolved, double gain) {
  const bool quasi = isQuasiNewton();
  const bool rounded = !quasi && miss <= kRoundedTolerance && miss >= lastMiss_ / 2;
  lastMiss_ = miss;
  quietSteps_ = resolved && (miss <= kTolerance || rounded) ? quietSteps_ + 1 : 0;
  idleSteps_ = gain <= 1e-15 * iterate_.value ? idleSteps_ + 1 : 0;
  if (!hasMinimum_) {
    if (gain < 1e-9 || ++newtonSteps_ == 100) progress_ = Progress::Levelled;
  } else if (quietSteps_ >= (quasi ? 5 : 1)) {
    progress_ = Progress::Converged;
  } else if (idleSteps_ >= (quasi ? 1000 : 100)) {
    progress_ = Progress::Stalled;
  }
}

std::vector<Index> Training::mistakes() const {
  std::vector<Index> rows;
  for (Index i = 0; i < iterate_.scores.rows(); ++i) {
    if (marginOf(iterate_.scores, i, risk_->examples().labels[i]) <= 0) rows.push_back(i);
  }
  return rows;
}

void Training::perceptronStep(double rate, Random& random) {
  const auto& [rows, labels] = risk_->examples();
  const auto wrong = mistakes();
  Matrix weights = iterate_.weights;
  for (Index drawn = 0; drawn <= rows.rows() / kRowsPerCorrection; ++drawn) {
    const Index i = wrong[random.below(wrong.size())];
    const Matrix row = rows.row(i);
    Matrix slopes;
    meanLoss(Loss::Perceptron, row * weights, {labels[i]}, &slopes);
    for (Index k = 0; k < weights.cols(); ++k) {
      weights.col(k) -= rate * slopes(0, k) * row.transpose();
    }
  }
  iterate_ = risk_->at(std::move(weights));
  if (mistakes().empty()) progress_ = Progress::Converged;
}

}  // namespace converge::classification
