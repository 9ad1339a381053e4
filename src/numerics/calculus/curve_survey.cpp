#include "numerics/calculus/curve_survey.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include "numerics/calculus/precise.h"

namespace converge::calculus {
namespace {

constexpr std::size_t kMostSamples = 8000;

int signOf(double x) { return (x > 0) - (x < 0); }

bool differ(const Sample& a, const Sample& b) {
  for (std::size_t order = 1; order < a.d.size(); ++order) {
    if (signOf(a.d[order]) != signOf(b.d[order])) return true;
  }
  return a.branch != b.branch;
}

bool areAlike(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-9 * std::min(std::abs(a), std::abs(b));
}

}  // namespace

// Aitken's extrapolation, which is exact for a constant plus a power of the distance.
double limitOf(double far, double middle, double near, double mostRatio) {
  const double step = near - middle;
  if (std::isinf(near) || std::abs(step) <= 1e-15 * std::abs(near)) return near;
  const double ratio = step / (middle - far);
  if (ratio > 0.9 && std::abs(step) > 1e-13 * std::abs(near)) return std::copysign(INFINITY, step);
  if (std::abs(ratio) > mostRatio) return std::abs(step) <= 1e-13 * std::abs(near) ? near : NAN;
  const double limit = near + step * ratio / (1 - ratio);
  return std::abs(limit) <= 2e-3 * std::abs(step) ? 0 : limit;
}

bool Landmark::agrees(std::size_t order) const {
  return areAlike(left.limit[order], right.limit[order]);
}

bool Landmark::isContinuous() const {
  return agrees(0) && std::isfinite(left.limit[0]) &&
         (std::isnan(value) || areAlike(value, left.limit[0]));
}

CurveSurvey::CurveSurvey(Curve curve, double low, double high)
    : curve_(std::move(curve)), low_(low), high_(high), places_{low} {}

double CurveSurvey::resolution(double x) const {
  return std::numeric_limits<double>::epsilon() * std::max(std::abs(x), 1e-6 * (high_ - low_));
}

double CurveSurvey::advance() {
  if (gaveUp_) return 1;
  if (cells_ < kCells || !pending_.empty()) {
    for (int i = 0; i < 16 && (cells_ < kCells || !pending_.empty()); ++i) takeSample();
    gaveUp_ = samples_.size() > kMostSamples;
    return 0.9 * cells_ / kCells;
  }
  if (places_.back() != high_) places_.push_back(high_);
  if (landmarks_.size() < places_.size()) {
    landmarks_.push_back(landmarkAt(places_[landmarks_.size()]));
  }
  return landmarks_.size() < places_.size() ? 0.95 : 1;
}

void CurveSurvey::takeSample() {
  if (samples_.empty()) return samples_.push_back(curve_(low_, 1));
  if (pending_.empty()) {
    // An uneven grid cannot keep step with a wave, and so mistake it for a slower one.
    ++cells_;
    const double shift = std::fmod(cells_ * cells_ * std::numbers::phi, 1) - 0.5;
    const double x = std::lerp(low_, high_, (cells_ + 0.8 * shift) / kCells);
    pending_.push_back(cells_ == kCells ? curve_(high_, -1) : curve_(x, 1));
  }
  const double from = samples_.back().x;
  const double to = pending_.back().x;
  if (differ(samples_.back(), pending_.back())) {
    if (to - from > resolution(to)) return pending_.push_back(curve_(std::midpoint(from, to), 1));
    noteChange(from, to);
  }
  samples_.push_back(pending_.back());
  pending_.pop_back();
}

void CurveSurvey::noteChange(double from, double to) {
  const double slack = resolution(to);
  const double x = shortestDecimal(std::midpoint(from, to), slack);
  if (x - places_.back() > 4 * slack && high_ - x > 4 * slack) places_.push_back(x);
}

Landmark CurveSurvey::landmarkAt(double x) const {
  const auto approach = [&](int side) {
    const auto at = [&](double steps) { return curve_(x + side * steps * resolution(x), side).d; };
    const auto far = at(0x1p20);
    const auto middle = at(0x1p12);
    const auto near = at(0x1p4);
    Landmark::Side found;
    for (std::size_t k = 0; k < found.limit.size(); ++k) {
      found.limit[k] = limitOf(far[k], middle[k], near[k], 0.7);
      found.sign[k] = signOf(near[k]);
    }
    return found;
  };
  Landmark landmark{x, curve_(x, 0).d[0], approach(-1), approach(1)};
  // (x² − 2)² is zero at its minimum, though not at the nearest double.
  const double beside = std::abs(curve_(x + 16 * resolution(x), 0).d[0]);
  const bool vanishes = landmark.left.limit[0] == 0 && landmark.right.limit[0] == 0;
  if (vanishes && std::abs(landmark.value) <= 10 * beside) landmark.value = 0;
  return landmark;
}

std::vector<Sample> CurveSurvey::levelStretches() const {
  // A slope that only fades from sight is not zero, but one that is nowhere seen on its branch is.
  std::vector<std::uint32_t> sloping;
  for (const auto& sample : samples_) {
    if (sample.d[1] != 0 && std::ranges::count(sloping, sample.branch) == 0)
      sloping.push_back(sample.branch);
  }
  const auto isLevel = [&](const Sample& sample) {
    return sample.flat || std::ranges::count(sloping, sample.branch) == 0;
  };
  std::vector<Sample> level;
  for (std::size_t i = 0; i + 1 < samples_.size(); ++i) {
    if (isLevel(samples_[i]) && isLevel(samples_[i + 1])) level.push_back(samples_[i]);
  }
  return level;
}

}  // namespace converge::calculus
