#include "numerics/linear_algebra/covariance.h"

#include <gtest/gtest.h>

#include <numeric>

#include "support/matrices.h"

namespace converge {
namespace {

Covariance covarianceOf(const Matrix& table) {
  std::vector<std::uint32_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const auto read = [table](Index column, CentredData::RowSpan wanted, double* out) {
    for (const auto row : wanted) *out++ = table(row, column);
  };
  CentredData data(read, rows, false);
  while (data.measuredColumns() < table.cols()) data.measureColumn();
  Covariance covariance(data);
  while (!covariance.done()) covariance.step();
  return covariance;
}

Vector variancesOf(const Covariance& covariance) {
  const auto& spectrum = covariance.spectrum();
  return spectrum.values.head(spectrum.rank()) * std::pow(covariance.data().unit(), 2);
}

// Its components are the cosine basis, with these variances.
Matrix tableWith(const Vector& variances, Index rows, Index columns) {
  const Vector lengths = (variances * (rows - 1.0)).cwiseSqrt();
  return product(cosineBasis(rows, variances.size()) * lengths.asDiagonal(),
                 cosineBasis(columns, variances.size()).transpose());
}

void expectVariances(const Covariance& covariance, const Vector& expected, double relative) {
  const Vector found = variancesOf(covariance);
  ASSERT_EQ(found.size(), expected.size());
  EXPECT_LT((found.array() / expected.array() - 1).abs().maxCoeff(), relative);
}

struct Shape {
  Index rows, columns;
  bool careful;
};

constexpr Shape kShapes[] = {{50, 9, true}, {9, 50, true}, {401, 299, false}, {299, 401, false}};

TEST(GradedSvd, ShearHasTheGoldenRatioAsItsSingularValue) {
  GradedSvd svd(Matrix{{1, 1}, {0, 1}}, Vector::Constant(2, 1e-15), 2);
  while (!svd.done()) svd.step();
  EXPECT_LT(distance(svd.values(), Vector{{std::numbers::phi, std::numbers::phi - 1}}), 1e-15);
}

TEST(Covariance, EveryRouteFindsKnownVariancesAxesAndRank) {
  const Vector variances{{9, 4, 3.999, 0.5, 1e-4}};
  for (const auto& [rows, columns, careful] : kShapes) {
    const auto covariance = covarianceOf(tableWith(variances, rows, columns).array() + 7);
    EXPECT_EQ(covariance.isCareful(), careful);
    expectVariances(covariance, variances, 1e-9);
    const Matrix axes =
        covariance.toAxes(eigenvectors(covariance.reduced(), covariance.spectrum(), 5));
    EXPECT_LT(distance(axes.cwiseAbs(), cosineBasis(columns, 5).cwiseAbs()), 1e-9);
  }
}

TEST(Covariance, ASubspaceStepInReducedCoordinatesIsAStepOnTheCovariance) {
  for (const auto& [rows, columns, careful] : kShapes) {
    Matrix table = randomMatrix(rows, columns);
    table.rowwise() -= table.colwise().mean().eval();
    const auto covariance = covarianceOf(table);
    Matrix vectors(covariance.reduced().size(), 0);
    resizeIterate(vectors, 3, 1);
    Matrix expected = product(table.transpose(), product(table, covariance.toAxes(vectors)));
    for (Index j = 0; j < 3; ++j) orthonormalise(expected, j);
    iterate(EigenMethod::Subspace, covariance.reduced(), covariance.spectrum(), vectors);
    EXPECT_LT(distance(covariance.toAxes(vectors), expected), 1e-12);
  }
}

// Adding a half moves no variance, and takes the data the ordinary way.
TEST(Covariance, WholeNumbersGiveWhatOtherNumbersDo) {
  Matrix table = (30 * randomMatrix(701, 259)).array().rint();
  table.col(0).array() += 1e12;
  table.col(1) = table.col(2) - table.col(3);
  table.col(4) = Vector::Unit(701, 5);
  const auto whole = covarianceOf(table);
  const auto shifted = covarianceOf(table.array() + 0.5);
  ASSERT_TRUE(whole.data().isWhole() && !whole.isCareful() && !shifted.data().isWhole());
  EXPECT_EQ(whole.spectrum().rank(), 258);
  // Through XᵀX, each variance is good to the resolution, which is 10⁻¹⁴ of the largest.
  EXPECT_LT(distance(whole.spectrum().values, shifted.spectrum().values),
            whole.spectrum().resolution);
}

TEST(Covariance, NearlyCollinearColumnsKeepTheirSmallVariance) {
  const Vector variances{{1, 1e-20}};
  expectVariances(covarianceOf(tableWith(variances, 40, 5)), variances, 1e-5);
}

// With scales this far apart, each variance is that of a column once the larger are regressed out.
TEST(Covariance, CorrelatedColumnsOfWildlyDifferentScalesKeepEveryDigit) {
  const Matrix mixing{{1e-19, 1e12, 1}, {1e-19, 0, 2}, {3e-19, 0, 0}};
  const Matrix table = product(cosineBasis(26, 3), 5 * mixing);
  const auto covariance = covarianceOf(table);
  expectVariances(covariance, Vector{{1e24, 4, 9e-38}}, 1e-13);
  const Matrix scores = product(table, covariance.toAxes(Matrix::Identity(3, 3)));
  EXPECT_NEAR(scores.col(2).squaredNorm() / 25 / 9e-38, 1, 1e-12);
}

TEST(Covariance, RoundingInALargeRepeatedColumnIsNotTakenForASmallOne) {
  const Matrix mixing{{1e-19, 3, 4}, {2e-19, 0, 0}};
  expectVariances(covarianceOf(product(cosineBasis(26, 2), 5 * mixing)), Vector{{25, 4e-38}},
                  1e-13);
}

TEST(Covariance, ADurationAddsNoRankToItsStartAndEnd) {
  Matrix table = randomMatrix(50, 3);
  table.col(0) = 1.7e9 + 1e4 * table.col(0).array();
  table.col(1) = table.col(0) + table.col(2);
  EXPECT_EQ(covarianceOf(table).spectrum().rank(), 2);
}

TEST(Covariance, AMeanThatNoDoubleHoldsAddsNoVariance) {
  const Matrix table = Matrix{{0}, {0}, {1}}.array() + 1e15;
  expectVariances(covarianceOf(table), Vector{{1.0 / 3}}, 1e-15);
}

TEST(Covariance, LargeDataWithOneHugeColumnStartsAgainTheCarefulWay) {
  Vector variances = Vector::LinSpaced(260, 260, 1);
  variances[0] = 1e24;
  const auto covariance =
      covarianceOf(cosineBasis(401, 260) * (400 * variances).cwiseSqrt().asDiagonal());
  EXPECT_TRUE(covariance.isCareful());
  expectVariances(covariance, variances, 1e-12);
}

}  // namespace
}  // namespace converge
