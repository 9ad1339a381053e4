#pragma once

#include <optional>

#include "labs/imaging/low-rank/subject.h"
#include "numerics/linear_algebra/dimension_staircase.h"
#include "numerics/linear_algebra/low_rank.h"

namespace converge::lowrank {

// All that stays fixed during a run. Its results are in the units of A.
class Analysis {
 public:
  explicit Analysis(Subject subject);

  // As Lab::prepare. The rest is for afterwards.
  double prepare();

  const Subject& subject() const { return subject_; }
  const TallSvd& svd() const { return svd_; }
  Index rank() const { return svd_.values().size(); }
  // Counted from 0, and 0 beyond the rank.
  double singularValue(Index j) const { return j < rank() ? subject_.unit * svd_.values()[j] : 0; }
  // Σ σⱼ² over all but the first k.
  double discarded(Index k) const { return k < rank() ? squared(discarded_[k]) : 0; }
  // Turns a sum of squares of the stored matrix into one of A.
  double squared(double sum) const { return sum * subject_.unit * subject_.unit; }

  // The rows of A, from 0, that each add a dimension.
  const std::vector<Index>& rises() const { return staircase_->rises(); }
  // Whether rounding leaves no doubt about them.
  bool hasClearStaircase() const {
    return !staircase_->hadCloseCall() && std::ssize(rises()) == rank();
  }

  bool isNoisy() const { return subject_.noiseDeviation > 0; }
  // The squared distance from the approximation of rank k to A without its noise.
  double cleanError(Index k) const { return squared(cleanErrors_[k]); }
  // The k at which that is least.
  Index bestRank() const;
  // The singular value below which a triple holds more noise than signal, and the number above.
  double threshold() const;
  Index ranksAboveThreshold() const;

 private:
  void measureCleanErrors();

  Subject subject_;
  TallSvd svd_;
  Vector discarded_;
  Vector cleanErrors_;
  // The clean errors are known from this k up.
  Index measuredFrom_ = 0;
  std::optional<DimensionStaircase> staircase_;
};

}  // namespace converge::lowrank
