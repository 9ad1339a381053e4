#pragma once

#include <vector>

#include "numerics/calculus/curve_survey.h"
#include "numerics/calculus/minimising_sequence.h"

namespace converge::calculus {

// The greatest lower bound of f over a set.
struct Infimum {
  // −∞ if f has no lower bound, and NaN if the search cannot tell.
  double value = NAN;
  // Where f takes that value. Of a stretch on which it does, only the ends are listed.
  std::vector<double> minimisers;
  bool alongStretch = false;
  // f swings on without end, so there may be more of them further out.
  bool mayRecur = false;
  // Without a minimiser, where f comes ever closer to it. May be infinite.
  double approachedAt = NAN;

  bool isAttained() const { return alongStretch || !minimisers.empty(); }
};

// Samples f ever further from the window, on the sides where the set goes on.
class Outskirts {
 public:
  Outskirts(const Curve& curve, const Domain& domain);

  // The window, widened to hold a valley out there that is lower than anything in it.
  CurveSurvey surveyFor(const Curve& curve) const;
  // With that survey, once it is finished.
  Infimum infimum(const CurveSurvey& survey) const;

 private:
  struct Tail {
    // Outwards.
    std::vector<Sample> samples;
    double limit = NAN;
    int side = 1;
  };

  Domain domain_;
  std::vector<Tail> tails_;
};

}  // namespace converge::calculus
