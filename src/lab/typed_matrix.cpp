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

[[noreturn]] void refuseBrackets() {
  throw InputError(
      "The brackets of the matrix cannot be read. Write it as [1 2; 3 4] or [[1, 2], [3, 4]], with "
      "nothing done to it.");
}

bool holdsOnly(std::string_view text, const char* letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

// "A = np.array(" may come before the brackets. "inv(" or "2*" would change the matrix.
bool isPlainOpening(std::string_view text) {
  constexpr std::array kOpenings = {"",        "array(",     "np.array(", "numpy.array(",
                                    "matrix(", "np.matrix(", "Matrix("};
  return std::ranges::count(kOpenings, split(text, "=").back()) > 0;
}

// In NumPy's way of writing, each row has brackets of its own, and may run over several lines.
std::string bracketedRows(std::string_view text) {
  std::string rows;
  for (auto& piece : split(text, "]")) {
    if (holdsOnly(piece, ",; \t\r\n")) continue;
    const auto open = piece.rfind('[');
    if (open == std::string::npos || piece.find(';', open) != std::string::npos ||
        !holdsOnly(piece.substr(0, open), rows.empty() ? "[ \t\r\n" : ",; \t\r\n")) {
      refuseBrackets();
    }
    std::ranges::replace(piece, '\n', ' ');
    rows += piece.substr(open + 1) + ';';
  }
  return rows;
}

std::string withoutBrackets(std::string_view text) {
  const auto first = text.find('[');
  const auto last = text.rfind(']');
  if (first == std::string_view::npos && last == std::string_view::npos) return std::string(text);
  if (last == std::string_view::npos || last < first || !isPlainOpening(text.substr(0, first)) ||
      !holdsOnly(text.substr(last + 1), "); \t\r\n")) {
    refuseBrackets();
  }
  if (text.rfind('[') == first) return std::string(text.substr(first + 1, last - first - 1));
  return bracketedRows(text.substr(first, last - first));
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
  const auto bare = withoutBrackets(text);
  const bool hasCommas = bare.find(',') != std::string::npos;
  TypedMatrix matrix;
  for (const auto& line : split(bare, ";\n")) {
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
