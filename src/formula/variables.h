#pragma once

#include <string>
#include <vector>

#include "formula/tree.h"

namespace converge::formula {

// The names that a definition is a function of: those that its head lists, or else all but the
// constants, in alphabetical order. Throws a FormulaError for a name that looks like a slip.
std::vector<std::string> variablesOf(const Definition& definition);

}  // namespace converge::formula
