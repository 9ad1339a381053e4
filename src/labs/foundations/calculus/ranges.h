#pragma once

#include <optional>
#include <string_view>

#include "lab/marks.h"
#include "lab/settings.h"

namespace converge::calculus_lab {

// Throws an InputError, which names the key, unless the two ends make an interval that can be
// drawn.
Interval checkedInterval(std::string_view key, double low, double high);

// A list parameter that holds one number, or none.
std::optional<double> oneNumber(const Settings& settings, std::string_view key);

// Holds the finite values with a margin, but for the few that shoot off beside a pole.
Interval rangeFor(Numbers values, double margin = 0.12);

// Where a drag within the interval lands: on a number that is short enough to read.
double landing(double x, Interval within);

}  // namespace converge::calculus_lab
