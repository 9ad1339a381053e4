#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "numerics/clustering/agreement.h"
#include "numerics/clustering/kmeans.h"
#include "numerics/clustering/voronoi.h"

namespace converge::clustering {
namespace {

std::shared_ptr<const PointSet> randomLevels(bool bytes) {
  auto points = std::make_shared<PointSet>(300, 11, bytes);
  Random random(1, 0);
  for (Index j = 0; j < points->dimensions(); ++j) {
    std::vector<double> values(points->size());
    for (double& value : values) value = random.below(256);
    points->setCoordinate(j, values);
  }
  return points;
}

TEST(Clustering, NeitherSlicingNorStorageChangesARun) {
  const auto finished = [](bool bytes, Index budget) {
    KMeans run(randomLevels(bytes), 6, Start::PlusPlus, Random(2, 0));
    while (!run.converged()) run.step(budget);
    return run;
  };
  const auto whole = finished(false, 1'000'000);
  const auto sliced = finished(true, 1);
  EXPECT_EQ(sliced.lloyd()->labels(), whole.lloyd()->labels());
  EXPECT_EQ(sliced.lloyd()->inertia(), whole.lloyd()->inertia());
}

TEST(Clustering, EveryStepLowersTheInertiaThatItReports) {
  const auto points = randomLevels(true);
  KMeans run(points, 5, Start::Random, Random(3, 0));
  for (double before = INFINITY; !run.converged(); before = run.lloyd()->inertia()) {
    run.step(1'000'000);
    double inertia = 0;
    for (Index i = 0; i < points->size(); ++i) {
      inertia += (points->point(i) - run.centres().col(run.lloyd()->labels()[i])).squaredNorm();
    }
    EXPECT_NEAR(run.lloyd()->inertia(), inertia, 1e-12 * inertia);
    EXPECT_LE(inertia, before * (1 + 1e-12));
  }
}

TEST(Clustering, CellsFillTheFrameAndAreNearestToTheirSites) {
  Random random(4, 0);
  std::vector<Place> sites(9);
  for (auto& site : sites) site = {random.uniform(), random.uniform()};
  sites.push_back(sites.front());
  double area = 0;
  for (std::size_t j = 0; j < sites.size(); ++j) {
    const auto cell = voronoiCell(sites, j, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    for (std::size_t i = 0; i < cell.size(); ++i) {
      area += (std::conj(cell[i]) * cell[(i + 1) % cell.size()]).imag() / 2;
      for (const Place other : sites) {
        EXPECT_LE(std::abs(cell[i] - sites[j]), std::abs(cell[i] - other) + 1e-12);
      }
    }
  }
  EXPECT_NEAR(area, 1, 1e-12);
}

TEST(Clustering, AgreementHasItsKnownValues) {
  EXPECT_DOUBLE_EQ(adjustedRandIndex(Matrix{{0, 3}, {2, 0}}), 1);
  EXPECT_DOUBLE_EQ(adjustedRandIndex(Matrix{{1, 1}, {1, 1}}), -0.5);
  EXPECT_DOUBLE_EQ(adjustedRandIndex(Matrix{{2, 0, 0}, {0, 1, 1}}), 4.0 / 7);
  EXPECT_TRUE(std::isnan(adjustedRandIndex(Matrix::Constant(1, 1, 5))));
  EXPECT_DOUBLE_EQ(purity(Matrix{{5, 1}, {2, 2}}), 0.7);
}

}  // namespace
}  // namespace converge::clustering
