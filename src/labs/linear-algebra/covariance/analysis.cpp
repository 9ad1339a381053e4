#include "labs/linear-algebra/covariance/analysis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "numerics/random/generator.h"

namespace converge::scatter {
namespace {

constexpr double kMostDrawn = 5000;
constexpr std::size_t kMostColours = 10;
constexpr double kMeasuringShare = 0.3;

void checkScales(const Analysis& analysis) {
  const double widest = analysis.givenDeviations.maxCoeff();
  const double bound = analysis.standardised ? 1e300 : 1e130;
  for (Index j = 0; j < analysis.dimension(); ++j) {
    const double deviation = analysis.givenDeviations[j];
    const bool isDwarfed = !analysis.standardised && deviation < 1e-60 * widest;
    if (deviation == 0 || (deviation < bound && deviation > 1 / bound && !isDwarfed)) continue;
    throw InputError(
        "The spread of " + quoted(analysis.source.columns[j]->name) + ", " +
        formatNumber(deviation) + ", is too extreme to compute with. " +
        (analysis.standardised ? "Change its unit." : "Standardise, or change its unit."));
  }
}

}  // namespace

Matrix Cloud::ellipse() const {
  Matrix map = Matrix::Zero(mean.size(), mean.size());
  for (Index j = 0; j < axes.cols(); ++j) map.col(j) = std::sqrt(variances[j]) * axes.col(j);
  return map;
}

double Analysis::measuredVariance(const Vector& direction) const {
  if (predictedVariance(direction) == 0) return 0;
  return (direction[0] * offsets.row(0) + direction[1] * offsets.row(1)).squaredNorm() / divisor();
}

double Analysis::predictedVariance(const Vector& direction) const {
  Vector scaled = Vector::Zero(dimension());
  scaled[source.x] = direction[0] * pair.deviations[0];
  scaled[source.y] = direction[1] * pair.deviations[1];
  return spread->varianceAlong(scaled);
}

double Analysis::meanSquareDistance(const Vector& point) const {
  const Vector offset = point - pair.mean;
  return ((offsets.colwise() - offset) / std::sqrt(count())).squaredNorm();
}

double Analysis::leastMeanSquareDistance() const {
  return pair.deviations.squaredNorm() * divisor() / static_cast<double>(count());
}

Analyser::Analyser(const Inputs& inputs)
    : analysis_{.source = sourceOf(inputs),
                .standardised = inputs.settings.flag("standardize"),
                .dividesByN = inputs.settings.text("divisor") == "n"},
      seed_(inputs.seed) {
  measuring_.emplace(
      [columns = analysis_.source.columns](Index j, CentredData::RowSpan rows, double* out) {
        columns[j]->gather(rows, out);
      },
      analysis_.source.rows, true);
}

double Analyser::advance() {
  if (measuring_) {
    measuring_->measureColumn();
    const Index measured = measuring_->measuredColumns();
    if (measured == analysis_.dimension()) {
      analysis_.spread.emplace(std::move(*measuring_));
      measuring_.reset();
      const double correction = std::sqrt((analysis_.count() - 1) / analysis_.divisor());
      analysis_.givenDeviations = correction * analysis_.spread->deviations();
      checkScales(analysis_);
    }
    return kMeasuringShare * measured / static_cast<double>(analysis_.dimension());
  }
  if (const double share = analysis_.spread->advance(); share < 1) {
    return std::lerp(kMeasuringShare, 0.99, share);
  }
  summarise();
  chooseAxes();
  prepareDrawing();
  return 1;
}

void Analyser::summarise() {
  auto& analysis = analysis_;
  const auto& spread = *analysis.spread;
  analysis.givenMeans.resize(analysis.dimension());
  for (Index j = 0; const double mean : spread.data().means()) {
    analysis.givenMeans[j] = std::abs(mean) > 1e-15 * analysis.givenDeviations[j] ? mean : 0;
    ++j;
  }
  analysis.means = analysis.givenMeans;
  analysis.deviations = analysis.givenDeviations;
  if (analysis.standardised) {
    analysis.means.setZero();
    analysis.deviations = analysis.deviations.cwiseSign();
  }
  analysis.correlation = spread.correlation();
  analysis.covariance = spread.covariance(analysis.deviations);
  analysis.axes = spread.axes(analysis.deviations);
  analysis.flatDirections = spread.flatDirections(analysis.deviations);
}

// The first columns that vary, or failing that the first.
void Analyser::chooseAxes() {
  auto& source = analysis_.source;
  for (const bool mustVary : {true, false}) {
    for (Index j = 0; j < analysis_.dimension(); ++j) {
      if (j == source.x || j == source.y || (mustVary && analysis_.deviations[j] == 0)) continue;
      if (source.x < 0) {
        source.x = j;
      } else if (source.y < 0) {
        source.y = j;
      }
    }
  }
}

void Analyser::prepareDrawing() {
  auto& analysis = analysis_;
  auto& source = analysis.source;
  Random random(seed_, 1);
  for (const auto row : source.rows) {
    if (random.uniform() * analysis.count() < kMostDrawn) analysis.drawnRows.push_back(row);
  }
  if (analysis.drawnRows.size() < source.rows.size()) {
    source.notices.push_back(
        {"points-sampled", "The figures draw a random " + formatCount(analysis.drawnRows.size()) +
                               " of the " + formatCount(source.rows.size(), "row") +
                               ". Every number comes from all of them."});
  }
  const auto* label = labelColumn(*source.table, "");
  if (label != nullptr) analysis.classes = classesOf(*label, analysis.drawnRows);
  if (analysis.classes.names.size() > kMostColours) analysis.classes = {};

  analysis.offsets.resize(2, analysis.count());
  analysis.offsets.row(0) = centred(source.x, source.rows, analysis.standardised);
  analysis.offsets.row(1) = centred(source.y, source.rows, analysis.standardised);
  analysis.pair = cloudOf({source.x, source.y}, analysis.standardised);
  analysis.otherPair = cloudOf({source.x, source.y}, !analysis.standardised);
  if (analysis.dimension() == 3) {
    analysis.triple = cloudOf({source.x, source.y, 3 - source.x - source.y}, analysis.standardised);
  }
}

// As one row.
Matrix Analyser::centred(Index column, const Rows& rows, bool standardised) const {
  const auto& data = analysis_.spread->data();
  const auto& variables = data.variables();
  const auto found = std::ranges::find(variables, column, &CentredData::Variable::source);
  if (found == variables.end()) return Matrix::Zero(1, std::ssize(rows));
  const double unit = standardised ? analysis_.givenDeviations[column] : 1;
  return data.block(rows, found - variables.begin(), 1).transpose() *
         (found->moments.deviation / unit);
}

Cloud Analyser::cloudOf(const std::vector<Index>& columns, bool standardised) const {
  const auto& analysis = analysis_;
  const Index size = std::ssize(columns);
  const auto& rows = analysis.drawnRows;
  Cloud cloud{.standardised = standardised,
              .mean = Vector::Zero(size),
              .deviations = Vector::Zero(size),
              .places = Matrix(size, std::ssize(rows)),
              .variances = Vector::Zero(size)};
  Vector chosen = Vector::Zero(analysis.dimension());
  for (Index i = 0; i < size; ++i) {
    const Index j = columns[i];
    const auto& column = *analysis.source.columns[j];
    const double deviation = analysis.givenDeviations[j];
    cloud.labels.push_back(standardised ? column.name + ", standardised" : column.title());
    cloud.deviations[i] = chosen[j] = standardised && deviation > 0 ? 1 : deviation;
    if (standardised) {
      cloud.places.row(i) = centred(j, rows, true);
      continue;
    }
    cloud.mean[i] = analysis.givenMeans[j];
    for (Index k = 0; k < cloud.places.cols(); ++k) cloud.places(i, k) = column.number(rows[k]);
  }
  // Beside a standardised analysis, the given scales may be too extreme for an ellipse.
  const bool needsAxes = standardised || !analysis.standardised;
  if (!needsAxes) return cloud;
  const auto [variances, directions] = analysis.spread->axes(chosen);
  cloud.variances.head(variances.size()) = variances;
  cloud.axes.resize(size, variances.size());
  for (Index i = 0; i < size; ++i) cloud.axes.row(i) = directions.row(columns[i]);
  return cloud;
}

}  // namespace converge::scatter
