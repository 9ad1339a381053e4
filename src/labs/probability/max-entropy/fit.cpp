#include "labs/probability/max-entropy/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/picture_sheet.h"

namespace converge::max_entropy {
namespace {

constexpr std::size_t kMostColumns = 1024;
// Of rows × columns².
constexpr double kMostWork = 1e11;
constexpr Index kCellsPerSlice = 500'000;
constexpr std::size_t kMostShownRows = 3000;
constexpr double kMeasuringShare = 0.1;

Rows rowsOfGroup(Rows rows, const Column* label, const std::string& group) {
  if (group.empty()) return rows;
  if (!label) throw InputError("To fit one group, choose the column that names the groups.");
  const auto names = classesOf(*label, rows).names;
  std::erase_if(rows, [&](std::uint32_t row) { return label->text(row) != group; });
  if (!rows.empty()) return rows;
  throw InputError("No row has " + quoted(group) + " under " + quoted(label->name) + ". It holds " +
                   formatList(names, 10) + ".");
}

void checkSize(std::size_t rows, std::size_t columns) {
  if (columns == 0) throw InputError("A Gaussian needs a column of numbers, and there is none.");
  if (rows < 2) throw InputError("A variance needs two complete rows or more.");
  if (columns > kMostColumns || rows * std::pow(columns, 2) > kMostWork) {
    throw InputError("The data is too large here, with " + formatCount(rows, "row") + " and " +
                     formatCount(columns, "column") + ". The limits are " +
                     formatCount(kMostColumns, "column") + ", and 10¹¹ for rows × columns².");
  }
}

}  // namespace

Fit::Fit(const Inputs& inputs)
    : table_(inputs.data),
      seed_(inputs.seed),
      correlated_(inputs.settings.text("covariance") == "full") {
  const auto& settings = inputs.settings;
  const Column* label = labelColumn(*table_, settings.text("label"));
  const auto taken = settings.text("label").empty() ? ColumnList{} : ColumnList{label};
  columns_ = featureColumns(*table_, settings.names("columns"), taken, notices_);
  image_ = pictureShape(*table_, columns_);
  auto rows =
      rowsOfGroup(usableRows(*table_, columns_, settings, notices_), label, settings.text("group"));
  checkSize(rows.size(), columns_.size());
  measuring_.emplace([columns = columns_](Index j, CentredData::RowSpan wanted,
                                          double* out) { columns[j]->gather(wanted, out); },
                     std::move(rows), true);
}

double Fit::prepare() {
  if (measuring_) {
    const Index all = std::ssize(columns_);
    const Index last =
        std::min(measuring_->measuredColumns() + kCellsPerSlice / measuring_->rows() + 1, all);
    while (measuring_->measuredColumns() < last) measuring_->measureColumn();
    if (last < all) return kMeasuringShare * last / all;
    if (measuring_->cols() == 0) throw InputError("No column varies, so there is nothing to fit.");
    gaussian_.emplace(std::move(*measuring_), correlated_);
    measuring_.reset();
  }
  const double share = gaussian_->prepare();
  if (share < 1) return std::lerp(kMeasuringShare, 0.99, share);
  pickShown();
  if (gaussian_->rank() < std::ssize(columns_)) {
    notices_.push_back({"singular-covariance",
                        "The Gaussian spreads in only " + formatCount(gaussian_->rank()) + " of " +
                            formatCount(columns_.size(), "direction") +
                            ", since columns are constant or follow from others, or rows are few. "
                            "The samples keep to those directions, and the entropy is undefined."});
  }
  return 1;
}

// Of a picture the two liveliest pixels, and otherwise the first two columns.
void Fit::pickShown() {
  std::vector<Index> order(data().cols());
  std::iota(order.begin(), order.end(), 0);
  if (image_) std::ranges::stable_sort(order, {}, [&](Index j) { return -data().divisor(j); });
  shown_ = {order[0], order[order.size() > 1 ? 1 : 0]};

  const auto rows = data().tableRows();
  const std::size_t count = std::min(rows.size(), kMostShownRows);
  for (std::uint64_t i = 0; i < count; ++i) shownRows_.push_back(rows[i * rows.size() / count]);
  for (const int axis : {0, 1}) {
    shownValues_[axis] = columns_[data().variables()[shown_[axis]].source]->gather(shownRows_);
  }
}

Vector Fit::sample(std::uint32_t index) const {
  Random random(seed_, index);
  return gaussian_->draw(random);
}

double Fit::restored(Index variable, double value) const {
  return data().variables()[variable].moments.mean + data().divisor(variable) * value;
}

Numbers Fit::restored(const Vector& row) const {
  Numbers values = data().means();
  for (Index j = 0; j < row.size(); ++j) values[data().variables()[j].source] = restored(j, row[j]);
  return values;
}

double Fit::totalVariance() const {
  double sum = 0;
  for (Index j = 0; j < data().cols(); ++j) sum += std::pow(data().divisor(j), 2);
  return sum;
}

}  // namespace converge::max_entropy
