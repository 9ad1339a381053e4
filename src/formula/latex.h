#pragma once

#include <string>

#include "formula/tree.h"

// How a formula was understood, for KaTeX or LaTeX. Names are escaped, and stay text.

namespace converge::formula {

std::string latexOf(const Formula& formula);
std::string latexOf(const Definition& definition);

}  // namespace converge::formula
