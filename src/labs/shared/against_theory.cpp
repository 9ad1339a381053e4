#include "labs/shared/against_theory.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "lab/wording.h"

namespace converge::walks {

void addMetric(Report& report, Metric metric) {
  const auto error = metric.error;
  if (error && !(*error > 0)) metric.error.reset();
  report.metrics.push_back(metric);
  if (!error) return;
  report.metrics.push_back({.key = metric.key + "_error",
                            .label = metric.label + ", error",
                            .value = *error,
                            .help = "One standard error.",
                            .quiet = true});
}

void addEstimate(Report& report, const Measured& measured) {
  const auto& [key, label, help, estimate, quiet] = measured;
  addMetric(report, {key, label, estimate.value, help, estimate.error, false, quiet});
}

void addComparison(Report& report, const Measured& measured, double exact,
                   const std::string& exactLabel) {
  addEstimate(report, measured);
  report.metrics.push_back({.key = "exact_" + measured.key,
                            .label = exactLabel.empty() ? measured.label + ", exact" : exactLabel,
                            .value = exact,
                            .help = "What theory gives.",
                            .quiet = exactLabel.empty() || std::isnan(exact)});
}

std::string comparedWith(const Estimate& estimate, double exact) {
  auto text = formatEstimate(estimate.value, estimate.error);
  if (std::isnan(exact)) return text;
  const double distance = std::round(10 * std::abs(estimate.value - exact) / estimate.error) / 10;
  text += std::isfinite(distance) ? ", which is " + formatNumber(distance) + " error bars from"
                                  : ", against";
  return text + " the exact " + formatNumber(exact, 5);
}

Bars barsOf(const Histogram& histogram) {
  Bars bars{.width = histogram.width()};
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    bars.position.push_back(histogram.centre(bin));
    bars.length.push_back(histogram.density(bin));
  }
  return bars;
}

Bars barsOf(const GroupHistogram& histogram) {
  const auto points = errorBarsOf(histogram);
  return {points.x, points.y, points.x[1] - points.x[0]};
}

ErrorBars errorBarsOf(const GroupHistogram& histogram) {
  ErrorBars bars;
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    append(bars, histogram.centre(bin), histogram.density(bin));
  }
  return bars;
}

void append(ErrorBars& bars, double x, const Estimate& estimate) {
  bars.x.push_back(x);
  bars.y.push_back(estimate.value);
  bars.error.push_back(estimate.error);
}

ResultTable tableOf(const ErrorBars& bars, std::string key, std::string title,
                    const std::string& xKey, const std::string& yKey) {
  const auto column = [](const std::string& name, const Numbers& values) {
    auto label = name;
    std::ranges::replace(label, '_', ' ');
    return ResultColumn{name, label, values};
  };
  return {std::move(key),
          std::move(title),
          {column(xKey, bars.x), column(yKey, bars.y), column("error", bars.error)}};
}

bool isLogStep(std::int64_t step) {
  const auto count = static_cast<std::uint64_t>(step);
  return count % std::max<std::uint64_t>(1, std::bit_floor(count) / 8) == 0;
}

void EstimateTrace::add(double x, const Estimate& estimate) {
  if (!points_.x.empty() || estimate.error > 0) append(points_, x, estimate);
}

std::vector<Layer> EstimateTrace::layers(const std::string& name) const {
  Band band{points_.x, points_.y, points_.y};
  for (std::size_t i = 0; i < band.x.size(); ++i) {
    band.low[i] -= points_.error[i];
    band.high[i] += points_.error[i];
  }
  return {{"", std::move(band), {.opacity = 0.25}}, {name, Line{points_.x, points_.y}}};
}

}  // namespace converge::walks
