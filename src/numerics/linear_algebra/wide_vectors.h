#pragma once

#include <algorithm>
#include <cmath>

#include "numerics/least_squares/wide_matrix.h"
#include "numerics/linear_algebra/matrix.h"

// Between Eigen's doubles and numbers of 32 digits.

namespace converge {

using least_squares::Wide;
using least_squares::WideMatrix;
using least_squares::WideVector;

// The share of its terms by which a long sum of wide numbers may be wrong.
inline constexpr double kWideRounding = 1e-29;

inline WideVector widened(const Vector& vector) { return {vector.begin(), vector.end()}; }

inline Vector rounded(const WideVector& wide) {
  Vector vector(wide.size());
  std::ranges::transform(wide, vector.begin(), &Wide::high);
  return vector;
}

// The number of rows is given, since there may be no column.
inline Matrix rounded(const WideMatrix& columns, Index rows) {
  Matrix matrix(rows, columns.size());
  for (Index j = 0; j < matrix.cols(); ++j) matrix.col(j) = rounded(columns[j]);
  return matrix;
}

// The share by which a given number may differ from the one that was meant. A whole number is
// taken at its word, and any other to the 15 digits that a spreadsheet saves.
inline double roundingOf(double given) {
  return given == std::round(given) && std::abs(given) < 1e15 ? kWideRounding : 5e-15;
}

inline double roundingOf(const Matrix& given) {
  double share = kWideRounding;
  for (const double entry : given.reshaped()) share = std::max(share, roundingOf(entry));
  return share;
}

}  // namespace converge
