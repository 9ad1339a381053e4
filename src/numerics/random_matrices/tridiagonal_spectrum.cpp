#include "numerics/random_matrices/tridiagonal_spectrum.h"

#include <limits>

namespace converge::random_matrices {

Index countAbove(const Tridiagonal& matrix, double x) {
  Index count = 0;
  double pivot = 1;
  for (Index i = 0; i < matrix.size(); ++i) {
    const double link = i > 0 ? matrix.beside[i - 1] : 0;
    pivot = matrix.diagonal[i] - x - link * link / pivot;
    if (pivot == 0) pivot = -std::numeric_limits<double>::min();
    count += pivot > 0 ? 1 : 0;
  }
  return count;
}

double eigenvalueAt(const Tridiagonal& matrix, Index place) {
  double high = matrix.diagonal.cwiseAbs().maxCoeff();
  if (matrix.size() > 1) high += 2 * matrix.beside.cwiseAbs().maxCoeff();
  double low = -high;
  for (int bit = 0; bit < std::numeric_limits<double>::digits; ++bit) {
    const double middle = (low + high) / 2;
    (countAbove(matrix, middle) > place ? low : high) = middle;
  }
  return high;
}

Eigenpair topPair(const Tridiagonal& matrix) {
  // The vector has no negative entry (Perron), so inverse iteration from ones cannot miss it.
  Eigenpair pair{eigenvalueAt(matrix, 0), Vector::Ones(matrix.size())};
  for (int round = 0; round < 3; ++round) {
    pair.vector = matrix.solveShifted(pair.value + 1e-12, pair.vector).normalized();
  }
  return pair;
}

}  // namespace converge::random_matrices
