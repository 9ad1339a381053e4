#include "labs/optimization/gradient-descent/racer.h"

#include <bit>
#include <utility>

namespace converge::descent {
namespace {

// The first 256 steps, and 128 in each doubling after them.
bool staysOnPath(std::int64_t step) {
  return step % std::bit_floor(static_cast<std::uint64_t>(step / 128) | 1U) == 0;
}

}  // namespace

Racer::Racer(std::size_t index, Descent descent) : index_(index), descent_(std::move(descent)) {
  record();
  anchor();
}

void Racer::step() {
  descent_.step();
  record();
}

void Racer::retune(const Tuning& tuning, const Stopping& stopping) {
  const bool changed = tuning != descent_.tuning();
  if (changed || stopping != descent_.stopping()) descent_.retune(tuning, stopping);
  if (changed) anchor();
}

void Racer::moveTo(const std::shared_ptr<const LinearFit>& next, const LinearFit& last) {
  const Iterate& at = descent_.iterate();
  descent_.moveTo(next, next->pointFrom(last, at.w), next->pointFrom(last, at.previous));
  for (auto& visit : path_) visit.w = next->pointFrom(last, visit.w);
  record();
  anchor();
}

void Racer::learn(SharedObjective objective) {
  const Iterate at = descent_.iterate();
  descent_.moveTo(std::move(objective), at.w, at.previous);
  record();
}

void Racer::record() {
  const Objective& f = descent_.objective();
  const Vector& w = descent_.iterate().w;
  const auto step = descent_.steps();
  Errors errors{descent_.loss(), NAN, NAN, descent_.slope()};
  if (f.hasMinimum()) {
    errors.gap = f.gap(w);
    errors.distanceSquared = (w - f.nearestMinimum(w)).squaredNorm();
  }
  errors_.add(step, errors);
  if (!path_.empty() && (path_.back().step == step || !staysOnPath(path_.back().step))) {
    path_.pop_back();
  }
  path_.push_back({step, w});
}

void Racer::anchor() {
  bounds_ = boundsFrom(descent_.objective(), descent_.iterate(), descent_.tuning());
  anchorStep_ = descent_.steps();
}

}  // namespace converge::descent
