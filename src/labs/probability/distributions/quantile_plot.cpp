#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/distributions/experiments.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"
#include "numerics/probability/correlation.h"

namespace converge::probability {
namespace {

constexpr std::size_t kMostValues = 100'000;
constexpr std::size_t kSimulationsShown = 12;

// The column in rising order, beside the law's quantiles.
struct QuantilePairs {
  ColumnValues column;
  Numbers quantiles;
  Correlation line;
  // The ranks that are drawn: both ends in full, and some of the middle.
  std::vector<std::size_t> shown;
};

ColumnValues inRisingOrder(const ColumnValues& column) {
  Indices order(column.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](auto i) { return column.values[i]; });
  auto sorted = column;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    sorted.values[rank] = column.values[order[rank]];
    sorted.rows[rank] = column.rows[order[rank]];
  }
  return sorted;
}

// Values on a coarse grid make a staircase, which lowers r whatever their shape.
void noteRounding(ColumnValues& sorted) {
  auto distinct = sorted.values;
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  if (distinct.size() * distinct.size() > 10 * sorted.values.size() ||
      2 * distinct.size() > sorted.values.size()) {
    return;
  }
  sorted.remarks.notices.push_back(
      {"many-ties",
       "Only " + formatCount(distinct.size()) +
           " different values occur, which a continuous law would never give. If they are "
           "rounded, that alone can make the p-value small.",
       true});
}

std::vector<std::size_t> ranksToShow(std::size_t count) {
  std::vector<std::size_t> ranks;
  for (std::size_t rank = 0; rank < count; rank += 1 + std::min(rank, count - 1 - rank) / 150) {
    ranks.push_back(rank);
  }
  return ranks;
}

// Each step draws a sample of the same size from the law, to show how straight its plot would be.
class QuantilePlot : public CopyableLab<QuantilePlot> {
 public:
  explicit QuantilePlot(const Inputs& inputs)
      : law_(chosenLaw(inputs.settings)),
        lawName_(inputs.settings.optionLabel(kLawKey)),
        pairs_(
            std::make_shared<QuantilePairs>(inRisingOrder(chosenValues(inputs, 3, kMostValues)))),
        random_(inputs.seed, 0) {}

  double prepare() override;
  void step() override;
  void update(const Settings& /*settings*/) override {}
  Status status() const override {
    return simulated_.size() < length() ? Status::Running : Status::Finished;
  }
  double pace() const override {
    return quickeningPace(std::ssize(simulated_), static_cast<std::int64_t>(length()));
  }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {plotFigure(), histogramFigure(), straightnessFigure()};
  }
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  std::size_t count() const { return pairs_->column.values.size(); }
  std::size_t length() const { return count() <= 5000 ? 999 : 99; }
  Figure plotFigure() const;
  Figure histogramFigure() const;
  Figure straightnessFigure() const;

  SharedLaw law_;
  std::string lawName_;
  // Changed only while preparing.
  std::shared_ptr<QuantilePairs> pairs_;
  Random random_;
  // The correlation of each simulated plot, and the first few plots.
  Numbers simulated_;
  Line examples_;
  std::size_t asBent_ = 0;
};

double QuantilePlot::prepare() {
  auto& quantiles = pairs_->quantiles;
  for (int i = 0; i < 500 && quantiles.size() < count(); ++i) {
    quantiles.push_back(law_->quantile(plottingPosition(quantiles.size(), count())));
  }
  if (quantiles.size() < count())
    return static_cast<double>(quantiles.size()) / static_cast<double>(count());
  if (quantiles.front() == quantiles.back()) {
    throw InputError("Every quantile of this law is " + formatNumber(quantiles[0]) +
                     " for so few values, so there is no plot. Change its parameters.");
  }
  pairs_->line = correlationOf(quantiles, pairs_->column.values);
  if (!law_->isDiscrete()) noteRounding(pairs_->column);
  pairs_->shown = ranksToShow(count());
  return 1;
}

void QuantilePlot::step() {
  Numbers sample(count());
  for (double& value : sample) value = law_->draw(random_);
  std::ranges::sort(sample);
  const auto own = correlationOf(pairs_->quantiles, sample);
  // Ties, and samples without any spread, count in the law's favour.
  if (!(own.value > pairs_->line.value + 1e-14)) ++asBent_;
  simulated_.push_back(std::isnan(own.value) ? 0 : own.value);
  if (simulated_.size() > kSimulationsShown) return;
  for (const auto rank : pairs_->shown) {
    examples_.x.push_back(pairs_->quantiles[rank]);
    examples_.y.push_back(pairs_->line.intercept +
                          pairs_->line.slope * (sample[rank] - own.intercept) / own.slope);
  }
  examples_.x.push_back(NAN);
  examples_.y.push_back(NAN);
}

