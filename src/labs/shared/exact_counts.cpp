#include "labs/shared/exact_counts.h"

#include <cmath>
#include <utility>

#include "lab/wording.h"

namespace converge {
namespace {

constexpr std::size_t kMostDigitsInProse = 24;
// From here on, the page writes a metric with a power of ten.
constexpr double kRoundedOnPage = 1e9;

}  // namespace

std::string formatExact(const BigInteger& value) {
  auto digits = value.text();
  const std::string sign = digits.starts_with('-') ? "−" : "";
  std::erase(digits, '-');
  if (digits.size() > kMostDigitsInProse) {
    return "about " + sign + formatFromLog10(value.log10()) + " (" +
           formatCount(digits.size(), "digit") + ")";
  }
  for (auto end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return sign + digits;
}

std::string formatFromLog10(double log10, int significantDigits) {
  if (std::abs(log10) < 300) return formatNumber(std::pow(10, log10), significantDigits);
  const int exponent = static_cast<int>(std::floor(log10));
  const auto leading = formatNumber(std::pow(10, log10 - exponent), significantDigits);
  if (leading == "10") return formatPowerOfTen(exponent + 1);
  return leading + "×" + formatPowerOfTen(exponent);
}

void addCounts(Report& report, const ExactCounts& counts) {
  Names tooLong;
  for (const auto& [key, label, value, help] : counts) {
    const double number = value.fitsDouble() ? value.rounded() : NAN;
    const bool shown = std::abs(number) < kRoundedOnPage;
    report.metrics.push_back({key, label, number, help, {}, false, !shown});
    if (!shown) tooLong.push_back(quoted(label));
  }
  if (tooLong.empty()) return;
  report.notices.push_back(
      {"long-counts", "The table of exact values has every digit of " + formatList(tooLong) +
                          ". Past 2⁵³ a count is given only there, as text, so that it is not "
                          "rounded."});
}

ResultTable countsTable(const ExactCounts& counts) {
  Names keys, labels, values;
  for (const auto& count : counts) {
    keys.push_back(count.key);
    labels.push_back(count.label);
    values.push_back(count.value.text());
  }
  return {"counts",
          "Exact values",
          {{"quantity", "Quantity", std::move(labels)},
           {"value", "Value", std::move(values)},
           {"key", "Key", std::move(keys)}}};
}

}  // namespace converge
