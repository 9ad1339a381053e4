#pragma once

#include "labs/linear-algebra/pca/analysis.h"
#include "numerics/random/generator.h"

namespace converge::pca {

// A picture of large data while its covariance is still being worked out: the first two components
// of a random sample of rows, which grows with every look.
class FirstLook {
 public:
  static bool isWorthTaking(const Analysis& analysis);

  FirstLook(const Analysis& analysis, std::uint32_t seed);

  // Takes in more rows, and turns the axes further. Gives no figure if the sample hardly varies.
  std::vector<Figure> refine(const Analysis& analysis);

 private:
  Rows growSample(Index count);
  Matrix turnAxes(const Matrix& sample);

  Random random_;
  // The first `sampled_` of them are the sample.
  Rows rows_;
  Index sampled_ = 0;
  // Over all the columns, constant ones too.
  Matrix axes_;
};

}  // namespace converge::pca
