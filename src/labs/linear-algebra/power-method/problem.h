#pragma once

#include <memory>

#include "lab/lab.h"
#include "numerics/linear_algebra/eigensystem.h"

namespace converge::power {

// All that stays fixed during a run.
struct Problem {
  // A ÷ unit, whose entries are of order one. Everything but the report works in that unit.
  std::shared_ptr<const Matrix> matrix;
  double unit = 1;
  Eigensystem exact;
  // Of the student's columns, if there are any.
  Names names;
  Notices notices;

  Index size() const { return matrix->rows(); }
};

// Throws an InputError for a matrix that is not square, or too large.
Problem problemOf(const Inputs& inputs);

}  // namespace converge::power
