#include "numerics/calculus/infimum.h"

#include <algorithm>

namespace converge::calculus {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Candidate {
  enum class Kind { Point, Stretch, Limit };
  double x, value;
  Kind kind;
};

double heightOf(const Sample& sample) { return std::isnan(sample.d[0]) ? kInfinity : sample.d[0]; }

// A limit that could not be found counts as NaN if f falls towards it.
void addLandmark(std::vector<Candidate>& candidates, const Landmark& at, bool isMember,
                 bool fromLeft, bool fromRight) {
  bool lowest = isMember && std::isfinite(at.value);
  const auto approach = [&](const Landmark::Side& side, int outwards) {
    const double limit = side.limit[0];
    const bool joins = isMember && std::abs(limit - at.value) <= 1e-9 * std::abs(at.value);
    const bool fallsAway = side.sign[1] * outwards < 0;
    if (joins && fallsAway) lowest = false;
    if (joins || fallsAway || (std::isnan(limit) && (side.sign[1] == 0 || lowest))) return;
    candidates.push_back({at.x, limit, Candidate::Kind::Limit});
  };
  if (fromLeft) approach(at.left, -1);
  if (fromRight) approach(at.right, 1);
  if (lowest) candidates.push_back({at.x, at.value, Candidate::Kind::Point});
}

Infimum lowestOf(const std::vector<Candidate>& candidates) {
  const auto isUnknown = [](const Candidate& one) { return std::isnan(one.value); };
  Infimum found{kInfinity};
  for (const auto& one : candidates) found.value = std::fmin(found.value, one.value);
  if (found.value == kInfinity) return {};
  if (found.value > -kInfinity && std::ranges::any_of(candidates, isUnknown)) return {};
  double attained = NAN;
  for (const auto& [x, value, kind] : candidates) {
    if (value != found.value && !(value - found.value <= 4e-15 * std::abs(value))) continue;
    if (kind == Candidate::Kind::Limit) {
      found.approachedAt = x;
      continue;
    }
    attained = std::fmin(attained, value);
    found.alongStretch |= kind == Candidate::Kind::Stretch;
    if (kind == Candidate::Kind::Point) found.minimisers.push_back(x);
  }
  if (found.isAttained()) found = {attained, found.minimisers, found.alongStretch};
  return found;
}

}  // namespace

Outskirts::Outskirts(const Curve& curve, const Domain& domain) : domain_(domain) {
  const double width = domain.high - domain.low;
  for (const int side : {-1, 1}) {
    if (!domain.goesOn(side)) continue;
    const auto beyond = [&](double widths) {
      return curve((side < 0 ? domain.low : domain.high) + side * widths * width, side);
    };
    Tail tail{.side = side};
    for (int k = 0; k <= 100; ++k)
      tail.samples.push_back(beyond(std::expm1(0.002 * k * k + 0.02 * k)));
    tail.limit = limitOf(beyond(1e25).d[0], beyond(1e50).d[0], beyond(1e75).d[0], 1e-3);
    tails_.push_back(std::move(tail));
  }
}

CurveSurvey Outskirts::surveyFor(const Curve& curve) const {
  constexpr int kSamples = 64;
  double lowest = kInfinity;
  double highest = -kInfinity;
  for (int i = 0; i <= kSamples; ++i) {
    const double value = curve(std::lerp(domain_.low, domain_.high, 1.0 * i / kSamples), 0).d[0];
    lowest = std::fmin(lowest, value);
    highest = std::fmax(highest, value);
  }
  double low = domain_.low;
  double high = domain_.high;
  for (const auto& [samples, limit, side] : tails_) {
    const auto valley = std::ranges::min_element(samples, {}, heightOf);
    const auto wall = std::find_if(valley, samples.end(), [&](const Sample& sample) {
      return heightOf(sample) > heightOf(*valley);
    });
    // A wave that goes on as it was in the window is no lower, though a sample of it may be.
    const bool leavesFalling = samples[0].d[1] * side < 0 && heightOf(samples[0]) <= lowest;
    const bool isLower = !(heightOf(*valley) >= lowest - 0.02 * (highest - lowest));
    if (wall == samples.end() || !(isLower || leavesFalling)) continue;
    (side < 0 ? low : high) = wall->x;
  }
  return {curve, low, high};
}

Infimum Outskirts::infimum(const CurveSurvey& survey) const {
  if (survey.gaveUp()) return {};
  std::vector<Candidate> candidates;
  for (const auto& at : survey.landmarks()) {
    const bool fromLeft = at.x > survey.low() || domain_.goesOn(-1);
    const bool fromRight = at.x < survey.high() || domain_.goesOn(1);
    const bool isMember = (fromLeft && fromRight) || domain_.kind == Domain::Kind::Closed;
    addLandmark(candidates, at, isMember, fromLeft, fromRight);
  }
  for (const auto& level : survey.levelStretches()) {
    candidates.push_back({level.x, level.d[0], Candidate::Kind::Stretch});
  }
  double lowestSeen = kInfinity;
  bool swings = false;
  for (const auto& [samples, limit, side] : tails_) {
    const double lowest = heightOf(std::ranges::min(samples, {}, heightOf));
    lowestSeen = std::min(lowestSeen, lowest);
    const auto& last = samples.back();
    if (last.flat) candidates.push_back({last.x, last.d[0], Candidate::Kind::Stretch});
    const auto isLevelOrFalls = [&](const Sample& sample) { return sample.d[1] * side <= 0; };
    // Three values far out say nothing of a wave, unless they have all but met.
    const bool steady = std::all_of(samples.end() - 20, samples.end(), isLevelOrFalls);
    const auto falls = [&](const Sample& sample) { return sample.d[1] * side < 0; };
    swings |=
        !steady && !std::isfinite(limit) && std::any_of(samples.end() - 20, samples.end(), falls);
    if (lowest == -kInfinity) {
      candidates.push_back({side * kInfinity, lowest, Candidate::Kind::Limit});
    } else if (steady || std::isfinite(limit)) {
      candidates.push_back({side * kInfinity, limit, Candidate::Kind::Limit});
    }
  }
  Infimum found = lowestOf(candidates);
  found.mayRecur = swings;
  return lowestSeen < found.value - 1e-12 * std::abs(found.value) ? Infimum{} : found;
}

}  // namespace converge::calculus
