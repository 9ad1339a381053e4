#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/cauchy.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/exponential.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/laplace.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/distributions/uniform.hpp>
#include <cmath>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "numerics/inference/draws.h"
#include "numerics/probability/law.h"
#include "numerics/statistics/boost_policy.h"

namespace converge::probability {
namespace {

constexpr double kInfinity = INFINITY;
constexpr double kUndefined = NAN;

// What is known of a law in closed form.
struct Facts {
  double low = -kInfinity;
  double high = kInfinity;
  LawMoments moments;
  std::function<double(double)> logGenerating;
  // Where there is a quicker way than the quantile of a uniform number.
  std::function<double(Random&)> draw;
};

template <class Distribution>
class BoostLaw : public StockLaw {
 public:
  BoostLaw(Distribution distribution, Facts facts)
      : distribution_(distribution), facts_(std::move(facts)) {}

  double density(double x) const override {
    const bool possible = x >= facts_.low && x <= facts_.high && x == counted(x);
    return possible ? pdf(distribution_, x) : 0;
  }
  double atMost(double x) const override {
    if (x < facts_.low) return 0;
    return x >= facts_.high ? 1 : cdf(distribution_, counted(x));
  }
  double above(double x) const override {
    if (x < facts_.low) return 1;
    return x >= facts_.high ? 0 : cdf(complement(distribution_, counted(x)));
  }
  double quantile(double probability) const override {
    if (probability <= 0) return facts_.low;
    return probability > 0.5 ? upperQuantile(1 - probability) : inLowerHalf(probability);
  }
  double upperQuantile(double probability) const override {
    if (probability <= 0) return facts_.high;
    return probability > 0.5 ? quantile(1 - probability) : inUpperHalf(probability);
  }
  LawMoments moments() const override { return facts_.moments; }
  double logGenerating(double t) const override { return t == 0 ? 0 : facts_.logGenerating(t); }
  double draw(Random& random) const override {
    return facts_.draw ? facts_.draw(random) : Law::draw(random);
  }

 protected:
  const Distribution& distribution() const { return distribution_; }

 private:
  virtual double inLowerHalf(double lowerTail) const = 0;
  virtual double inUpperHalf(double upperTail) const = 0;
  double counted(double x) const { return isDiscrete() ? std::floor(x) : x; }

  Distribution distribution_;
  Facts facts_;
};

// The x ≥ 0 at which a tail that rises or falls with x has this probability, by bisection in ln x.
double farQuantile(const std::function<double(double)>& tail, double probability) {
  // Further out x² overflows, and a tail that reaches so far is a power law.
  constexpr double kFarthest = 1e150;
  const double atFarthest = tail(kFarthest);
  const bool falls = atFarthest < 0.5;
  if (falls && atFarthest > probability) {
    const double power = std::log10(tail(kFarthest / 10) / atFarthest);
    return kFarthest * std::pow(atFarthest / probability, 1 / power);
  }
  double low = 1e-305;
  double high = kFarthest;
  if (!falls && tail(low) > probability) return 0;
  for (int halving = 0; halving < 64; ++halving) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    ((tail(middle) > probability) == falls ? low : high) = middle;
  }
  return high;
}

template <class Distribution>
class ContinuousLaw final : public BoostLaw<Distribution> {
 public:
  using BoostLaw<Distribution>::BoostLaw;

 private:
  static constexpr bool kIsStudent =
      std::is_same_v<Distribution, math::students_t_distribution<double, Quiet>>;
  static constexpr bool kIsFisher =
      std::is_same_v<Distribution, math::fisher_f_distribution<double, Quiet>>;

  // Far out, Boost's inverse of the beta function can be wrong by orders of magnitude, or throw.
  static bool isBeyondBoost(double tail) { return (kIsStudent || kIsFisher) && tail < 1e-6; }

