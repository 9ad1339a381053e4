#include "numerics/linear_algebra/linear_map.h"

#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "numerics/linear_algebra/gram_schmidt.h"
#include "numerics/linear_algebra/power_iteration.h"

namespace converge {
namespace {

using least_squares::addMultiple;

constexpr double kUnitVectorNoise = 1e-15;
constexpr int kMostSweeps = 60;

Vector withinDoubt(Vector values, const Vector& doubt) {
  for (Index i = 0; i < values.size(); ++i) {
    if (std::abs(values[i]) <= doubt[i]) values[i] = 0;
  }
  return values;
}

// Turns pairs of columns until all are perpendicular (Hestenes), and the follower with them.
void rotateApart(Matrix& columns, Matrix& follower) {
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    bool skewed = false;
    for (Index p = 0; p < columns.cols(); ++p) {
      for (Index q = p + 1; q < columns.cols(); ++q) {
        const double pp = columns.col(p).squaredNorm();
        const double qq = columns.col(q).squaredNorm();
        const double pq = columns.col(p).dot(columns.col(q));
        const double cosine = std::abs(pq) / std::sqrt(pp) / std::sqrt(qq);
        // Between equal lengths, even rounding would call for a turn of 45°.
        if (cosine < 3e-16) continue;
        skewed = skewed || cosine > 1e-14;
        Eigen::JacobiRotation<double> rotation;
        rotation.makeJacobi(pp, pq, qq);
        columns.applyOnTheRight(p, q, rotation);
        follower.applyOnTheRight(p, q, rotation);
      }
    }
    if (!skewed) return;
  }
  throw std::runtime_error("Jacobi's method did not settle.");
}

}  // namespace

Matrix withoutNoise(Matrix values, double noise) {
  for (double& entry : values.reshaped()) {
    if (std::abs(entry) <= noise) entry = 0;
  }
  return values;
}

LinearMap::LinearMap(Matrix a) : a_(std::move(a)), rounding_(roundingOf(a_)), elimination_(a_) {
  if (!elimination_.isInRange()) return;
  columnBasis_ = orthonormalBasis(elimination_.columnFactors());
  rowBasis_ = orthonormalBasis(elimination_.rowFactors());
}

Matrix LinearMap::tidyBasis(const WideMatrix& basis, Index size) {
  if (std::ssize(basis) == size) return Matrix::Identity(size, size);
  Matrix vectors = rounded(basis, size);
  for (auto vector : vectors.colwise()) vector *= leadingSign(vector);
  return withoutNoise(std::move(vectors), kUnitVectorNoise);
}

Matrix LinearMap::nullSpace() const {
  return tidyBasis(orthonormalBasis(elimination_.nullVectors()), a_.cols());
}

Matrix LinearMap::leftNullSpace() const {
  return tidyBasis(orthonormalBasis(elimination_.leftNullVectors()), a_.rows());
}

Vector LinearMap::times(const Vector& x) const {
  WideVector sum(a_.rows());
  for (Index j = 0; j < x.size(); ++j) addMultiple(sum, x[j], widened(a_.col(j)));
  const Matrix sizes = a_.cwiseAbs();
  return withinDoubt(rounded(sum), std::max(rounding_, roundingOf(x)) * (sizes * x.cwiseAbs()));
}

LinearMap::Split LinearMap::split(const Vector& b) const {
  if (elimination_.spans(b)) return {b, Vector::Zero(b.size())};
  auto outside = widened(b);
  const auto inside = projectOnto(columnBasis_, outside);
  addMultiple(outside, -1, inside);
  const Matrix sizes = rounded(columnBasis_, a_.rows()).cwiseAbs();
  const Vector terms = sizes * (sizes.transpose() * b.cwiseAbs());
  const double share = std::max(rounding_, roundingOf(b));
  // It is known that something lies outside, so less is put down to rounding there.
  return {withinDoubt(rounded(inside), share * terms),
          withinDoubt(rounded(outside), share / 20 * terms)};
}

