#pragma once

#include <vector>

#include "numerics/linear_algebra/wide_vectors.h"

namespace converge {

// Gaussian elimination with complete pivoting, for a small matrix of any shape. Each pivot takes
// one term away, until nothing is left: A = Σ lₖuₖᵀ, with as many terms as the rank.
//
// What is left in row i and column j is zᵢᵀAwⱼ, where zᵢ and wⱼ record the row and column
// operations. It counts as 0 if the rounding of A's entries explains it, so the rank does not
// depend on the units of the rows or of the columns.
class Elimination {
 public:
  explicit Elimination(const Matrix& a);

  // False if the work needed numbers too small for a double. Nothing else may then be used.
  bool isInRange() const { return inRange_; }
  Index rank() const { return std::ssize(pivots_); }
  // Something that was not exactly 0 was put down to rounding.
  bool hasRounded() const { return hasRounded_; }
  // The largest share by which the rounding of A may have changed a pivot.
  double pivotDoubt() const { return pivotDoubt_; }

  // The lₖ, which span the column space, and the uₖ/unit, which span the row space.
  const WideMatrix& columnFactors() const { return columnFactors_; }
  const WideMatrix& rowFactors() const { return rowFactors_; }
  // A power of two near the largest entry.
  double unit() const { return unit_; }
  // Bases of the solutions of Ax = 0 and of Aᵀy = 0, with an entry 1 at each free unknown.
  WideMatrix nullVectors() const;
  WideMatrix leftNullVectors() const;

  // Whether Ax = b has a solution.
  bool spans(const Vector& b) const;
  // For a b in the column space, the solution whose free unknowns are 0, times the unit.
  WideVector solve(const WideVector& b) const;

  // Of a square matrix. NaN if a double cannot hold it.
  double determinant() const;
  double log10OfDeterminant() const;

 private:
  struct Pivot {
    Index row;
    Index column;
    Wide value;
  };

  Matrix dropRounding();
  void eliminate(Index row, Index column);
  // The determinant is the first, times 2 to the power of the second.
  std::pair<double, int> productOfPivots() const;

  double unit_ = 1;
  WideMatrix rest_;
  WideMatrix rowOperations_;     // the zᵢ
  WideMatrix columnOperations_;  // the wⱼ
  // How far each entry of A may be from what was meant.
  Matrix doubt_;
  std::vector<Pivot> pivots_;
  WideMatrix columnFactors_, rowFactors_;
  double pivotDoubt_ = 0;
  bool hasRounded_ = false;
  bool inRange_ = true;
};

}  // namespace converge