  double inLowerHalf(double lowerTail) const override {
    if (!isBeyondBoost(lowerTail)) return math::quantile(this->distribution(), lowerTail);
    if (kIsStudent) return -inUpperHalf(lowerTail);
    return farQuantile([&](double x) { return this->atMost(x); }, lowerTail);
  }
  double inUpperHalf(double upperTail) const override {
    if (!isBeyondBoost(upperTail)) {
      return math::quantile(complement(this->distribution(), upperTail));
    }
    return farQuantile([&](double x) { return this->above(x); }, upperTail);
  }
};

// The first of 0, 1, 2 … that passes a test which all later ones pass too.
double firstCount(const std::function<bool(double)>& passes) {
  double failing = -1;
  double passing = 0;
  while (!passes(passing)) failing = std::exchange(passing, 2 * passing + 1);
  while (passing - failing > 1) {
    const double middle = std::floor((failing + passing) / 2);
    (passes(middle) ? passing : failing) = middle;
  }
  return passing;
}

template <class Distribution>
class DiscreteLaw final : public BoostLaw<Distribution> {
 public:
  DiscreteLaw(Distribution distribution, Facts facts)
      : BoostLaw<Distribution>(distribution, std::move(facts)), first_(inLowerHalf(0x1p-54)) {
    const auto count = static_cast<int>(inUpperHalf(0x1p-54) - first_);
    double sum = 0;
    for (int i = 0; i < count; ++i) cumulative_.push_back(sum += this->density(first_ + i));
  }

  bool isDiscrete() const override { return true; }
  double draw(Random& random) const override {
    const auto place = std::ranges::upper_bound(cumulative_, random.uniform());
    return first_ + static_cast<double>(place - cumulative_.begin());
  }

 private:
  // A probability that is exactly on a jump of the cumulative function must not miss it by
  // rounding.
  static constexpr double kSlack = 1e-14;

  double inLowerHalf(double lowerTail) const override {
    return firstCount([&](double k) { return this->atMost(k) >= lowerTail * (1 - kSlack); });
  }
  double inUpperHalf(double upperTail) const override {
    return firstCount([&](double k) { return this->above(k) <= upperTail * (1 + kSlack); });
  }

  double first_;
  std::vector<double> cumulative_;
};

template <template <class, class> class Family, class... Arguments>
SharedLaw continuous(Facts facts, Arguments... arguments) {
  using Distribution = Family<double, Quiet>;
  return std::make_shared<ContinuousLaw<Distribution>>(Distribution(arguments...),
                                                       std::move(facts));
}

template <template <class, class> class Family, class... Arguments>
SharedLaw discrete(Facts facts, Arguments... arguments) {
  using Distribution = Family<double, Quiet>;
  return std::make_shared<DiscreteLaw<Distribution>>(Distribution(arguments...), std::move(facts));
}

// There is no elementary form. In u = ln x the integrand is smooth and has one peak, so that the
// trapezium rule converges geometrically.
double fisherLogGenerating(double m, double n, double t) {
  const auto logTerm = [&](double u) {
    const double x = std::exp(u);
    return t * x + m / 2 * u - (m + n) / 2 * std::log1p(m * x / n);
  };
  // At the peak, −t m x² + b x = m n / 2.
  const double b = n * (m / 2 - t);
  const double peak = std::log(m * n / (b + std::sqrt(b * b - 2 * t * m * m * n)));
  const double spacing = std::min(0.25, std::sqrt(0.5 / m));
  const double top = logTerm(peak);
  double sum = 1;
  for (const double step : {-spacing, spacing}) {
    double term = 1;
    for (int i = 1; term > 1e-17; ++i) sum += term = std::exp(logTerm(peak + i * step) - top);
  }
  const double logBeta = std::lgamma(m / 2) + std::lgamma(n / 2) - std::lgamma((m + n) / 2);
  return top + std::log(sum * spacing) + m / 2 * std::log(m / n) - logBeta;
}

LawMoments fisherMoments(double m, double n) {
  const double s = m + n - 2;
  const double kurtosis =
      12 * (m * (5 * n - 22) * s + (n - 4) * (n - 2) * (n - 2)) / (m * (n - 6) * (n - 8) * s);
  return {n > 2 ? n / (n - 2) : kUndefined,
          n > 4 ? 2 * n * n * s / (m * (n - 2) * (n - 2) * (n - 4)) : kUndefined,
          n > 6 ? (m + s) / (n - 6) * std::sqrt(8 * (n - 4) / (m * s)) : kUndefined,
          n > 8 ? kurtosis : kUndefined};
}

double divergent(double /*t*/) { return kInfinity; }

}  // namespace

