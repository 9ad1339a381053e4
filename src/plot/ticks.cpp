#include "plot/ticks.h"

#include <algorithm>
#include <cmath>

#include "lab/wording.h"

namespace converge {
namespace {

double roundStep(double span, double wanted) {
  const double least = span / std::max(wanted, 2.0);
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= 0.85 * least) return factor * decade;
  }
  return 10 * decade;
}

// The significant digits that it takes to show differences of `resolution` in the value.
int digitsFor(double value, double resolution) {
  if (value == 0 || !std::isfinite(value)) return 1;
  const double places = std::floor(std::log10(std::abs(value)) + 1e-9) -
                        std::floor(std::log10(resolution) + 1e-9) + 1;
  return static_cast<int>(std::clamp(places, 1.0, 16.0));
}

template <class Label>
std::vector<Tick> multiples(Interval range, double step, Label label) {
  constexpr int kMostTicks = 200;
  std::vector<Tick> ticks;
  const double first = std::ceil(range.low / step - 1e-9);
  const double last = std::floor(range.high / step + 1e-9);
  for (int i = 0; i <= last - first && i < kMostTicks; ++i) {
    ticks.push_back({(first + i) * step, label((first + i) * step)});
  }
  return ticks;
}

int decadeOf(double value) {
  return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
}

bool hasPower(const Tick& tick) {
  return tick.at != 0 && tick.label.ends_with(formatPowerOfTen(decadeOf(tick.at)));
}

std::string withPower(double value, int digits) {
  const int decade = decadeOf(value);
  const auto mantissa = formatNumber(std::abs(value) / std::pow(10.0, decade), digits);
  return (value < 0 ? "−" : "") + (mantissa == "1" ? "" : mantissa + "×") +
         formatPowerOfTen(decade);
}

std::vector<Tick> linearTicks(Interval range, double wanted, bool integer) {
  const double step = std::max(roundStep(range.high - range.low, wanted), integer ? 1.0 : 0.0);
  auto ticks =
      multiples(range, step, [&](double at) { return formatNumber(at, digitsFor(at, step)); });
  // One notation for the whole axis: 5×10⁵ beside 10⁶.
  if (std::ranges::none_of(ticks, hasPower)) return ticks;
  for (auto& tick : ticks) {
    if (tick.at != 0 && !hasPower(tick)) tick.label = withPower(tick.at, digitsFor(tick.at, step));
  }
  return ticks;
}

std::vector<Tick> logTicks(Interval range, double wanted) {
  const double decades = range.high - range.low;
  if (decades < 0.8) {
    auto ticks =
        linearTicks({std::pow(10.0, range.low), std::pow(10.0, range.high)}, wanted, false);
    for (auto& tick : ticks) tick.at = std::log10(tick.at);
    return ticks;
  }
  if (decades < 2 && 3 * decades <= wanted + 2) {
    std::vector<Tick> ticks;
    for (int decade = std::floor(range.low); decade <= range.high; ++decade) {
      for (const double factor : {1, 2, 5}) {
        const double at = decade + std::log10(factor);
        if (at < range.low - 1e-9 || at > range.high + 1e-9) continue;
        ticks.push_back({at, formatNumber(std::pow(10.0, at))});
      }
    }
    return ticks;
  }
  const bool plain = range.low > -3.5 && range.high < 4.5;
  return multiples(range, std::max(1.0, roundStep(decades, wanted)), [&](double at) {
    return plain || at == 0 ? formatNumber(std::pow(10.0, at))
                            : formatPowerOfTen(static_cast<int>(std::lround(at)));
  });
}

std::string categoryAt(const Axis& axis, double place) {
  const double index = std::round(place);
  const bool named = index >= 0 && index < static_cast<double>(axis.categories.size());
  return named ? axis.categories[static_cast<std::size_t>(index)] : "";
}

}  // namespace

std::vector<Tick> ticksFor(const Axis& axis, Interval range, double wanted) {
  const double span = range.high - range.low;
  if (!(span > 0) || !std::isfinite(span)) return {};
  if (!axis.categories.empty()) {
    return multiples(range, std::max(1.0, std::ceil(span / wanted - 0.1)),
                     [&](double at) { return categoryAt(axis, at); });
  }
  return axis.log ? logTicks(range, wanted) : linearTicks(range, wanted, axis.integer);
}

std::string describeValue(const Axis& axis, Interval range, double value) {
  if (!axis.categories.empty()) return categoryAt(axis, value);
  if (axis.log) return formatNumber(value, 4);
  return formatNumber(value, std::max(4, digitsFor(value, (range.high - range.low) / 500)));
}

}  // namespace converge
