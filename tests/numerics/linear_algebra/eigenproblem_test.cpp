#include <gtest/gtest.h>

#include "numerics/linear_algebra/eigen_iteration.h"
#include "numerics/linear_algebra/kernels.h"
#include "support/matrices.h"

namespace converge {
namespace {

using std::numbers::pi;

TridiagonalReduction reduce(const Matrix& symmetric) {
  TridiagonalReduction reduction(symmetric);
  while (!reduction.done()) reduction.step();
  return reduction;
}

Matrix randomSymmetric(Index size) {
  const Matrix half = randomMatrix(size, size);
  return half + half.transpose();
}

// A chain of springs between two walls.
Tridiagonal chain(Index size) {
  return {Vector::Constant(size, 2), Vector::Constant(size - 1, -1)};
}

Matrix chainModes(Index size) {
  Matrix modes(size, size);
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i < size; ++i) modes(i, j) = std::sin(pi * (i + 1) * (size - j) / (size + 1));
  }
  return modes * std::sqrt(2.0 / (size + 1));
}

TEST(Kernels, GramMatchesThePlainProductAtOddSizes) {
  for (const Index rows : {1, 2, 7, 32}) {
    for (const Index columns : {1, 3, 4, 11}) {
      const Matrix a = randomMatrix(rows, columns);
      Matrix gram = Matrix::Ones(columns, columns);
      addGram(gram, a);
      const Matrix expected = product(a.transpose(), a).array() + 1;
      EXPECT_LT(distance(gram.selfadjointView<Eigen::Lower>(), expected), 1e-13);
    }
  }
}

TEST(Kernels, WholeGramIsExactUpToItsLimits) {
  for (const Index rows : {Index{1}, Index{7}, Index{9}, kMostWholeRows}) {
    for (const Index columns : {1, 3, 11}) {
      Matrix a = (500 * randomMatrix(rows, columns)).array().rint().min(kLargestWholeEntry);
      a = a.cwiseMax(-kLargestWholeEntry);
      a.col(0).setConstant(-kLargestWholeEntry);
      Matrix gram = Matrix::Zero(columns, columns);
      addWholeGram(gram, a.cast<std::int16_t>());
      EXPECT_EQ(distance(gram.selfadjointView<Eigen::Lower>(), product(a.transpose(), a)), 0);
    }
  }
}

TEST(Kernels, UpdateAndMultiplyMatchesThePlainFormula) {
  Matrix a = randomSymmetric(9);
  const Matrix v = randomMatrix(9, 1, 2), w = randomMatrix(9, 1, 3), u = randomMatrix(9, 1, 4);
  const Matrix updated = a - product(v, w.transpose()) - product(w, v.transpose());
  const Matrix corner = updated.bottomRightCorner(6, 6);
  const Vector result = updateAndMultiply(a, 3, v, w, u);
  EXPECT_LT(distance(result.tail(6), product(corner, u.bottomRows(6))), 1e-13);
  EXPECT_LT(distance(a.bottomRightCorner(6, 6).selfadjointView<Eigen::Lower>(), corner), 1e-14);
}

// Clement's matrix has the eigenvalues n − 1, n − 3 … 1 − n, and a zero diagonal that makes pivots
// vanish. Copies of it that are all but unlinked repeat each of them.
TEST(Tridiagonal, EigenvaluesOfClementsMatrixAreWholeNumbers) {
  for (const Index n : {2, 3, 9, 40}) {
    for (const double scale : {1e-140, 1.0, 1e140}) {
      Tridiagonal twice{Vector::Zero(2 * n), Vector::Constant(2 * n - 1, 1e-17 * scale)};
      for (Index i = 1; i < n; ++i) {
        twice.beside[i - 1] = twice.beside[n + i - 1] = scale * std::sqrt(i * (n - i));
      }
      const Vector values = twice.eigenvalues() / scale;
      for (Index i = 0; i < 2 * n; ++i) ASSERT_NEAR(values[i], n - 1 - (i - i % 2), 1e-14 * n);
    }
  }
}

