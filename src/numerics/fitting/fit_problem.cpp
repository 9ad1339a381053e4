#include "numerics/fitting/fit_problem.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "numerics/statistics/distributions.h"

namespace converge::fitting {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
// In counts: how soft the floor is that keeps the curve from sinking below zero in an empty bin.
constexpr double kSoftness = 1e-4;

double square(double x) { return x * x; }

// 2 (μ − n + n log(n/μ))
double devianceOf(double count, double mean) {
  if (count == 0) return 2 * mean;
  const double excess = (mean - count) / count;
  return 2 * count * (excess - (excess > -0.5 ? std::log1p(excess) : std::log(mean / count)));
}

struct DevianceMoments {
  double mean = 0, variance = 0;
};

// Of one count's deviance, under Poisson's law.
DevianceMoments momentsOfDeviance(double expected) {
  if (expected > 30) return {1 + 1 / (6 * expected), 2 + 2 / (3 * expected)};
  if (!(expected > 0)) return {};
  double first = 0;
  double second = 0;
  double chance = std::exp(-expected);
  for (int count = 0; count < 12 + 3 * expected; ++count) {
    const double deviance = devianceOf(count, expected);
    first += chance * deviance;
    second += chance * square(deviance);
    chance *= expected / (count + 1);
  }
  return {first, second - square(first)};
}

}  // namespace

Observations Observations::only(std::span<const std::size_t> rows) const {
  const auto pick = [&](const std::vector<double>& all) {
    std::vector<double> some;
    if (all.empty()) return some;
    for (const auto row : rows) some.push_back(all[row]);
    return some;
  };
  Observations some{{}, pick(y), pick(errors), pick(errorsOfX), counts};
  for (const auto& input : inputs) some.inputs.push_back(pick(input));
  return some;
}

FitProblem::FitProblem(std::shared_ptr<const Curve> curve, Observations observations)
    : curve_(std::move(curve)), data_(std::move(observations)) {}

// The weight is 1/√μ, which makes JᵀJ the Fisher information, but for two limits where μ → 0.
FitProblem::Term FitProblem::countTerm(double count, double mean) {
  if (count == 0) {
    const double below = std::min(mean, 0.0);
    const double weight = 1 / std::sqrt(mean - below + kSoftness);
    return {2 * mean + below * below / kSoftness, -(1 + below / kSoftness) / weight, weight};
  }
  if (mean <= 0) return {};
  const double weight = std::sqrt(std::max(mean, kSoftness * count)) / mean;
  return {devianceOf(count, mean), (count - mean) / (mean * weight), weight};
}

FitProblem::Term FitProblem::term(std::size_t row, std::span<double> arguments,
                                  std::span<double> slopes) const {
  moveTo(row, arguments);
  if (data_.counts) return countTerm(data_.y[row], curve_->value(arguments));
  if (!data_.errorsOfX.empty() && data_.errorsOfX[row] > 0) {
    return nearestPointTerm(row, arguments, slopes);
  }
  const double weight = data_.errors.empty() ? 1 : 1 / data_.errors[row];
  const double residual = (data_.y[row] - curve_->value(arguments)) * weight;
  return {square(residual), residual, weight};
}

// Finds the shift s that minimises (y − f(x + s))²/σy² + s²/σx², and leaves the arguments there.
FitProblem::Term FitProblem::nearestPointTerm(std::size_t row, std::span<double> arguments,
                                              std::span<double> slopes) const {
  const std::size_t input = arguments.size() - data_.inputs.size();
  const double x = arguments[input];
  const double errorX = data_.errorsOfX[row];
  const double errorY = data_.errors[row];
  double gap = 0;
  const auto distanceAt = [&](double shift) {
    arguments[input] = x + shift;
    gap = data_.y[row] - curve_->value(arguments);
    return square(gap / errorY) + square(shift / errorX);
  };
  double shift = 0;
  double distance = distanceAt(shift);
  for (int round = 0;; ++round) {
    curve_->gradient(arguments, slopes);
    const double slope = slopes[input];
    const double error = std::hypot(errorY, slope * errorX);
    // The distance to the tangent, and the move to its nearest point.
    const double residual = (gap + slope * shift) / error;
    double move = slope * errorX / error * errorX * residual - shift;
    const Term found{distance, std::copysign(std::sqrt(distance), residual), 1 / error};
    if (round == 40 || !(std::abs(move) * error > 1e-9 * errorX * errorY)) return found;
    double nearer = distanceAt(shift + move);
    for (int halving = 0; halving < 12 && !(nearer < distance); ++halving) {
      nearer = distanceAt(shift + (move /= 2));
    }
    if (!(nearer < distance)) {
      arguments[input] = x + shift;
      return found;
    }
    shift += move;
    distance = nearer;
  }
}

