#include "data/table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace converge {
namespace {

using Doubles = std::vector<double>;
using Bytes = std::vector<std::uint8_t>;

// Different numbers must give different names.
std::string exactText(double value) {
  std::array<char, 32> text{};
  for (const int digits : {15, 16, 17}) {
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    if (std::strtod(text.data(), nullptr) == value) break;
  }
  return text.data();
}

}  // namespace

std::size_t Column::size() const {
  if (const auto* doubles = std::get_if<Doubles>(&cells)) return doubles->size();
  if (const auto* bytes = std::get_if<Bytes>(&cells)) return bytes->size();
  return std::get<TextCells>(cells).codes.size();
}

bool Column::isMissing(std::size_t row) const {
  if (const auto* texts = std::get_if<TextCells>(&cells)) return texts->codes[row] < 0;
  return std::isnan(number(row));
}

double Column::number(std::size_t row) const {
  if (const auto* doubles = std::get_if<Doubles>(&cells)) return (*doubles)[row];
  if (const auto* bytes = std::get_if<Bytes>(&cells)) return (*bytes)[row];
  return NAN;
}

std::string Column::text(std::size_t row) const {
  if (isMissing(row)) return "";
  if (const auto* texts = std::get_if<TextCells>(&cells)) return texts->levels[texts->codes[row]];
  return exactText(number(row));
}

void Column::gather(std::span<const std::uint32_t> rows, double* out) const {
  const auto copyFrom = [&](const auto& source) {
    for (const auto row : rows) *out++ = source[row];
  };
  if (const auto* doubles = std::get_if<Doubles>(&cells)) {
    copyFrom(*doubles);
  } else if (const auto* bytes = std::get_if<Bytes>(&cells)) {
    copyFrom(*bytes);
  } else {
    std::fill_n(out, rows.size(), NAN);
  }
}

std::vector<double> Column::gather(std::span<const std::uint32_t> rows) const {
  std::vector<double> values(rows.size());
  gather(rows, values.data());
  return values;
}

std::string Column::title() const {
  const bool named =
      unit.empty() || name.ends_with("(" + unit + ")") || name.ends_with("[" + unit + "]");
  return named ? name : name + " (" + unit + ")";
}

const Column* Table::find(std::string_view columnName) const {
  const auto found = std::ranges::find(columns, columnName, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace converge
