#include "labs/probability/max-entropy/generative.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/shared/ensemble.h"

namespace converge::max_entropy {
namespace {

using ensemble::standardError;

ResultTable sampleTable(const Fit& fit, std::size_t count, std::size_t maxRows) {
  std::vector<Numbers> cells(fit.columns().size());
  for (std::size_t i = 0; i < std::min(count, maxRows); ++i) {
    const auto row = fit.restored(fit.sample(i));
    for (std::size_t j = 0; j < row.size(); ++j) cells[j].push_back(row[j]);
  }
  ResultTable table{"samples", "Generated samples"};
  for (std::size_t j = 0; j < cells.size(); ++j) {
    table.columns.push_back(
        {fit.columns()[j]->name, fit.columns()[j]->title(), std::move(cells[j])});
  }
  if (count > maxRows) table.totalRows = count;
  return table;
}

}  // namespace

GenerativeLab::GenerativeLab(const Inputs& inputs)
    : preparing_(std::in_place, inputs), length_(inputs.settings.integer("samples")) {}

double GenerativeLab::prepare() {
  const double share = preparing_->prepare();
  if (share < 1) return share;
  fit_ = std::make_shared<const Fit>(std::move(*preparing_));
  preparing_.reset();
  moments_.resize(fit_->data().cols());
  return 1;
}

void GenerativeLab::step() {
  const Vector sample = fit_->sample(count_++);
  double squares = 0;
  double outside = 0;
  for (Index j = 0; j < sample.size(); ++j) {
    const auto& column = fit_->data().variables()[j].moments;
    const double value = fit_->restored(j, sample[j]);
    moments_[j].add(sample[j]);
    squares += std::pow(column.deviation * sample[j], 2);
    outside += value < column.min || value > column.max ? 1 : 0;
  }
  spread_.add(squares / fit_->totalVariance());
  outside_.add(outside / static_cast<double>(fit_->columns().size()));
  for (const int axis : {0, 1}) {
    const Index j = fit_->shownVariable(axis);
    shownValues_[axis].push_back(fit_->restored(j, sample[j]));
  }

  if (!progress_.x.empty() && count_ < 1.05 * progress_.x.back()) return;
  if (fit_->image()) {
    if (pictures_.size() < kPictures) pictures_.emplace_back();
    pictures_[progress_.x.size() % kPictures] = {count_, fit_->restored(sample)};
  }
  const double error = count_ > 1 ? standardError(spread_) : 0;
  progress_.x.push_back(count_);
  progress_.low.push_back(spread_.mean() - error);
  progress_.high.push_back(spread_.mean() + error);
}

Report GenerativeLab::report() const {
  const double total = fit_->totalVariance();
  const double error = total * standardError(spread_);
  const auto rows = static_cast<double>(fit_->data().rows());
  const bool singular = fit_->gaussian().rank() < std::ssize(fit_->columns());
  return {
      .sentence = "Generated " + formatCount(count_, "sample") + " from the Gaussian fitted to " +
                  formatCount(fit_->data().rows(), "row") + " of " +
                  formatCount(fit_->columns().size(), fit_->image() ? "pixel" : "column") + ".",
      .metrics = {{"total_variance", "Variance of the samples", total * spread_.mean(),
                   "Their mean squared distance from the data's mean.",
                   std::isfinite(error) ? std::optional(error) : std::nullopt},
                  {.key = "total_variance_error",
                   .label = "Its standard error",
                   .value = error,
                   .help = "The samples are independent.",
                   .quiet = true},
                  {"exact_total_variance", "Variance of the data", total,
                   "Summed over the columns, and dividing by n − 1. The Gaussian has just this."},
                  {"total_variance_over_n", "The same, over n", total * (rows - 1) / rows,
                   "The data's variance, dividing by n as some courses do."},
                  {.key = "outside",
                   .label = "Outside the data's range",
                   .value = outside_.mean(),
                   .help = "The share of generated values below or above all of their column.",
                   .percent = true},
                  {"rank", "Directions", static_cast<double>(fit_->gaussian().rank()),
                   "The rank of the covariance Σ."},
                  {.key = "entropy",
                   .label = "Entropy H",
                   .value = singular ? NAN : fit_->gaussian().entropy(),
                   .help = "½ ln det(2πeΣ), in nats: no law with this covariance has more.",
                   .quiet = singular}},
      .notices = fit_->notices(),
      .hints = {{.key = "columns", .chosen = namesOf(fit_->columns())}}};
}

ResultTable GenerativeLab::columnTable() const {
  const auto& data = fit_->data();
  Numbers deviations(fit_->columns().size());
  Numbers sampleMeans = data.means();
  Numbers errors = deviations;
  Numbers sampleDeviations = deviations;
  for (Index j = 0; j < data.cols(); ++j) {
    const Index column = data.variables()[j].source;
    deviations[column] = data.divisor(j);
    sampleMeans[column] = fit_->restored(j, moments_[j].mean());
    errors[column] = data.divisor(j) * standardError(moments_[j]);
    sampleDeviations[column] = data.divisor(j) * moments_[j].deviation();
  }
  return {"columns",
          "Data and samples",
          {{"column", "Column", namesOf(fit_->columns())},
           {"mean", "Mean of the data", data.means()},
           {"sample_mean", "Mean of the samples", sampleMeans},
           {"error", "Error", errors},
           {"deviation", "Deviation of the data", deviations},
           {"sample_deviation", "Deviation of the samples", sampleDeviations}}};
}

std::vector<ResultTable> GenerativeLab::tables(std::size_t maxRows) const {
  return {columnTable(), sampleTable(*fit_, count_, maxRows)};
}

}  // namespace converge::max_entropy
