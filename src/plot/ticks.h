#pragma once

#include <string>
#include <vector>

#include "lab/figure.h"

namespace converge {

struct Tick {
  double at = 0;  // in scale units: log₁₀ of the value on a logarithmic axis
  std::string label;
};

// Round values inside the range, which is in scale units: about `wanted` of them, or fewer.
std::vector<Tick> ticksFor(const Axis& axis, Interval range, double wanted);

// A value with as many digits as a pointer can tell apart on an axis of this range.
std::string describeValue(const Axis& axis, Interval range, double value);

}  // namespace converge
