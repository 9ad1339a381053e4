#include "numerics/random_matrices/spiked.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/inference/draws.h"

namespace converge::random_matrices {

void WignerMatrix::drawRow(Random& random) {
  const double scale = 1 / std::sqrt(static_cast<double>(size_));
  for (double& entry : rows_.emplace_back(drawnRows() + 1)) entry = scale * random.normal();
}

Vector WignerMatrix::times(const Vector& x) const {
  Vector product(size_);
  for (Index i = 0; i < size_; ++i) {
    product[i] = rows_[i].dot(x.head(i + 1));
    product.head(i) += x[i] * rows_[i].head(i);
  }
  return product;
}

double semicircleDensity(double x) {
  return std::sqrt(std::max(4 - x * x, 0.0)) / (2 * std::numbers::pi);
}

double limitingOverlap(double snr) { return snr > 1 ? std::sqrt(1 - 1 / snr) : 0; }

double limitingTopEigenvalue(double snr) {
  return snr > 1 ? std::sqrt(snr) + 1 / std::sqrt(snr) : 2;
}

Tridiagonal withSpike(Tridiagonal noise, double snr) {
  noise.diagonal[0] += std::sqrt(snr);
  return noise;
}

// The vectors fall off like an Airy function of row/∛N.
Index edgeRows(Index size) {
  return std::min(size, static_cast<Index>(12 * std::cbrt(static_cast<double>(size))));
}

void drawReducedNoise(Tridiagonal& noise, Index rows, Index size, Random& random) {
  const Index known = noise.size();
  const auto n = static_cast<double>(size);
  noise.diagonal.conservativeResize(rows);
  noise.beside.conservativeResize(rows - 1);
  for (Index i = known; i < rows; ++i) {
    noise.diagonal[i] = std::sqrt(2 / n) * random.normal();
    if (i == 0) continue;
    const auto degrees = static_cast<double>(size - i);
    noise.beside[i - 1] = std::sqrt(inference::drawChiSquared(degrees, random) / n);
  }
}

}  // namespace converge::random_matrices
