#include "labs/learning/k-means/cloud.h"

#include <algorithm>
#include <cmath>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/learning/k-means/simulated.h"

namespace converge::kmeans {
namespace {

constexpr std::size_t kCellsPerSlice = 400'000;
constexpr std::size_t kMostClasses = 100;
// Squared distances must stay far from overflow and underflow.
constexpr double kWidestSpread = 1e130;

bool holdsBytes(const Column* column) {
  return std::holds_alternative<std::vector<std::uint8_t>>(column->cells);
}

}  // namespace

Cloud::Cloud(const Inputs& inputs)
    : table_(inputs.data ? inputs.data : simulatedTable(inputs.settings.text(kDatasetKey))),
      label_(labelColumn(*table_, inputs.settings.text("label"))),
      standardised_(inputs.settings.flag("standardize")) {
  const auto& settings = inputs.settings;
  const auto taken = settings.text("label").empty() ? ColumnList{} : ColumnList{label_};
  columns_ = featureColumns(*table_, settings.names("columns"), taken, notices_);
  if (columns_.empty()) {
    throw InputError("Clustering needs a column of numbers, and this data has none.");
  }
  if (settings.names("columns").empty() && settings.text(kDatasetKey) == kOwnData &&
      !table_->image) {
    Names names;
    for (const auto* column : columns_) names.push_back(quoted(column->name));
    noteGuessedColumns(*table_, "the rows are to be clustered by " + formatList(names), notices_);
  }
  rows_ = usableRows(*table_, columns_, settings, notices_);
  const auto k = static_cast<std::size_t>(settings.integer("k"));
  if (rows_.size() < k) {
    throw InputError("With k = " + formatCount(k) + " there must be at least " +
                     formatCount(k, "complete row") + ", and this data has " +
                     formatCount(rows_.size()) + ".");
  }
}

double Cloud::read() {
  if (!points_) {
    const bool bytes = !standardised_ && std::ranges::all_of(columns_, holdsBytes);
    points_ = std::make_shared<clustering::PointSet>(rows_.size(), columns_.size(), bytes);
  }
  const auto last = std::min(moments_.size() + kCellsPerSlice / rows_.size() + 1, columns_.size());
  while (moments_.size() < last) readColumn();
  if (last < columns_.size()) return static_cast<double>(last) / columns_.size();

  noteColumns();
  if (label_) classes_ = classesOf(*label_, rows_);
  if (classes_.names.size() > kMostClasses) {
    classes_ = {};
    notices_.push_back({"label-unused", "The clusters are not compared with " +
                                            quoted(label_->name) + ": it has more than " +
                                            formatCount(kMostClasses, "different value") + "."});
  }
  return 1;
}

void Cloud::readColumn() {
  const auto j = std::ssize(moments_);
  auto values = columns_[j]->gather(rows_);
  const auto& found = moments_.emplace_back(moments(values));
  if (!found.constant()) {
    const double spread = found.deviation / scale(j);
    if (!(spread < kWidestSpread && spread > 1 / kWidestSpread)) {
      throw InputError("The spread of " + quoted(columns_[j]->name) +
                       " is too extreme to compute with. Standardise, or change its unit.");
    }
    totalInertia_ += static_cast<double>(rows_.size() - 1) * spread * spread;
  }
  if (standardised_) {
    for (double& value : values) value = (value - offset(j)) / scale(j);
  }
  points_->setCoordinate(j, values);
}

void Cloud::noteColumns() {
  const auto spreadOf = [](const Moments& each) { return each.constant() ? 0 : each.deviation; };
  const auto widest = std::ranges::max_element(moments_, {}, spreadOf);
  const double inertia = static_cast<double>(rows_.size() - 1) * std::pow(spreadOf(*widest), 2);
  const auto varying = std::ranges::count(moments_, false, &Moments::constant);
  if (standardised_ || varying < 2 || inertia < 0.95 * totalInertia_) return;
  notices_.push_back(
      {"dominant-column", quoted(columns_[widest - moments_.begin()]->name) +
                              " alone holds over 95 % of the variance, so the other columns have "
                              "little say. If they have different units, standardise them."});
}

double Cloud::scale(Index column) const {
  return standardised_ && !moments_[column].constant() ? moments_[column].deviation : 1;
}

Numbers Cloud::inDataUnits(const Matrix& centres) const {
  Numbers numbers(centres.size());
  for (Index at = 0; at < centres.size(); ++at) {
    numbers[at] = offset(at % dimensions()) + scale(at % dimensions()) * centres(at);
  }
  return numbers;
}

Matrix Cloud::centresFrom(const Numbers& numbers, Index k) const {
  if (std::ssize(numbers) != k * dimensions()) {
    throw InputError("With k = " + formatCount(k) + " and " + formatCount(dimensions(), "column") +
                     ", the given centres must be " + formatCount(k * dimensions(), "number") +
                     ", not " + formatCount(numbers.size()) +
                     ". Change k or the start to forget them.");
  }
  Matrix centres(dimensions(), k);
  for (Index at = 0; at < centres.size(); ++at) {
    const Index j = at % dimensions();
    centres(at) = (numbers[at] - offset(j)) / scale(j);
    if (std::abs(numbers[at] - moments_[j].mean) / scale(j) < 1e10 * kWidestSpread) continue;
    throw InputError("A given centre is too far from the data to compute with.");
  }
  return centres;
}

}  // namespace converge::kmeans
