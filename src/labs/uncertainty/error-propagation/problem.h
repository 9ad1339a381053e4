#pragma once

#include <optional>
#include <string>

#include "formula/readings.h"
#include "lab/lab.h"
#include "numerics/statistics/correlated_errors.h"

namespace converge::propagation {

inline constexpr const char* kTypedValues = "typed";
inline constexpr const char* kPendulums = "pendulums";

// What the student has typed, understood.
struct Problem {
  // Throws an InputError.
  explicit Problem(const Inputs& inputs);

  // The data, or one empty row, with a column for each input.
  Table table;
  formula::LinkedFormula formula;
  // Of the result.
  std::string name;
  std::optional<CorrelatedErrors> errors;
  bool correlated = false;
  // Empty unless the formula is applied to data.
  Rows rows;
  Notices notices;
  // The changes that make the result a computed column, where it can be one.
  Values asColumn;
};

}  // namespace converge::propagation
