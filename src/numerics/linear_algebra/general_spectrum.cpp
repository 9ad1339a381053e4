#include "numerics/linear_algebra/general_spectrum.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>

namespace converge {
namespace {

// Scales rows and columns by powers of two until they are alike in size (Parlett and Reinsch).
// The eigenvalues stay as they are, and no longer suffer from the units of the unknowns.
void balance(Matrix& a) {
  const Vector diagonal = a.diagonal();
  a.diagonal().setZero();
  for (bool changed = true; changed;) {
    changed = false;
    for (Index i = 0; i < a.rows(); ++i) {
      const double column = a.col(i).cwiseAbs().sum();
      const double row = a.row(i).cwiseAbs().sum();
      if (column == 0 || row == 0) {
        // The diagonal entry is an eigenvalue, and the others do not depend on this row or column.
        changed = changed || column != row;
        a.col(i).setZero();
        a.row(i).setZero();
        continue;
      }
      const double factor = std::exp2(std::round((std::log2(row) - std::log2(column)) / 2));
      if (column * factor + row / factor < 0.95 * (column + row)) {
        a.col(i) *= factor;
        a.row(i) /= factor;
        changed = true;
      }
    }
  }
  a.diagonal() = diagonal;
}

}  // namespace

Eigenvalues generalEigenvalues(const Matrix& square) {
  if (square.rows() == 0) return {};
  Matrix balanced = square;
  balance(balanced);
  const Eigen::EigenSolver<Matrix> solver(balanced, false);
  if (solver.info() != Eigen::Success) throw std::runtime_error("The QR algorithm did not settle.");
  Eigenvalues values(solver.eigenvalues().begin(), solver.eigenvalues().end());
  sortByModulus(values);
  return values;
}

void sortByModulus(Eigenvalues& values) {
  const auto rank = [](const std::complex<double>& value) {
    return std::make_tuple(std::abs(value), value.real(), value.imag());
  };
  std::sort(values.begin(), values.end(),
            [&](const auto& a, const auto& b) { return rank(a) > rank(b); });
}

}  // namespace converge
