#pragma once

#include <cstdint>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// One step of a QR factorisation that never holds all the rows: RᵀR grows by rowsᵀ rows.
void absorbRows(Matrix& triangle, Matrix rows);

// The rank, singular values and right singular vectors of A. Each column is disturbed only by
// rounding of its own size, so small singular values keep their digits beside huge ones.
//
// QR with pivoting finds the rank, a second one sorts what is left by size, and one-sided Jacobi
// rotations make the rows of that factor orthogonal (Drmač and Veselić).
class GradedSvd {
 public:
  // A column counts as a combination of others once they explain it to within its noise, which is
  // a positive length.
  GradedSvd(Matrix a, Vector noise, Index greatestRank);

  // A few passes over the matrix.
  void step();
  bool done() const { return stage_ == Stage::Done; }
  // An estimate, since the number of sweeps is not known beforehand.
  double progress() const;

  // One for each unit of rank, largest first.
  const Vector& values() const { return values_; }
  const Matrix& vectors() const { return matrix_; }

 private:
  enum class Stage : std::uint8_t { FindRank, Sort, Rotate, Done };

  bool eliminateColumn();
  void rotateColumn();
  void finish();

  Matrix matrix_;
  Vector noise_;
  Vector values_;
  Index rank_;
  Stage stage_ = Stage::FindRank;
  Index next_ = 0;
  int sweeps_ = 0;
  bool skewed_ = false;
};

}  // namespace converge
