#include "numerics/optimization/design.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "numerics/random/generator.h"
#include "numerics/statistics/moments.h"

namespace converge::optimization {
namespace {

// Returns the mean and the scale that it took out.
std::pair<double, double> standardize(Eigen::Ref<Vector> values) {
  const auto n = static_cast<double>(values.size());
  const auto found = moments({values.data(), static_cast<std::size_t>(values.size())});
  const double scale = found.constant() ? 1 : found.deviation * std::sqrt((n - 1) / n);
  values = (values.array() - found.mean) / scale;
  // Under a large offset the mean itself is rounded.
  const double remainder = values.mean();
  values.array() -= remainder;
  return {found.mean + remainder * scale, scale};
}

// The R of a matrix with a diagonal one below it.
Matrix stackedFactor(const Matrix& top, const Vector& diagonal) {
  Matrix stacked = Matrix::Zero(top.rows() + top.cols(), top.cols());
  stacked.topRows(top.rows()) = top;
  stacked.bottomRows(top.cols()).diagonal() = diagonal;
  return triangularFactor(stacked);
}

Matrix undeterminedSlopes(const Design& design) {
  const auto [values, vectors] = singularSystem(design.root);
  const Matrix directions = vectors.rightCols((values.array() <= design.resolution).count());
  // Rounding in a column that takes no part would be magnified by a small scale.
  const Matrix cleaned = directions.unaryExpr(
      [&](double entry) { return std::abs(entry) > design.resolution ? entry : 0; });
  Matrix slopes = design.scales.cwiseInverse().asDiagonal() * cleaned;
  for (auto direction : slopes.colwise()) direction.stableNormalize();
  return slopes;
}

}  // namespace

Design makeDesign(Loss loss, Matrix x, Vector y) {
  const auto count = x.cols();
  Design design{.loss = loss, .means = Vector(count), .scales = Vector(count)};
  for (Index j = 0; j < count; ++j) {
    std::tie(design.means[j], design.scales[j]) = standardize(x.col(j));
  }
  if (loss == Loss::Square) {
    std::tie(design.targetMean, design.targetScale) = standardize(y);
  } else {
    y = 2 * y.array() - 1;
  }
  design.root = stackedFactor(x, Vector::Zero(count)) / std::sqrt(x.rows());
  design.columns = std::move(x);
  design.target = std::move(y);
  const double offset = design.means.cwiseQuotient(design.scales).cwiseAbs().maxCoeff();
  design.resolution = std::clamp(1e-15 * offset, 1e-12, 1e-6);
  design.undetermined = undeterminedSlopes(design);
  return design;
}

Whitening whiten(const Design& design, const Vector& ridge) {
  const Vector lengths = ridge.unaryExpr([](double entry) { return std::hypot(1.0, entry); });
  const Matrix balanced = design.root * lengths.cwiseInverse().asDiagonal();
  const auto [values, vectors] =
      singularSystem(stackedFactor(balanced, ridge.cwiseQuotient(lengths)));
  const auto rank = (values.array() > design.resolution).count();
  const Matrix kept = vectors.leftCols(rank);
  const Matrix shrunk = kept * values.head(rank).cwiseInverse().asDiagonal();
  const Matrix stretched = kept * values.head(rank).asDiagonal();
  return {.lengths = lengths,
          .fromRound = shrunk * kept.transpose(),
          .toRound = stretched * kept.transpose(),
          .fullRank = rank == ridge.size()};
}

RowIndices spreadRows(Index count, Index most) {
  // One at random from each stretch: a fixed stride could fall in step with the order of the rows.
  Random random(0, 0);
  const std::int64_t kept = std::min(count, most);
  RowIndices rows(kept);
  for (std::int64_t k = 0; k < kept; ++k) {
    const auto first = k * count / kept;
    rows[k] = first + random.below((k + 1) * count / kept - first);
  }
  return rows;
}

}  // namespace converge::optimization
