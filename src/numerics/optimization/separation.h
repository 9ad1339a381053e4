#pragma once

#include <optional>

#include "numerics/classification/separability.h"

namespace converge::optimization {

// Decides whether some plane has each class on its own side, or on the plane itself. Logistic loss
// then has no minimum without a penalty.
class SeparationTest {
 public:
  // x is in the data's own units, since an outlier spoils standardised ones. y is 0 or 1.
  SeparationTest(Matrix x, const Vector& y);

  void step();
  bool isDone() const { return search_ && search_->isDone(); }
  bool isSeparable() const {
    return search_ && search_->verdict() == classification::Overlap::Separable;
  }

 private:
  Matrix x_;
  classification::Labels labels_;
  classification::Basis basis_;
  std::optional<classification::Separability> search_;
};

}  // namespace converge::optimization
