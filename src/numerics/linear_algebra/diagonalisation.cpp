#include "numerics/linear_algebra/diagonalisation.h"

#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>
#include <limits>

namespace converge {

Diagonalisation::Diagonalisation(const Matrix& symmetric)
    : reduction_(symmetric),
      vectors_(Matrix::Identity(symmetric.rows(), symmetric.rows())),
      unsettled_(symmetric.rows()),
      largest_(symmetric.lpNorm<Eigen::Infinity>()) {}

void Diagonalisation::step() {
  if (!reduction_.done()) return reduction_.step();
  if (reflected_ < vectors_.cols()) return reflectColumns();
  const Index last = unsettled_ - 1;
  Index first = last;
  while (first > 0 && !splitsAbove(first)) --first;
  if (first > 0) rest_.beside[first - 1] = 0;
  if (first < last) return sweep(first, last);
  --unsettled_;
}

double Diagonalisation::progress() const {
  const auto size = static_cast<double>(vectors_.cols());
  return 0.15 * reduction_.progress() + 0.25 * reflected_ / size + 0.6 * (1 - unsettled_ / size);
}

bool Diagonalisation::splitsAbove(Index row) const {
  const double size = std::abs(rest_.diagonal[row - 1]) + std::abs(rest_.diagonal[row]) + largest_;
  return std::abs(rest_.beside[row - 1]) <= std::numeric_limits<double>::epsilon() * size;
}

void Diagonalisation::reflectColumns() {
  constexpr Index kColumnsPerStep = 10;
  if (reflected_ == 0) rest_ = reduction_.tridiagonal();
  auto columns =
      vectors_.middleCols(reflected_, std::min(kColumnsPerStep, vectors_.cols() - reflected_));
  columns = reduction_.rotate(columns);
  reflected_ += columns.cols();
}

// One QR step with Wilkinson's shift. The first rotation makes a bulge beside the three diagonals,
// and the others chase it out at the bottom.
void Diagonalisation::sweep(Index first, Index last) {
  auto& [diagonal, beside] = rest_;
  const double half = (diagonal[last - 1] - diagonal[last]) / 2;
  const double corner = beside[last - 1];
  const double shift =
      diagonal[last] - corner * corner / (half + std::copysign(std::hypot(half, corner), half));
  double pivot = diagonal[first] - shift;
  double bulge = beside[first];
  for (Index k = first; k < last; ++k) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(pivot, bulge, k > first ? &beside[k - 1] : nullptr);
    const double c = rotation.c();
    const double s = rotation.s();
    const double difference = diagonal[k] - diagonal[k + 1];
    const double moved = s * (s * difference + 2 * c * beside[k]);
    diagonal[k] -= moved;
    diagonal[k + 1] += moved;
    pivot = beside[k] = c * s * difference + (c * c - s * s) * beside[k];
    if (k + 1 < last) {
      bulge = -s * beside[k + 1];
      beside[k + 1] *= c;
    }
    vectors_.applyOnTheRight(k, k + 1, rotation);
  }
}

}  // namespace converge