TEST(Tridiagonal, ReductionIsAnOrthogonalChangeOfCoordinates) {
  for (const Index size : {1, 2, 3, 8, 21}) {
    const Matrix a = randomSymmetric(size);
    const auto reduction = reduce(a);
    const Matrix identity = Matrix::Identity(size, size);
    const Matrix q = reduction.rotate(identity);
    Matrix t = identity;
    for (auto column : t.colwise()) column = reduction.tridiagonal().times(column);
    EXPECT_LT(distance(product(q.transpose(), q), identity), 1e-14);
    EXPECT_LT(distance(product(a, q), product(q, t)), 1e-13);
  }
}

TEST(Tridiagonal, RingOfSpringsHasItsKnownEigenvalues) {
  constexpr Index kSize = 15;
  Matrix ring = 2 * Matrix::Identity(kSize, kSize);
  for (Index i = 0; i < kSize; ++i) ring(i, (i + 1) % kSize) = ring((i + 1) % kSize, i) = -1;
  const Vector values = reduce(ring).tridiagonal().eigenvalues();
  for (Index j = 0; j < kSize; ++j) {
    const Index k = (kSize - j) / 2;
    EXPECT_NEAR(values[j], 2 - 2 * std::cos(2 * pi * k / kSize), 1e-14);
  }
}

TEST(Tridiagonal, SolvesAShiftedSystemThatNeedsRowExchanges) {
  const Vector b = randomMatrix(6, 1);
  const Vector x = chain(6).solveShifted(2, b);
  EXPECT_LT(distance(2 * x - chain(6).times(x), b), 1e-14);
}

TEST(EigenIteration, ExactVectorsAreTheModesOfAChain) {
  const Spectrum spectrum{chain(30).eigenvalues()};
  const Matrix found = eigenvectors(chain(30), spectrum, 30);
  EXPECT_LT(angleErrors(found, chainModes(30), spectrum).maxCoeff(), 1e-12);
}

TEST(EigenIteration, EachMethodConvergesAtItsPredictedRate) {
  // The gaps differ widely, so that one neighbour soon sets each vector's rate.
  const Spectrum spectrum{Vector{{32, 31, 11, 10}}};
  const Tridiagonal matrix{spectrum.values, Vector::Zero(3)};
  for (const auto method : {EigenMethod::Subspace, EigenMethod::Inverse}) {
    Matrix vectors(4, 0);
    resizeIterate(vectors, 3, 1);
    const auto errorsAfter = [&](int steps) {
      for (int step = 0; step < steps; ++step) iterate(method, matrix, spectrum, vectors);
      return angleErrors(vectors, Matrix::Identity(4, 4), spectrum);
    };
    const Vector before = errorsAfter(method == EigenMethod::Subspace ? 110 : 5);
    const Vector after = errorsAfter(1);
    for (Index j = 0; j < 3; ++j) {
      EXPECT_NEAR(after[j] / before[j] / convergenceRate(method, spectrum, j), 1, 0.01);
    }
  }
}

TEST(EigenIteration, TiedVectorsConvergeToTheirCommonSpace) {
  const Spectrum spectrum{Vector{{4, 2, 2, 2, 1}}};
  const Tridiagonal matrix{spectrum.values, Vector::Zero(4)};
  EXPECT_EQ(spectrum.tieOf(2).size(), 3);
  EXPECT_EQ(convergenceRate(EigenMethod::Subspace, spectrum, 2), 0.5);
  for (const auto method : {EigenMethod::Subspace, EigenMethod::Inverse}) {
    Matrix vectors(5, 0);
    resizeIterate(vectors, 3, 1);
    for (int step = 0; step < 60; ++step) iterate(method, matrix, spectrum, vectors);
    EXPECT_LT(angleErrors(vectors, Matrix::Identity(5, 5), spectrum).maxCoeff(), 1e-14);
    EXPECT_LT(distance(product(vectors.transpose(), vectors), Matrix::Identity(3, 3)), 1e-14);
  }
}

}  // namespace
}  // namespace converge
