#include "labs/imaging/low-rank/analysis.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::lowrank {
namespace {

constexpr double kDecomposingShare = 0.9;
constexpr Index kEntriesPerSlice = 2'000'000;

}  // namespace

Analysis::Analysis(Subject subject) : subject_(std::move(subject)), svd_(subject_.tall) {}

double Analysis::prepare() {
  if (!staircase_) {
    if (const double share = svd_.advance(); share < 1) return kDecomposingShare * share;
    discarded_ = discardedSquares(svd_.values());
    cleanErrors_ = Vector::Constant(rank() + 1, subject_.noise.squaredNorm());
    measuredFrom_ = isNoisy() ? rank() : 0;
    staircase_.emplace(subject_.tall, subject_.transposed, rank());
  }
  if (measuredFrom_ > 0) {
    measureCleanErrors();
    return kDecomposingShare;
  }
  return std::lerp(kDecomposingShare, 1, staircase_->advance());
}

// With every triple the error is the noise N. Dropping σuvᵀ adds σ² − 2σuᵀNv to its square.
void Analysis::measureCleanErrors() {
  for (Index i = 0; i <= kEntriesPerSlice / subject_.noise.size() && measuredFrom_ > 0; ++i) {
    const Index j = --measuredFrom_;
    const Vector v = svd_.vectors().col(j);
    const Vector scaledU = *subject_.tall * v;
    const Vector noiseAlong = subject_.noise * v;
    cleanErrors_[j] = cleanErrors_[j + 1] + scaledU.dot(scaledU) - 2 * scaledU.dot(noiseAlong);
  }
}

Index Analysis::bestRank() const {
  return std::min_element(cleanErrors_.begin(), cleanErrors_.end()) - cleanErrors_.begin();
}

double Analysis::threshold() const {
  return denoisingThreshold(subject_.rows(), subject_.cols(),
                            subject_.unit * subject_.noiseDeviation);
}

Index Analysis::ranksAboveThreshold() const {
  Index count = 0;
  while (singularValue(count) > threshold()) ++count;
  return count;
}

}  // namespace converge::lowrank
