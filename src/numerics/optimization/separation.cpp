#include "numerics/optimization/separation.h"

#include <utility>

namespace converge::optimization {

SeparationTest::SeparationTest(Matrix x, const Vector& y)
    : x_(std::move(x)), labels_(y.begin(), y.end()), basis_(x_.cols()) {}

void SeparationTest::step() {
  if (search_) {
    search_->step();
  } else if (basis_.step(x_) == 1) {
    search_.emplace(x_, basis_, std::move(labels_), 2);
  }
}

}  // namespace converge::optimization
