#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <vector>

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
  // Without symmetry, the same is solved with some rounding added, to see which values hold.
  std::optional<Eigensystem> second;
  std::vector<bool> spoiled;

  // A few milliseconds of the direct method. Returns the share that is done.
  double advance();
  // Of one of the exact modes, in the student's unit. NaN if rounding has spoiled it.
  std::complex<double> quoted(const Eigensystem::Mode& mode) const;
  Index size() const { return matrix->rows(); }
};

// Throws an InputError for a matrix that is not square, or too large.
Problem problemOf(const Inputs& inputs);

}  // namespace converge::power
