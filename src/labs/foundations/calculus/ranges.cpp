#include "labs/foundations/calculus/ranges.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "lab/input_error.h"
#include "labs/foundations/calculus/topics.h"
#include "numerics/calculus/precise.h"

namespace converge::calculus_lab {

Interval checkedInterval(std::string_view key, double low, double high) {
  const std::string name(key);
  if (!(low < high)) throw InputError("In " + name + ", the lower end must come first.");
  if (high - low < 1e-100) throw InputError(name + " must be at least 10⁻¹⁰⁰ wide.");
  if (high - low < 1e-6 * std::max(std::abs(low), std::abs(high))) {
    throw InputError(name +
                     " must be at least a millionth as wide as it is far from 0. Measure the "
                     "variable from a nearer place.");
  }
  return {low, high};
}

std::optional<double> oneNumber(const Settings& settings, std::string_view key) {
  const auto& numbers = settings.numbers(key);
  if (numbers.size() > 1) {
    throw InputError(std::string(key) + " takes one number, with a point for decimals.");
  }
  return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

Interval rangeFor(Numbers values, double margin) {
  std::erase_if(values, [](double value) { return !(std::abs(value) < 1e300); });
  if (values.empty()) return {-1, 1};
  std::ranges::sort(values);
  const auto tail = values.size() / 20;
  const Interval most{values[tail], values[values.size() - 1 - tail]};
  const double span = most.high - most.low;
  // A peak or a well is shown whole if several values come near its tip.
  const auto end = [&](double last, double near, double bulk) {
    const bool shootsOff =
        std::abs(last - bulk) > 4 * span && std::abs(near - bulk) < 0.5 * std::abs(last - bulk);
    return shootsOff && span > 1e-6 * std::abs(last - bulk) ? bulk : last;
  };
  const double low = end(values.front(), values[tail / 8], most.low);
  const double high = end(values.back(), values[values.size() - 1 - tail / 8], most.high);
  const double size = std::max(std::abs(low), std::abs(high));
  const double room = high - low > 1e-13 * size ? margin * (high - low) : size > 0 ? size / 2 : 1;
  return {low - room, high + room};
}

double landing(double x, Interval within) {
  const double near = calculus::shortestDecimal(x, (within.high - within.low) / 600);
  return std::clamp(std::clamp(near, within.low, within.high), -kFurthest, kFurthest);
}

}  // namespace converge::calculus_lab
