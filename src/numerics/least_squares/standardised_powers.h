#pragma once

#include "numerics/linear_algebra/matrix.h"

namespace converge::least_squares {

// Features for a penalised fit: each x is standardised and raised to the powers 1 … degree, and
// each power is standardised again. All means and deviations come from the rows given here.
class StandardisedPowers {
 public:
  StandardisedPowers(const Matrix& training, int degree);

  Index size() const { return outer_.means.size(); }
  // Each x, then each x², and so on. One that did not vary in training is 0 throughout.
  Matrix of(const Matrix& x) const;
  // For each feature, how far the rounding of x could have moved its values.
  const Vector& rounding() const { return rounding_; }

 private:
  struct Scaling {
    Vector means;
    Vector factors;

    // A column counts as constant if its deviation is no more than this share of its mean.
    void learn(Index column, const Vector& values, double flat);
    Matrix apply(Matrix columns) const;
  };

  Scaling inner_, outer_;
  Vector rounding_;
};

}  // namespace converge::least_squares
