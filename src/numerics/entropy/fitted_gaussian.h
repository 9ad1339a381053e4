#pragma once

#include "numerics/linear_algebra/covariance.h"
#include "numerics/random/generator.h"

namespace converge::max_entropy {

// The law of greatest entropy with a table's means and covariances, or with its means and
// variances alone. It is held in standardised columns, so that their units do not matter.
class FittedGaussian {
 public:
  // The data is measured and standardised, and some column varies.
  FittedGaussian(CentredData data, bool correlated);

  // A few milliseconds of the work. Nothing below may be used until it returns 1.
  double prepare();

  const CentredData& data() const { return covariance_.data(); }
  // The number of directions in which it spreads.
  Index rank() const { return correlated_ ? covariance_.spectrum().rank() : data().cols(); }
  // ½ ln det(2πeΣ) over the varying columns, in their own units; NaN if Σ is singular.
  double entropy() const;
  // Σ √λⱼ zⱼ vⱼ over the covariance's eigenpairs, with standard normal zⱼ.
  Vector draw(Random& random) const;

 private:
  Covariance covariance_;
  bool correlated_;
  // The eigenvectors in the reduced coordinates, and the first `turned_` of them over the columns.
  Matrix reduced_, axes_;
  Index turned_ = 0;
};

}  // namespace converge::max_entropy
