#include "numerics/inference/bayes_rule.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/statistics/distributions.h"
#include "numerics/statistics/test_distributions.h"

namespace converge::inference {
namespace {

double logBeta(double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

double precision(const GaussianClass& of) { return 1 / (of.deviation * of.deviation); }

}  // namespace

double posteriorProbability(double prior, double ifTrue, double ifFalse) {
  return prior * ifTrue / (prior * ifTrue + (1 - prior) * ifFalse);
}

double BetaBelief::deviation() const { return std::sqrt(a * b / (a + b + 1)) / (a + b); }

double BetaBelief::mode() const {
  if (a > 1 && b > 1) return (a - 1) / (a + b - 2);
  if (a == b || (a < 1 && b < 1)) return NAN;
  return a > b ? 1 : 0;
}

double BetaBelief::density(double p) const { return betaDensity(p, a, b); }

double BetaBelief::quantile(double probability) const { return betaQuantile(probability, a, b); }

double BetaBelief::chanceAbove(double p) const { return betaUpperTail(p, a, b); }

double BetaBelief::evidence(double heads, double tails) const {
  const double logOrders = -logBeta(heads + 1, tails + 1) - std::log(heads + tails + 1);
  return std::exp(logOrders + logBeta(a + heads, b + tails) - logBeta(a, b));
}

double GaussianClass::jointDensity(double x) const {
  const double z = (x - mean) / deviation;
  return share * std::exp(-z * z / 2) / (deviation * std::sqrt(2 * std::numbers::pi));
}

double GaussianClass::jointAbove(double x) const {
  return share * normalUpperTail((x - mean) / deviation);
}

GaussianPair::GaussianPair(const GaussianClass& first, const GaussianClass& second)
    : a(first),
      b(second),
      curvature((precision(a) - precision(b)) / 2),
      slope(b.mean * precision(b) - a.mean * precision(a)),
      intercept((a.mean * a.mean * precision(a) - b.mean * b.mean * precision(b)) / 2 +
                std::log(b.share * a.deviation / (a.share * b.deviation))) {}

double GaussianPair::posterior(double x) const { return 1 / (1 + std::exp(-logOdds(x))); }

std::vector<double> GaussianPair::boundaries() const {
  const double discriminant = slope * slope - 4 * curvature * intercept;
  if (discriminant <= 0) return {};
  if (curvature == 0) return {-intercept / slope};
  // This form of the roots loses no digits where the curvature is slight.
  const double q = -(slope + std::copysign(std::sqrt(discriminant), slope)) / 2;
  return {std::min(q / curvature, intercept / q), std::max(q / curvature, intercept / q)};
}

double GaussianPair::bayesError() const {
  auto ends = boundaries();
  ends.push_back(INFINITY);
  double error = 0;
  double from = -INFINITY;
  for (const double to : ends) {
    error += std::min(a.jointAbove(from) - a.jointAbove(to), b.jointAbove(from) - b.jointAbove(to));
    from = to;
  }
  return error;
}

}  // namespace converge::inference