Report QuantilePlot::report() const {
  const auto& line = pairs_->line;
  const double pValue =
      static_cast<double>(asBent_ + 1) / static_cast<double>(simulated_.size() + 1);
  auto report = pairs_->column.remarks;
  report.sentence = "Of " + formatCount(simulated_.size(), "simulated sample") + ", " +
                    formatCount(asBent_) + " bent as far from a line as the data";
  report.sentence += status() == Status::Running ? "."
                     : pValue <= 0.05
                         ? ": there is evidence that its shape is not that of this law."
                         : ": its shape gives no reason to reject this law.";
  report.metrics = {
      {"count", "Values", static_cast<double>(count()), "The rows that are used."},
      {"qq_correlation", "Straightness r", line.value,
       "The correlation of the plot. It is 1 for a line."},
      {"p_value", "p-value, simulated", simulated_.empty() ? NAN : pValue,
       "The share of samples, the data among them, with so low an r. It cannot fall below one over "
       "their number."},
      {"qq_slope", "Slope", line.slope, "Against a standard normal law, it estimates σ."},
      {"qq_intercept", "Intercept", line.intercept,
       "Against a standard normal law, it estimates μ."}};
  report.notices.push_back(
      {"shape-only",
       "Only the shape is compared: the line takes up any shift and any change of scale. If the "
       "law holds just as it is set, the slope is near 1 and the intercept near 0."});
  return report;
}

Figure QuantilePlot::plotFigure() const {
  const auto& [column, quantiles, line, shown] = *pairs_;
  Points points{.radius = 2.5F};
  for (const auto rank : shown) {
    points.x.push_back(quantiles[rank]);
    points.y.push_back(column.values[rank]);
    points.rows.push_back(column.rows[rank]);
  }
  const auto onLine = [&](double x) { return pairs_->line.intercept + pairs_->line.slope * x; };
  return {.id = "quantiles",
          .title = "Q–Q plot",
          .description =
              "The sorted values against the law's quantiles. The grey lines are samples of the "
              "same size from the law itself.",
          .x = {.label = "quantile of the law (" + lawName_ + ")"},
          .y = {.label = column.title},
          .layers = {{"simulated",
                      examples_,
                      {.ink = Ink::Muted, .width = 1, .opacity = 0.5F, .ignoredByAxes = true}},
                     {"data", points},
                     {"line", graphOf(onLine, {quantiles.front(), quantiles.back()}, 2), kTheory}}};
}

Figure QuantilePlot::histogramFigure() const {
  const auto& values = pairs_->column.values;
  const bool whole = std::ranges::all_of(
      values, [](double x) { return x == std::round(x) && std::abs(x) < 1e15; });
  const int bins = std::clamp(static_cast<int>(1.3 * std::sqrt(count())), 5, 60);
  const auto histogram = filled(binsOver(windowOf(values), whole ? 1 : 0, bins), values);
  const auto& line = pairs_->line;
  const auto moved = [&](double x) {
    return law_->density((x - line.intercept) / line.slope) / line.slope;
  };
  const auto asSet = [&](double x) { return law_->density(std::round(x)); };
  Figure figure{
      .id = "histogram",
      .title = "Histogram",
      .description =
          "The values, under the law. A continuous law is shifted and scaled as the line says.",
      .x = {.label = pairs_->column.title},
      .y = {.label = "density"},
      .layers = {{"law",
                  law_->isDiscrete() ? graphOf(asSet, extentOf(histogram))
                                     : graphOf(moved, extentOf(histogram)),
                  kTheory}}};
  underlay(figure, "data", histogram);
  return figure;
}

Figure QuantilePlot::straightnessFigure() const {
  const double observed = pairs_->line.value;
  const double least =
      std::accumulate(simulated_.begin(), simulated_.end(), std::min(observed, 1 - 1e-9),
                      [](double a, double b) { return std::min(a, b); });
  const Interval window{least - (1 - least) / 10, 1};
  return {
      .id = "straightness",
      .title = "How straight the law's own samples are",
      .description = "The correlation r of each simulated plot, and that of the data.",
      .x = {.label = "r", .range = window},
      .y = {.label = "density"},
      .layers = {
          {"simulated", histogramBars(filled(binsOver(window), simulated_)), {.ink = Ink::Muted}},
          {"", Rule{observed, true, "data"}}}};
}

std::vector<ResultTable> QuantilePlot::tables(std::size_t maxRows) const {
  const auto rows = static_cast<std::ptrdiff_t>(std::min(count(), maxRows));
  const auto head = [&](const Numbers& all) { return Numbers(all.begin(), all.begin() + rows); };
  ResultTable table{"quantiles",
                    "The Q–Q plot",
                    {{"quantile", "Quantile of the law", head(pairs_->quantiles)},
                     {"value", "Sorted value", head(pairs_->column.values)}}};
  if (count() > maxRows) table.totalRows = count();
  return {table};
}

}  // namespace

std::unique_ptr<Lab> startQuantilePlot(const Inputs& inputs) {
  return std::make_unique<QuantilePlot>(inputs);
}

}  // namespace converge::probability
