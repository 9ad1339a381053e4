#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "data/table.h"
#include "formula/function.h"
#include "lab/settings.h"

// Parameters of the type Formula.

namespace converge {

inline constexpr std::size_t kMostVariables = 12;

// For a text that a parameter of the kind Function has accepted.
formula::Function typedFunction(std::string_view text);

// Whatever can be checked without data. Throws an InputError that gives the place.
void checkFormula(const Parameter& parameter, std::string_view text);

// Throws the InputError that says where in a parameter's text the error lies.
[[noreturn]] void refuseFormula(std::string_view key, std::string_view text,
                                const formula::FormulaError& error);

// What the page shows below a formula while it is typed.
struct FormulaReview {
  // A line for each definition. Empty if the text cannot be parsed.
  Names latex;
  Names remarks;
  std::optional<formula::FormulaError> error;
};

// Tries the text in place of the parameter's value, on the data if there is any.
FormulaReview reviewFormula(const Settings& settings, std::string_view key, const std::string& text,
                            const SharedTable& data);

}  // namespace converge
