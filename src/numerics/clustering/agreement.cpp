#include "numerics/clustering/agreement.h"

#include <cmath>

namespace converge::clustering {
namespace {

double pairsIn(double count) { return count * (count - 1) / 2; }

}  // namespace

double adjustedRandIndex(const Matrix& counts) {
  double together = 0;
  double inClasses = 0;
  double inClusters = 0;
  for (const double count : counts.reshaped()) together += pairsIn(count);
  for (const auto& row : counts.rowwise()) inClasses += pairsIn(row.sum());
  for (const auto& column : counts.colwise()) inClusters += pairsIn(column.sum());
  const double byChance = inClasses * (inClusters / pairsIn(counts.sum()));
  const double most = (inClasses + inClusters) / 2;
  return most > byChance ? (together - byChance) / (most - byChance) : NAN;
}

double purity(const Matrix& counts) {
  if (counts.size() == 0) return NAN;
  return counts.colwise().maxCoeff().sum() / counts.sum();
}

}  // namespace converge::clustering
