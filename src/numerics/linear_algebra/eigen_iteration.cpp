#include "numerics/linear_algebra/eigen_iteration.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numerics/random/generator.h"

namespace converge {
namespace {

// How far a shift lies above its eigenvalue, as a share of the gap.
constexpr double kWatchedOffset = 1e-2;
constexpr double kExactOffset = 1e-5;
constexpr int kExactSteps = 5;
// The exact vectors start from a seed of their own.
constexpr std::uint32_t kExactSeed = 0x9e3779b9;

// qⱼ ← T qⱼ, less its parts along the vectors before it.
void subspaceStep(const Tridiagonal& matrix, Matrix& vectors) {
  for (Index j = 0; j < vectors.cols(); ++j) {
    vectors.col(j) = matrix.times(vectors.col(j));
    orthonormalise(vectors, j);
  }
}

// qⱼ ← (σⱼI − T)⁻¹qⱼ. The shifts keep the vectors apart, except within a tie.
void inverseStep(const Tridiagonal& matrix, const Spectrum& spectrum, double offset,
                 Matrix& vectors) {
  for (Index j = 0; j < vectors.cols(); ++j) {
    const double above = offset * spectrum.gap(j);
    vectors.col(j) = matrix.solveShifted(spectrum.values[j] + above, above * vectors.col(j));
    orthonormalise(vectors, j, spectrum.tieOf(j).first);
  }
}

void randomise(Matrix& vectors, Index j, std::uint32_t seed) {
  Random random(seed, j);
  for (double& entry : vectors.col(j)) entry = random.normal();
}

}  // namespace

Spectrum::Tie Spectrum::tieOf(Index j) const {
  const auto tiesWithNext = [&](Index i) {
    return values[i] - values[i + 1] <= 1e-10 * values[i] + 10 * resolution;
  };
  Tie tie{j, j + 1};
  while (tie.first > 0 && tiesWithNext(tie.first - 1)) --tie.first;
  while (tie.end < values.size() && tiesWithNext(tie.end - 1)) ++tie.end;
  return tie;
}

double Spectrum::gap(Index j) const {
  const auto [first, end] = tieOf(j);
  const double below = values[j] - (end < values.size() ? values[end] : 0);
  return first > 0 ? std::min(below, values[first - 1] - values[j]) : below;
}

double convergenceRate(EigenMethod method, const Spectrum& spectrum, Index j) {
  const auto& values = spectrum.values;
  const auto [first, end] = spectrum.tieOf(j);
  const double above = kWatchedOffset * spectrum.gap(j);
  const auto against = [&](Index other) {
    return method == EigenMethod::Inverse
               ? above / std::abs(values[j] + above - values[other])
               : std::min(values[j], values[other]) / std::max(values[j], values[other]);
  };
  return std::max(first > 0 ? against(first - 1) : 0, end < values.size() ? against(end) : 0);
}

void iterate(EigenMethod method, const Tridiagonal& matrix, const Spectrum& spectrum,
             Matrix& vectors) {
  if (method == EigenMethod::Subspace) {
    subspaceStep(matrix, vectors);
  } else {
    inverseStep(matrix, spectrum, kWatchedOffset, vectors);
  }
}

void resizeIterate(Matrix& vectors, Index count, std::uint32_t seed) {
  const Index kept = vectors.cols();
  vectors.conservativeResize(Eigen::NoChange, count);
  for (Index j = kept; j < count; ++j) {
    randomise(vectors, j, seed);
    orthonormalise(vectors, j);
  }
}

Matrix eigenvectors(const Tridiagonal& matrix, const Spectrum& spectrum, Index count) {
  Matrix vectors(matrix.size(), count > 0 ? spectrum.tieOf(count - 1).end : 0);
  for (Index j = 0; j < vectors.cols(); ++j) randomise(vectors, j, kExactSeed);
  for (int step = 0; step < kExactSteps; ++step) {
    inverseStep(matrix, spectrum, kExactOffset, vectors);
  }
  return vectors;
}

Vector angleErrors(const Matrix& vectors, const Matrix& exact, const Spectrum& spectrum) {
  Vector errors(vectors.cols());
  for (Index j = 0; j < vectors.cols(); ++j) {
    const auto tie = spectrum.tieOf(j);
    const auto space = exact.middleCols(tie.first, tie.size());
    const Vector along = space.transpose() * vectors.col(j);
    const double cosine = std::max(along.norm(), std::numeric_limits<double>::epsilon());
    errors[j] = (vectors.col(j) - space * along).norm() / cosine;
  }
  return errors;
}

void orthonormalise(Matrix& vectors, Index j, Index first) {
  const auto earlier = vectors.middleCols(first, j - first);
  auto vector = vectors.col(j);
  vector.normalize();
  // When most of the vector cancels, what is left may be rounding along the earlier ones.
  constexpr int kMostPasses = 20;
  int passes = 0;
  for (double left = 0; j > first && left < 0.5;) {
    // Where rounding never leaves their span, as with twin columns, nothing is left.
    if (++passes > kMostPasses) vector.setZero();
    const Vector along = earlier.transpose() * vector;
    vector.noalias() -= earlier * along;
    left = vector.norm();
    if (left == 0) return;
    vector /= left;
  }
}

}  // namespace converge
