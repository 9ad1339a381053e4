#pragma once

#include <string_view>
#include <vector>

#include "formula/tree.h"

// The language is described in docs/formulas.md. Each function throws a FormulaError.

namespace converge::formula {

inline constexpr std::size_t kMostCharacters = 2000;
inline constexpr int kDeepestNesting = 50;

// Here "=" compares, as "==" does.
Formula parseFormula(std::string_view source);

// Any number of them, with semicolons or commas between.
std::vector<Definition> parseDefinitions(std::string_view source);

}  // namespace converge::formula
