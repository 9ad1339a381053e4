#include "labs/fitting/regression/fit.h"

#include <algorithm>
#include <cmath>

#include "numerics/statistics/distributions.h"

namespace converge::regression {

std::size_t Fit::drawnCount() const {
  if (rows == 0) return 0;
  const auto& drawn = problem->drawn.rows;
  return std::ranges::upper_bound(drawn, problem->rows[rows - 1]) - drawn.begin();
}

double Fit::scatter() const {
  return degreesOfFreedom() > 0 ? std::sqrt(squares() / degreesOfFreedom()) : NAN;
}

double Fit::rSquared() const {
  if (!solution || solution->totalSquares() == 0) return NAN;
  return std::max(0.0, 1 - squares() / solution->totalSquares());
}

double Fit::loss() const {
  double penalty = 0;
  for (auto term = problem->firstSlope(); lambda > 0 && term < problem->terms.size(); ++term) {
    penalty += lambda * coefficient(term) * coefficient(term);
  }
  return (squares() + penalty) / static_cast<double>(rows);
}

double Fit::coefficient(std::size_t term) const {
  return solution ? solution->coefficients()[term] : NAN;
}

bool Fit::isDetermined(std::size_t term) const {
  return solution && !std::isnan(solution->deviations()[term]);
}

double Fit::error(std::size_t term) const {
  return solution ? noise() * solution->deviations()[term] : NAN;
}

double Fit::correlation(std::size_t i, std::size_t j) const {
  return solution ? solution->correlation(i, j) : NAN;
}

double Fit::valueAt(std::span<const double> x) const {
  return solution ? solution->valueAt(x) : NAN;
}

double Fit::errorAt(std::span<const double> x) const {
  return solution ? noise() * solution->deviationAt(x) : NAN;
}

double Fit::residual(const Sample& sample, std::size_t i) const {
  return solution ? solution->residual(sample.xOf(i), sample.y[i]) : NAN;
}

double Fit::newPointNoise() const {
  if (!problem->weighted()) return scatter();
  auto bars = problem->drawn.sigma;
  std::ranges::sort(bars);
  return (bars[(bars.size() - 1) / 2] + bars[bars.size() / 2]) / 2;
}

double Fit::upperTail(double errors) const {
  return problem->weighted() ? normalUpperTail(errors)
                             : studentUpperTail(errors, degreesOfFreedom());
}

double Fit::reach(double level) const {
  const double below = (1 + level) / 2;
  return problem->weighted() ? normalQuantile(below) : studentQuantile(below, degreesOfFreedom());
}

double Fit::testedChiSquared() const {
  return problem->weighted() && degreesOfFreedom() > 0 ? solution->leastSquares() : NAN;
}

double Fit::chiSquaredChance() const {
  return chiSquaredUpperTail(testedChiSquared(), degreesOfFreedom());
}

Verdict Fit::verdict() const {
  const double chance = chiSquaredChance();
  if (std::isnan(chance)) return Verdict::None;
  if (chance < kSuspectTail) return Verdict::TooSmall;
  return chance > 1 - kSuspectTail ? Verdict::TooLarge : Verdict::Consistent;
}

}  // namespace converge::regression
