#include "labs/probability/max-entropy/problem.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::max_entropy {
namespace {

// Where a range has no end, integrals stop this many scales out: no law sought has weight there.
constexpr double kReach = 100;
constexpr double kWidestRange = 1e7;
constexpr std::size_t kMostLevels = 200;

// Finds the one multiplier by bisection, as a check on the search that shares nothing with it.
Problem::Answer boltzmannLaw(const Numbers& places) {
  double low = -kReach;
  double high = kReach;
  Problem::Answer law{"Boltzmann"};
  for (int halving = 0; halving < 100; ++halving) {
    law.linear = (low + high) / 2;
    const double largest = law.linear * (law.linear > 0 ? places.back() : places.front());
    double sum = 0;
    double moment = 0;
    for (const double u : places) {
      sum += std::exp(law.linear * u - largest);
      moment += u * std::exp(law.linear * u - largest);
    }
    law.logPartition = largest + std::log(sum);
    (moment > 0 ? high : low) = law.linear;
  }
  return law;
}

Numbers standardisedLevels(const Problem& problem) {
  Numbers places = problem.levels;
  for (double& place : places) place = problem.standardised(place);
  return places;
}

}  // namespace

Problem::Problem(const Settings& settings)
    : constraints(int{settings.isShown("mean")} + int{settings.isShown("deviation")}) {
  readRange(settings);
  centre = constraints > 0 ? settings.number("mean") : (range.low + range.high) / 2;
  const double room = std::min(centre - range.low, range.high - centre);
  scale = constraints == 2 ? settings.number("deviation")
          : room > 0       ? room
                           : std::min(range.high - range.low, 1 + std::abs(centre));
  if (std::isfinite(range.high) && range.high - range.low > kWidestRange * scale) {
    throw InputError(
        "The law would be over ten million times narrower than its range, which is "
        "too narrow to compute.");
  }
  findObstacle();
  if (obstacle.empty()) findAnswer();
}

void Problem::readRange(const Settings& settings) {
  const auto& kind = settings.text("experiment");
  if (kind == "levels") {
    levels = settings.numbers("levels");
    std::ranges::sort(levels);
    int different = 0;
    for (std::size_t i = 0; i < levels.size(); ++i)
      different += i == 0 || levels[i] > levels[i - 1];
    if (different < std::max(2, constraints + 1) || levels.size() > kMostLevels) {
      throw InputError(
          "Give two different levels or more, three to fix a variance too, and no "
          "more than " +
          formatCount(kMostLevels) + " in all.");
    }
    range = {levels.front(), levels.back()};
  } else if (kind == "interval") {
    range = {settings.number("low"), settings.number("high")};
    if (range.low >= range.high) throw InputError("The lower end must lie below the upper end.");
  } else {
    range = {kind == "positive" ? 0 : -INFINITY, INFINITY};
    if (constraints < (kind == "positive" ? 1 : 2)) {
      throw InputError(std::string("No law has the greatest entropy here: a wider one always has "
                                   "more. Fix the mean") +
                       (kind == "positive" ? "." : " and the variance."));
    }
  }
}

void Problem::findObstacle() {
  if (centre <= range.low || centre >= range.high) {
    obstacle = "the mean must lie strictly " + (centre <= range.low
                                                    ? "above " + formatNumber(range.low, 6)
                                                    : "below " + formatNumber(range.high, 6));
    return;
  }
  if (constraints < 2) return;
  if (range.low == 0 && std::isinf(range.high) && scale > centre) {
    throw InputError(
        "For a positive x with σ above its mean, no law has the greatest entropy: "
        "laws come ever closer to the exponential's, with an ever thinner and longer "
        "tail. Lower σ to the mean or below.");
  }
  // The widest law lies on the two ends, and the narrowest on the levels next to the mean.
  const double most = std::sqrt((centre - range.low) * (range.high - centre));
  const auto above = std::ranges::lower_bound(levels, centre);
  const double least = hasLevels() ? std::sqrt((*above - centre) * (centre - *(above - 1))) : 0;
  if (scale >= most * (1 - 1e-12)) {
    obstacle = "with this mean, σ must lie below " + formatNumber(most, 6);
  } else if (scale <= least * (1 + 1e-12)) {
    obstacle = "with this mean, σ must lie above " + formatNumber(least, 6);
  }
}

void Problem::findAnswer() {
  if (constraints == 0) {
    const double size = hasLevels() ? levels.size() : (range.high - range.low) / scale;
    answer = {"uniform", 0, 0, std::log(size)};
  } else if (hasLevels()) {
    if (constraints == 1) answer = boltzmannLaw(standardisedLevels(*this));
  } else if (std::isinf(range.low)) {
    answer = {"Gaussian", 0, -0.5, std::log(2 * std::numbers::pi) / 2};
    rivals = {{"Laplace", 1 + std::log(std::sqrt(2) * scale)},
              {"uniform", std::log(std::sqrt(12) * scale)}};
  } else if (std::isinf(range.high) && scale == centre) {
    answer = {"exponential", -1, 0, 1};
    if (constraints == 1) rivals = {{"uniform on 0 to 2μ", std::log(2 * centre)}};
  }
}

MultiplierSearch Problem::search() const {
  Vector start = Vector::Zero(constraints);
  if (hasLevels()) return {{standardisedLevels(*this), Numbers(levels.size(), 1)}, start};
  if (std::isfinite(range.high)) {
    return {intervalSupport(standardised(range.low), standardised(range.high)), start};
  }
  // Without an end there is no flat law to start from, so the start is merely too broad.
  start[0] = constraints == 1 ? -0.3 : 0.15;
  if (constraints == 2) start[1] = -0.07;
  return {intervalSupport(std::max(standardised(range.low), -kReach), kReach), start};
}

}  // namespace converge::max_entropy
