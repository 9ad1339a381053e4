#include "lab/typed_matrix.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

constexpr const char* kBlanks = " \t\r";

// Each piece is trimmed.
Names split(std::string_view text, std::string_view separators) {
  Names pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find_first_of(separators, start), text.size());
    std::string piece(text.substr(start, end - start));
    piece.erase(piece.find_last_not_of(kBlanks) + 1);
    pieces.push_back(piece.erase(0, piece.find_first_not_of(kBlanks)));
    start = end + 1;
  }
  return pieces;
}

double decimalOf(std::string text) {
  constexpr std::string_view kMinus = "−";
  for (auto at = text.find(kMinus); at != std::string::npos; at = text.find(kMinus)) {
    text.replace(at, kMinus.size(), "-");
  }
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos) return NAN;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? value : NAN;
}

double entryOf(const std::string& text) {
  const auto terms = split(text, "/");
  if (terms.size() > 2) return NAN;
  return decimalOf(terms[0]) / (terms.size() == 2 ? decimalOf(terms[1]) : 1);
}

std::string shortestText(double value) {
  std::array<char, 32> text{};
  for (int digits = 15; digits <= 17; ++digits) {
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    if (std::strtod(text.data(), nullptr) == value) break;
  }
  return text.data();
}

}  // namespace

TypedMatrix typedMatrix(std::string_view text) {
  const bool hasCommas = text.find(',') != std::string_view::npos;
  TypedMatrix matrix;
  for (const auto& line : split(text, ";\n")) {
    if (line.empty()) continue;
    auto entries = split(line, hasCommas ? "," : kBlanks);
    if (!hasCommas) std::erase(entries, "");
    const auto row = std::to_string(++matrix.rows);
    if (matrix.rows == 1) matrix.columns = static_cast<int>(entries.size());
    if (std::ssize(entries) != matrix.columns) {
      throw InputError("Row " + row + " of the matrix has " +
                       formatCount(entries.size(), "number") + ", but row 1 has " +
                       std::to_string(matrix.columns) + ".");
    }
    for (const auto& entry : entries) {
      matrix.values.push_back(entryOf(entry));
      if (std::isfinite(matrix.values.back())) continue;
      throw InputError("In row " + row + " of the matrix, " + quoted(entry) +
                       " is not a number such as 0.25 or 1/4.");
    }
  }
  return matrix;
}

std::string matrixText(const TypedMatrix& matrix) {
  std::string text;
  for (int index = 0; index < std::ssize(matrix.values); ++index) {
    if (index > 0) text += index % matrix.columns == 0 ? ';' : ',';
    text += shortestText(matrix.values[index]);
  }
  return text;
}

}  // namespace converge