FitProblem FitProblem::withErrorsInYAlone(const Vector& theta) const {
  auto arguments = argumentsFor(theta);
  auto slopes = arguments;
  Observations plain = data_;
  for (std::size_t row = 0; row < plain.errorsOfX.size(); ++row) {
    const double weight = term(row, arguments, slopes).weight;
    if (weight > 0) plain.errors[row] = 1 / weight;
  }
  plain.errorsOfX.clear();
  return on(std::move(plain));
}

double FitProblem::cost(const Vector& theta) const {
  auto arguments = argumentsFor(theta);
  auto slopes = arguments;
  const auto addBlock = [&](double& total, RowRange range) {
    double block = 0;
    for (auto row = range.first; row < range.end; ++row) block += term(row, arguments, slopes).cost;
    total += block;
  };
  const double sum = Rehearsal::overRows(rows(), effortOfRow(), 0.0, addBlock);
  return std::isfinite(sum) ? sum : INFINITY;
}

Linearisation FitProblem::linearise(const Vector& theta, RowRange range) const {
  auto arguments = argumentsFor(theta);
  auto slopes = arguments;
  const auto count = static_cast<Index>(range.end - range.first);
  Linearisation here{.residuals = Vector(count), .jacobian = Matrix(count, theta.size())};
  for (Index i = 0; i < count; ++i) {
    const std::size_t row = range.first + i;
    const auto [cost, residual, weight] = term(row, arguments, slopes);
    curve_->gradient(arguments, slopes);
    here.cost += cost;
    here.residuals[i] = residual;
    double size = std::abs(residual) + (data_.counts ? std::sqrt(data_.y[row])  //
                                                     : weight * std::abs(data_.y[row]));
    for (Index k = 0; k < theta.size(); ++k) {
      here.jacobian(i, k) = weight * slopes[k];
      if (std::isfinite(slopes[k])) size += std::abs(weight * slopes[k] * theta[k]);
    }
    here.residualRounding += square(kEpsilon * size);
    here.costRounding += kEpsilon * size * (2 * std::abs(residual) + kEpsilon * size);
  }
  here.residualRounding = std::sqrt(here.residualRounding);
  if (!std::isfinite(here.cost)) here.cost = INFINITY;
  return here;
}

std::vector<double> FitProblem::atEachRow(const Vector& theta, bool residual) const {
  auto arguments = argumentsFor(theta);
  auto slopes = arguments;
  const auto addBlock = [&](std::vector<double>& values, RowRange range) {
    for (auto row = range.first; row < range.end; ++row) {
      moveTo(row, arguments);
      values.push_back(residual ? term(row, arguments, slopes).residual : curve_->value(arguments));
    }
  };
  return Rehearsal::overRows(rows(), effortOfRow(), std::vector<double>(), addBlock);
}

std::vector<double> FitProblem::argumentsFor(const Vector& theta) const {
  std::vector<double> arguments(theta.begin(), theta.end());
  arguments.resize(arguments.size() + data_.inputs.size());
  return arguments;
}

void FitProblem::moveTo(std::size_t row, std::span<double> arguments) const {
  auto place = arguments.last(data_.inputs.size()).begin();
  for (const auto& input : data_.inputs) *place++ = input[row];
}

// A χ² law is stretched to the mean and variance that Poisson's law gives the deviance.
double devianceUpperTail(double deviance, std::span<const double> means, double fitted) {
  constexpr std::size_t kEffortOfMean = 10;
  const auto addBlock = [&](DevianceMoments& sum, RowRange range) {
    for (auto row = range.first; row < range.end; ++row) {
      const auto [mean, variance] = momentsOfDeviance(means[row]);
      sum = {sum.mean + mean, sum.variance + variance};
    }
  };
  const auto [mean, variance] = Rehearsal::overRows(
      means.size(), kEffortOfMean, DevianceMoments{-fitted, -2 * fitted}, addBlock);
  if (mean < 0.5 || variance < 1) return NAN;
  return chiSquaredUpperTail(std::max(0.0, 2 * deviance * mean / variance),
                             2 * square(mean) / variance);
}

}  // namespace converge::fitting
