#pragma once

#include <string>
#include <vector>

#include "formula/readings.h"
#include "lab/computed_columns.h"

// The texts of `inputs` and `correlations`. Each function throws a FormulaError.

namespace converge::propagation {

// Among inputs, "+-" can only mean "±".
std::string withPlusMinus(std::string text);

Definitions inputDefinitions(const std::string& text);

// All n × n coefficients, from "corr(a, b) = 0.5, …".
Numbers correlationsOf(const std::string& text, const std::vector<formula::Reading>& readings);

}  // namespace converge::propagation
