#include "lab/wording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace converge {
namespace {

using Digits = std::array<const char*, 10>;

std::string spell(int magnitude, const Digits& digits) {
  std::string text;
  for (const char digit : std::to_string(magnitude)) text += digits[digit - '0'];
  return text;
}

std::string withoutTrailingZeros(std::string decimal) {
  if (decimal.find('.') == std::string::npos) return decimal;
  decimal.erase(decimal.find_last_not_of('0') + 1);
  if (decimal.back() == '.') decimal.pop_back();
  return decimal;
}

}  // namespace

std::string formatNumber(double value, int significantDigits) {
  if (std::isnan(value)) return "undefined";
  if (value < 0) return "−" + formatNumber(-value, significantDigits);
  if (std::isinf(value)) return "∞";
  if (value == 0) return "0";

  std::array<char, 48> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*e", significantDigits - 1, value);
  const std::string scientific = buffer.data();
  const auto split = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(split + 1));
  if (exponent < -4 || exponent >= std::max(6, significantDigits)) {
    const auto mantissa = withoutTrailingZeros(scientific.substr(0, split));
    return (mantissa == "1" ? "" : mantissa + "×") + formatPowerOfTen(exponent);
  }
  const int decimals = std::max(0, significantDigits - 1 - exponent);
  std::snprintf(buffer.data(), buffer.size(), "%.*f", decimals, value);
  return withoutTrailingZeros(buffer.data());
}

std::string formatWithin(double value, double error) {
  if (!(error > 0) || !std::isfinite(value)) return formatNumber(value, 4);
  const double lastPlace = std::floor(std::log10(error)) - 1;
  const double digits = std::floor(std::log10(std::abs(value))) - lastPlace + 1;
  auto text = digits < 1 ? "0" : formatNumber(value, static_cast<int>(std::min(digits, 16.0)));
  if (lastPlace >= 0 || lastPlace < -9 || text.find("×") != std::string::npos ||
      text.find("⁻") != std::string::npos)
    return text;
  // Trailing zeros count here: −0.890 ± 0.015.
  if (text.find('.') == std::string::npos) text += '.';
  text.resize(std::max(text.size(), text.find('.') + 1 + static_cast<std::size_t>(-lastPlace)),
              '0');
  return text;
}

std::string formatEstimate(double value, double error) {
  return formatWithin(value, error) + (error > 0 ? " ± " + formatWithin(error, error) : "");
}

std::string formatPowerOfTen(int exponent) {
  return (exponent < 0 ? "10⁻" : "10") +
         spell(std::abs(exponent), {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
}

std::string formatPercent(double fraction, int significantDigits) {
  const auto number = formatNumber(100 * fraction, significantDigits);
  return std::isnan(fraction) ? number : number + "\u00a0%";
}

std::string formatCount(std::size_t count) {
  auto text = std::to_string(count);
  for (auto end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string formatCount(std::size_t count, std::string_view noun) {
  return formatCount(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string formatList(const std::vector<std::string>& items, std::size_t most) {
  const auto shown = std::min(items.size(), most);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += " and " + formatCount(items.size() - shown) + " more";
  return text;
}

std::string subscript(int index) {
  return spell(index, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
}

std::string quoted(const std::string& text) { return "“" + text + "”"; }

}  // namespace converge