SharedLaw binomialLaw(double trials, double p) {
  const double variance = trials * p * (1 - p);
  const double spread = variance > 0 ? variance : kUndefined;
  const auto logGenerating = [=](double t) {
    if (p == 0 || p == 1) return trials * p * t;
    return trials * (t < 700 ? std::log1p(p * std::expm1(t)) : t + std::log(p));
  };
  return discrete<math::binomial_distribution>(
      {p < 1 ? 0 : trials,
       p > 0 ? trials : 0,
       {trials * p, variance, (1 - 2 * p) / std::sqrt(spread), (1 - 6 * p * (1 - p)) / spread},
       logGenerating},
      trials, p);
}

SharedLaw poissonLaw(double mean) {
  return discrete<math::poisson_distribution>(
      {.low = 0,
       .moments = {mean, mean, 1 / std::sqrt(mean), 1 / mean},
       .logGenerating = [=](double t) { return mean * std::expm1(t); }},
      mean);
}

SharedLaw uniformLaw(double from, double to) {
  const double width = to - from;
  const auto logGenerating = [=](double t) {
    const double span = std::abs(t) * width;
    return t * (t > 0 ? to : from) + std::log(-std::expm1(-span) / span);
  };
  return continuous<math::uniform_distribution>(
      {from, to, {(from + to) / 2, width * width / 12, 0, -1.2}, logGenerating}, from, to);
}

SharedLaw exponentialLaw(double rate) {
  return continuous<math::exponential_distribution>(
      {.low = 0,
       .moments = {1 / rate, 1 / (rate * rate), 2, 6},
       .logGenerating = [=](double t) { return t < rate ? -std::log1p(-t / rate) : kInfinity; }},
      rate);
}

SharedLaw normalLaw(double mean, double deviation) {
  const double variance = deviation * deviation;
  return continuous<math::normal_distribution>(
      {.moments = {mean, variance, 0, 0},
       .logGenerating = [=](double t) { return mean * t + variance * t * t / 2; },
       .draw = [=](Random& random) { return mean + deviation * random.normal(); }},
      mean, deviation);
}

SharedLaw laplaceLaw(double location, double scale) {
  const auto logGenerating = [=](double t) {
    const double bt = scale * t;
    return std::abs(bt) < 1 ? location * t - std::log1p(-bt * bt) : kInfinity;
  };
  return continuous<math::laplace_distribution>(
      {.moments = {location, 2 * scale * scale, 0, 3}, .logGenerating = logGenerating}, location,
      scale);
}

SharedLaw cauchyLaw(double location, double scale) {
  return continuous<math::cauchy_distribution>(
      {.moments = {kUndefined, kUndefined, kUndefined, kUndefined}, .logGenerating = divergent},
      location, scale);
}

SharedLaw chiSquaredLaw(double degrees) {
  const auto logGenerating = [=](double t) {
    return t < 0.5 ? -degrees / 2 * std::log1p(-2 * t) : kInfinity;
  };
  return continuous<math::chi_squared_distribution>(
      {.low = 0,
       .moments = {degrees, 2 * degrees, std::sqrt(8 / degrees), 12 / degrees},
       .logGenerating = logGenerating,
       .draw = [=](Random& random) { return inference::drawChiSquared(degrees, random); }},
      degrees);
}

SharedLaw studentLaw(double degrees) {
  const auto beyond = [&](double order, double value) {
    return degrees > order ? value : kUndefined;
  };
  const auto draw = [=](Random& random) {
    const double z = random.normal();
    return z / std::sqrt(inference::drawChiSquared(degrees, random) / degrees);
  };
  return continuous<math::students_t_distribution>(
      {.moments = {beyond(1, 0), beyond(2, degrees / (degrees - 2)), beyond(3, 0),
                   beyond(4, 6 / (degrees - 4))},
       .logGenerating = divergent,
       .draw = draw},
      degrees);
}

SharedLaw fisherLaw(double numeratorDegrees, double denominatorDegrees) {
  const double m = numeratorDegrees;
  const double n = denominatorDegrees;
  const auto draw = [=](Random& random) {
    const double numerator = inference::drawChiSquared(m, random) / m;
    return numerator / (inference::drawChiSquared(n, random) / n);
  };
  return continuous<math::fisher_f_distribution>(
      {.low = 0,
       .moments = fisherMoments(m, n),
       .logGenerating = [=](double t) { return t < 0 ? fisherLogGenerating(m, n, t) : kInfinity; },
       .draw = draw},
      m, n);
}

}  // namespace converge::probability
