#include "labs/linear-algebra/pca/analysis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/checks.h"
#include "labs/shared/picture_sheet.h"
#include "numerics/linear_algebra/power_iteration.h"
#include "numerics/random/generator.h"

namespace converge::pca {
namespace {

constexpr Index kCellsPerSlice = 500'000;
// Every picture projects the drawn rows afresh, so their number is bounded.
constexpr Index kMostDrawnCells = 2'000'000;
constexpr Index kMostDrawnRows = 100'000;
constexpr Index kLeastDrawnRows = 200;
constexpr std::size_t kMostColouredClasses = 40;
constexpr std::uint32_t kSampleStream = 1'000'001;
constexpr double kMeasuringShare = 0.1;

// Each subset is equally likely, so a pattern in the order of the rows does no harm.
Rows sampleOf(CentredData::RowSpan rows, std::size_t count, Random random) {
  Rows sample;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (random.below(rows.size() - i) < count - sample.size()) sample.push_back(rows[i]);
  }
  return sample;
}

}  // namespace

Analysis::Analysis(const Inputs& inputs)
    : source_(sourceOf(inputs)),
      label_(labelColumn(*source_.table, inputs.settings.text("label"))),
      standardised_(inputs.settings.flag("standardize")),
      seed_(inputs.seed) {
  const auto taken = inputs.settings.text("label").empty() ? ColumnList{} : ColumnList{label_};
  columns_ = featureColumns(*source_.table, inputs.settings.names("columns"), taken, notices_);
  auto rows = usableRows(*source_.table, columns_, inputs.settings, notices_);
  checkSize(rows.size(), columns_.size());
  measuring_.emplace([columns = columns_](Index j, CentredData::RowSpan wanted,
                                          double* out) { columns[j]->gather(wanted, out); },
                     std::move(rows), standardised_);
}

double Analysis::prepare() {
  if (measuring_) {
    const Index last = std::min<Index>(
        measuring_->measuredColumns() + kCellsPerSlice / measuring_->rows() + 1, columns_.size());
    while (measuring_->measuredColumns() < last) measuring_->measureColumn();
    if (last == std::ssize(columns_)) startDecomposing();
    return kMeasuringShare * last / static_cast<double>(columns_.size());
  }
  if (covariance_->done()) {
    addDataNotices(*covariance_, columns_, notices_);
    prepareDrawing();
    colourRows();
    return 1;
  }
  covariance_->step();
  checkCarefulSize(*covariance_);
  // The share stands still for a while if the work has had to start again.
  progress_ = std::max(progress_, covariance_->progress());
  return std::lerp(kMeasuringShare, 0.99, progress_);
}

void Analysis::startDecomposing() {
  checkScales(*measuring_, columns_, standardised_);
  covariance_.emplace(std::move(*measuring_));
  measuring_.reset();
}

void Analysis::prepareDrawing() {
  const Index most =
      std::clamp(kMostDrawnCells / (data().cols() + 1), kLeastDrawnRows, kMostDrawnRows);
  drawnRows_ = sampleOf(data().tableRows(), most, Random(seed_, kSampleStream));
  drawn_ = data().block(drawnRows_);
  if (data().rows() > most) {
    notices_.push_back({"points-sampled", "The figures draw a random " + formatCount(most) +
                                              " of the " + formatCount(data().rows(), "row") +
                                              ". Every number comes from all of them."});
  }
  const Index count = std::min<Index>(3, spectrum().rank());
  const Matrix exact = eigenvectors(covariance_->reduced(), spectrum(), count);
  exactAxes_ = oriented(covariance_->toAxes(exact.leftCols(count)));
  for (Index j = 0; j < count; ++j) {
    const Vector scores = drawn_ * exactAxes_.col(j) * data().unit();
    extents_.push_back({scores.minCoeff(), scores.maxCoeff()});
  }
}

Classes Analysis::colours(const Rows& rows) const {
  auto classes = label_ ? classesOf(*label_, rows) : Classes{};
  return classes.names.size() <= kMostColouredClasses ? std::move(classes) : Classes{};
}

void Analysis::colourRows() {
  classes_ = colours(drawnRows_);
  if (!label_ || !classes_.ofRow.empty()) return;
  notices_.push_back(
      {"label-unused", "The points are not coloured: " + quoted(label_->name) + " has more than " +
                           formatCount(kMostColouredClasses, "different value") + "."});
}

std::optional<ImageShape> Analysis::image() const { return pictureShape(*source_.table, columns_); }

double Analysis::variance(Index j) const {
  return j < spectrum().values.size() ? spectrum().values[j] * data().unit() * data().unit() : 0;
}

double Analysis::share(Index j) const {
  return (j < spectrum().values.size() ? spectrum().values[j] : 0) / spectrum().values.sum();
}

Matrix Analysis::oriented(Matrix axes) const {
  for (Index j = 0; j < axes.cols(); ++j) {
    const bool follows = j < exactAxes_.cols() && spectrum().tieOf(j).size() == 1;
    const double sign = follows ? axes.col(j).dot(exactAxes_.col(j)) : leadingSign(axes.col(j));
    if (sign < 0) axes.col(j) *= -1;
  }
  return axes;
}

Vector Analysis::overAllColumns(const Vector& varying) const {
  Vector all = Vector::Zero(std::ssize(columns_));
  for (Index j = 0; j < varying.size(); ++j) all[data().variables()[j].source] = varying[j];
  return all;
}

}  // namespace converge::pca
