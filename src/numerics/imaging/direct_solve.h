#pragma once

#include <optional>

#include "numerics/imaging/penalised_system.h"

namespace converge::imaging {

// Solves (XᵀX + λPᵀP) w = Xᵀy by a dense Cholesky factorisation, a few columns in each step.
class DirectSolve {
 public:
  explicit DirectSolve(PenalisedSystem system);

  // It is done after this many steps at most.
  Index steps() const;
  void step();
  bool done() const { return done_; }
  // Empty until it is done, and if the matrix is singular to within rounding.
  const std::optional<Vector>& solution() const { return solution_; }

 private:
  bool factorColumns(Index count);
  Vector substitute() const;

  PenalisedSystem system_;
  // The lower triangle: L in the columns before `next_`, and the matrix in the rest.
  Matrix factor_;
  Vector diagonal_;
  Index next_ = 0;
  bool done_ = false;
  std::optional<Vector> solution_;
};

}  // namespace converge::imaging
