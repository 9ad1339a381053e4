#pragma once

#include <functional>

#include "lab/marks.h"

namespace converge {

using Graphed = std::function<double(double)>;

// A function at evenly spaced places, or at places in even ratios where `log`.
Line graphOf(const Graphed& function, Interval over, int points = 161, bool log = false);

// The area between a function and zero; empty if the interval is.
Band areaUnder(const Graphed& function, Interval over);

}  // namespace converge
