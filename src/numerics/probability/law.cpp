#include "numerics/probability/law.h"

#include <algorithm>
#include <cmath>

namespace converge::probability {

double Law::below(double x) const { return atMost(isDiscrete() ? std::ceil(x) - 1 : x); }

double StockLaw::atLeast(double x) const { return above(isDiscrete() ? std::ceil(x) - 1 : x); }

double StockLaw::between(double a, double b) const {
  // The difference of the two small tails keeps its digits.
  return std::max(0.0, atMost(a) > 0.5 ? above(a) - atLeast(b) : below(b) - atMost(a));
}

}  // namespace converge::probability
