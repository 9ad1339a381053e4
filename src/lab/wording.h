#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace converge {

// As a student would write it: "−0.0123", "4.5×10⁻⁷", "∞", or "undefined" for NaN.
// Trailing zeros go, and whole digits stay: 12345.6 to three digits is "12346".
std::string formatNumber(double value, int significantDigits = 3);

// "−1.7744 ± 0.0012", with the digits that the error supports; the value alone without an error.
std::string formatEstimate(double value, double error);

// The value with the digits that the error supports.
std::string formatWithin(double value, double error);

// "10⁻⁷"
std::string formatPowerOfTen(int exponent);

// 0.9246 is "92.5 %".
std::string formatPercent(double fraction, int significantDigits = 3);

// "60,000"
std::string formatCount(std::size_t count);

// "1 row", "2,500 rows"
std::string formatCount(std::size_t count, std::string_view noun);

// "a, b and c", or "a, b and 7 more"
std::string formatList(const std::vector<std::string>& items, std::size_t most = 6);

// "₁₂", for names such as λ₁₂.
std::string subscript(int index);

std::string quoted(const std::string& text);

}  // namespace converge