Matrix LinearMap::projectorOn(bool inside) const {
  Matrix projector(a_.rows(), a_.rows());
  for (Index j = 0; j < a_.rows(); ++j) {
    auto axis = widened(Vector::Unit(a_.rows(), j));
    const auto projection = projectOnto(columnBasis_, axis);
    addMultiple(axis, -1, projection);
    projector.col(j) = rounded(inside ? projection : axis);
  }
  return withoutNoise(std::move(projector), kUnitVectorNoise);
}

Matrix LinearMap::projector() const { return projectorOn(true); }
Matrix LinearMap::complementProjector() const { return projectorOn(false); }

// Project b onto the column space, solve, and drop the solution's part in the null space.
Vector LinearMap::applyPseudoInverse(const Vector& b) const {
  const auto solution = elimination_.solve(projectOnto(columnBasis_, widened(b)));
  return rounded(projectOnto(rowBasis_, solution)) / elimination_.unit();
}

Vector LinearMap::shortestSolution(const Vector& b) const {
  if (split(b).inside.isZero(0)) return Vector::Zero(a_.cols());
  Vector x = applyPseudoInverse(b);
  if (!x.allFinite()) return x;
  const Matrix sizes = pseudoInverse().cwiseAbs();
  const Vector doubt = std::max(rounding_, roundingOf(b)) / 5 * (sizes * b.cwiseAbs());
  // Where all of x is in doubt, 0 would be no better an answer.
  return withinDoubt(x, doubt.cwiseMin(1e-9 * x.cwiseAbs().maxCoeff()));
}

Matrix LinearMap::pseudoInverse() const {
  Matrix inverse(a_.cols(), a_.rows());
  for (Index j = 0; j < a_.rows(); ++j) {
    inverse.col(j) = applyPseudoInverse(Vector::Unit(a_.rows(), j));
  }
  // An entry is noise only beside both its row and its column, whose units may differ.
  const Vector ofRows = inverse.cwiseAbs().rowwise().maxCoeff();
  for (auto column : inverse.colwise()) {
    const Vector beside = ofRows.cwiseMin(column.cwiseAbs().maxCoeff());
    column = withinDoubt(column, rounding_ / 5 * beside);
  }
  return inverse;
}

// With Q the basis of the column space, A = QWᵀ for W = Σ uₖ(Qᵀlₖ)ᵀ, whose columns fall in size as
// the pivots do. Rotations J make them perpendicular: WJ = VΣ, and U = QJ (Demmel and others).
SingularTriples LinearMap::svd() const {
  Matrix left = rounded(columnBasis_, a_.rows());
  Matrix scaled(a_.cols(), rank());
  for (Index j = 0; j < rank(); ++j) {
    WideVector sum(a_.cols());
    for (Index k = j; k < rank(); ++k) {
      const Wide part = least_squares::dot(columnBasis_[j], elimination_.columnFactors()[k]);
      addMultiple(sum, part, elimination_.rowFactors()[k]);
    }
    scaled.col(j) = rounded(sum);
  }
  rotateApart(scaled, left);

  std::vector<Index> order(rank());
  std::iota(order.begin(), order.end(), 0);
  const Vector lengths = scaled.colwise().norm();
  std::ranges::stable_sort(order, [&](Index p, Index q) { return lengths[p] > lengths[q]; });
  SingularTriples triples{left, lengths, scaled};
  for (Index k = 0; const Index j : order) {
    const Vector right = scaled.col(j) / lengths[j];
    const double sign = leadingSign(right);
    triples.left.col(k) = withoutNoise(sign * left.col(j), kUnitVectorNoise);
    triples.right.col(k) = withoutNoise(sign * right, kUnitVectorNoise);
    triples.values[k++] = lengths[j] * elimination_.unit();
  }
  return triples;
}

}  // namespace converge
