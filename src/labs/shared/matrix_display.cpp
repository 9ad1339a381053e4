#include "labs/shared/matrix_display.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lab/typed_matrix.h"
#include "lab/wording.h"

namespace converge {
namespace {

constexpr Index kMostColumnsWithNumbers = 6;
constexpr Index kMostRowsWithNumbers = 12;
constexpr Index kMostEntriesWritten = 6;

Names namesOrNumbers(Names names, Index count) {
  for (Index i = std::ssize(names); i < count; ++i) names.push_back(std::to_string(i + 1));
  names.resize(count);
  return names;
}

}  // namespace

Figure NamedMatrix::figure(std::string description) const {
  const int width = static_cast<int>(values.cols());
  const int height = static_cast<int>(values.rows());
  const bool roomy = width <= kMostColumnsWithNumbers && height <= kMostRowsWithNumbers;
  double largest = 0;
  for (const double entry : values.reshaped()) largest = std::fmax(largest, std::abs(entry));
  // Shares, since a float cannot hold every entry. Under numbers the shades stay pale.
  const double fullShade = roomy ? 2.5 : 1;
  Image shades{.width = width,
               .height = height,
               .x = {-0.5, width - 0.5},
               .y = {height - 0.5, -0.5},  // a named axis runs downwards
               .range = {-fullShade, fullShade},
               .colormap = Colormap::Diverging};
  Text numbers;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const double entry = values(row, column);
      shades.values.push_back(std::isnormal(entry) ? static_cast<float>(entry / largest) : 0);
      if (!roomy) continue;
      numbers.x.push_back(column);
      numbers.y.push_back(row);
      numbers.texts.push_back(formatNumber(entry, width > 4 ? 3 : 4));
    }
  }
  return {.id = key,
          .title = title,
          .description = std::move(description),
          .x = {.label = "column", .categories = namesOrNumbers(columnNames, width)},
          .y = {.label = "row", .categories = namesOrNumbers(rowNames, height)},
          .layers = {{roomy ? "" : "share of the largest entry", std::move(shades)},
                     {"", std::move(numbers), {.ink = Ink::Text}}}};
}

ResultTable NamedMatrix::table(std::size_t maxRows) const {
  const auto rows = static_cast<Index>(std::min<std::size_t>(values.rows(), maxRows));
  ResultTable table{key, title, {{"row", "Row", namesOrNumbers(rowNames, rows)}}};
  for (Index j = 0; const auto& name : namesOrNumbers(columnNames, values.cols())) {
    table.columns.push_back(
        {"c" + std::to_string(j + 1), name, entriesOf(values.col(j).head(rows))});
    ++j;
  }
  if (rows < values.rows()) table.totalRows = values.rows();
  return table;
}

ResultTable eigenvalueTable(std::string key, std::string title,
                            const std::vector<std::complex<double>>& values) {
  Numbers real, imaginary, modulus;
  for (const auto& value : values) {
    real.push_back(value.real());
    imaginary.push_back(value.imag());
    modulus.push_back(std::abs(value));
  }
  return {std::move(key),
          std::move(title),
          {{"real", "Real part", real},
           {"imaginary", "Imaginary part", imaginary},
           {"modulus", "Modulus", modulus}}};
}

Numbers countTo(Index count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

Names subscripted(const std::string& letter, Index count) {
  Names names;
  for (int i = 1; i <= count; ++i) names.push_back(letter + subscript(i));
  return names;
}

std::string formatVector(const Vector& vector, int significantDigits) {
  std::string text = "(";
  for (Index i = 0; i < std::min(vector.size(), kMostEntriesWritten); ++i) {
    text += (i > 0 ? ", " : "") + formatNumber(vector[i], significantDigits);
  }
  return text + (vector.size() > kMostEntriesWritten ? ", …)" : ")");
}

std::string textOfMatrix(const Matrix& matrix) {
  TypedMatrix typed{static_cast<int>(matrix.rows()), static_cast<int>(matrix.cols())};
  for (const auto row : matrix.rowwise()) {
    for (const double entry : row) typed.values.push_back(entry);
  }
  return matrixText(typed);
}

}  // namespace converge
