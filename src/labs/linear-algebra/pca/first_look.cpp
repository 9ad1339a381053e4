#include "labs/linear-algebra/pca/first_look.h"

#include <algorithm>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/figures.h"
#include "labs/shared/matrix_display.h"
#include "numerics/linear_algebra/power_iteration.h"
#include "numerics/linear_algebra/product_of.h"

namespace converge::pca {
namespace {

// Of rows × columns × the smaller of the two: with less, the real picture comes soon enough.
constexpr double kLeastWorkToLook = 5e9;
constexpr Index kCellsPerLook = 500'000;
constexpr Index kMostLookedCells = 3'000'000;
constexpr int kTurnsPerLook = 3;
// Spare axes make the first two settle in a few turns, however close their variances are.
constexpr Index kLookingAxes = 8;
constexpr std::uint32_t kLookStream = 1'000'002;

// Centred, and in the units of the scores. Empty if their squares would not be safe.
Matrix sampleMatrix(const Analysis& analysis, const Rows& rows) {
  Matrix sample(rows.size(), analysis.columns().size());
  for (Index j = 0; j < sample.cols(); ++j) {
    auto column = sample.col(j);
    analysis.columns()[j]->gather(rows, column.data());
    const auto found = moments({column.data(), rows.size()});
    const double unit = analysis.standardised() && !found.constant() ? found.deviation : 1;
    column = (column.array() - found.mean) * (1 / unit);
  }
  const double size = sample.squaredNorm();
  return size > 1e-100 && size < 1e100 ? std::move(sample) : Matrix();
}

void orthonormaliseAll(Matrix& vectors) {
  for (Index j = 0; j < vectors.cols(); ++j) orthonormalise(vectors, j);
}

// The two leading eigenvectors of a small matrix.
Matrix leadingPair(const Matrix& small) {
  Matrix pair = Matrix::Identity(small.rows(), 2);
  for (int step = 0; step < 300; ++step) {
    pair = small.lazyProduct(pair).eval();
    orthonormaliseAll(pair);
  }
  return pair;
}

}  // namespace

bool FirstLook::isWorthTaking(const Analysis& analysis) {
  const double rows = analysis.rows().size();
  const double columns = analysis.columns().size();
  return rows * columns * std::min(rows, columns) >= kLeastWorkToLook;
}

FirstLook::FirstLook(const Analysis& analysis, std::uint32_t seed)
    : random_(seed, kLookStream),
      rows_(analysis.rows().begin(), analysis.rows().end()),
      axes_(analysis.columns().size(), 0) {
  resizeIterate(axes_, std::min(kLookingAxes, axes_.rows()), seed);
}

// Fisher and Yates's shuffle, only as far as it is needed.
Rows FirstLook::growSample(Index count) {
  for (; sampled_ < std::min(count, std::ssize(rows_)); ++sampled_) {
    std::swap(rows_[sampled_], rows_[sampled_ + random_.below(rows_.size() - sampled_)]);
  }
  Rows sample(rows_.begin(), rows_.begin() + sampled_);
  std::ranges::sort(sample);
  return sample;
}

// Subspace iteration with XᵀX. Returns the scores on the two best directions within the subspace.
Matrix FirstLook::turnAxes(const Matrix& sample) {
  Matrix scores = productOf(sample, axes_);
  for (int turn = 0; turn < kTurnsPerLook; ++turn) {
    axes_ = productOf(scores.transpose(), sample).transpose();
    orthonormaliseAll(axes_);
    scores = productOf(sample, axes_);
  }
  Matrix best = leadingPair(productOf(scores.transpose(), scores));
  for (auto direction : best.colwise()) direction *= leadingSign(axes_ * direction);
  return productOf(scores, best);
}

std::vector<Figure> FirstLook::refine(const Analysis& analysis) {
  const Index columns = axes_.rows();
  const Rows rows =
      growSample(std::min(sampled_ + kCellsPerLook / columns + 2, kMostLookedCells / columns));
  const Matrix sample = sampleMatrix(analysis, rows);
  if (sample.size() == 0) return {};
  const Matrix scores = turnAxes(sample);
  Layer layer = rowLayer(rows, analysis.colours(rows), rows.size());
  auto& points = std::get<Points>(layer.mark);
  points.x = entriesOf(scores.col(0));
  points.y = entriesOf(scores.col(1));
  return {
      {.id = "first-look",
       .title = "A first look, from " + formatCount(rows.size()) + " of the " +
                formatCount(rows_.size(), "row"),
       .description =
           "A random sample of the rows, along its own two directions of greatest variance. "
           "It gives way to the run on all the rows.",
       .hint = "A quick estimate. The run on all the rows comes next, and starts from random axes.",
       .equalScales = true,
       .x = {.label = "about PC1"},
       .y = {.label = "about PC2"},
       .layers = {std::move(layer)}}};
}

}  // namespace converge::pca
