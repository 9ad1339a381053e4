#include "labs/shared/law_plots.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::probability {
namespace {

constexpr double kMostSteps = 150;

Interval windowFrom(const std::function<double(double)>& quantile) {
  const double reach = 3.5 * (quantile(0.75) - quantile(0.25));
  Interval window{quantile(1e-4), quantile(1 - 1e-4)};
  if (reach > 0) {
    window = {std::max(window.low, quantile(0.25) - reach),
              std::min(window.high, quantile(0.75) + reach)};
  }
  const double near = (window.high - window.low) / 4;
  if (window.low - quantile(0) <= near) window.low = quantile(0);
  if (quantile(1) - window.high <= near) window.high = quantile(1);
  return window;
}

}  // namespace

Interval windowOf(const Law& law) {
  const auto window = windowFrom([&](double p) { return law.quantile(p); });
  return law.isDiscrete() ? Interval{window.low, std::max(window.high, window.low + 1)} : window;
}

Interval windowOf(std::span<const double> sorted) {
  if (sorted.empty()) return {};
  const auto last = static_cast<double>(sorted.size() - 1);
  const auto window = windowFrom([&](double p) { return sorted[std::lround(p * last)]; });
  if (window.high > window.low) return window;
  const double margin = std::max(1.0, 1e-6 * std::abs(window.low));
  return {window.low - margin, window.high + margin};
}

Histogram binsOver(Interval window, double spacing, int bins) {
  const double width = (window.high - window.low) / bins;
  if (spacing == 0) return {window.low, window.high + 1e-6 * width, static_cast<std::size_t>(bins)};
  const double whole = spacing * std::ceil(width / spacing);
  const double low = (std::floor(window.low / spacing) - 0.5) * spacing;
  const double count = std::ceil((window.high - low) / whole);
  return {low, low + count * whole, static_cast<std::size_t>(count)};
}

Histogram binsOver(const Law& law) { return binsOver(windowOf(law), law.isDiscrete() ? 1 : 0); }

Histogram filled(Histogram bins, std::span<const double> values) {
  for (const double value : values) bins.add(value);
  return bins;
}

Interval extentOf(const Histogram& bins) {
  return {bins.centre(0) - bins.width() / 2, bins.centre(bins.bins() - 1) + bins.width() / 2};
}

Bars histogramBars(const Histogram& bins) {
  auto bars = walks::barsOf(bins);
  bars.width *= 0.9;
  return bars;
}

Line histogramOutline(const Histogram& bins) {
  Line line;
  for (std::size_t bin = 0; bin < bins.bins(); ++bin) {
    for (const double side : {-0.5, 0.5}) {
      line.x.push_back(bins.centre(bin) + side * bins.width());
      line.y.push_back(bins.density(bin));
    }
  }
  return line;
}

Line cumulativeGraph(const Law& law, Interval x) {
  if (!law.isDiscrete() || x.high - x.low > kMostSteps) {
    return graphOf([&](double at) { return law.atMost(at); }, x);
  }
  Line line;
  for (int i = 0; std::floor(x.low) + i <= x.high; ++i) {
    const double k = std::floor(x.low) + i;
    line.x.insert(line.x.end(), {k, k + 1});
    line.y.insert(line.y.end(), 2, law.atMost(k));
  }
  return line;
}

Figure densityFigure(const Law& law, const Histogram& bins) {
  const bool discrete = law.isDiscrete();
  Bars exact{.width = 0.9 * bins.width()};
  for (std::size_t bin = 0; bin < bins.bins(); ++bin) {
    const double x = exact.position.emplace_back(bins.centre(bin));
    const double half = bins.width() / 2;
    exact.length.push_back((law.atMost(x + half) - law.atMost(x - half)) / bins.width());
  }
  const auto [low, high] = extentOf(bins);
  const double margin = (high - low) / 30;
  const Interval x{low - margin, high + margin};
  const auto density = [&](double at) { return law.density(at); };
  return {.id = "density",
          .title = discrete ? "Probabilities" : "Density",
          .description = "The histogram of the samples, under the exact law.",
          .x = {.label = "x", .range = x, .integer = discrete},
          .y = {.label = discrete ? "P(X = x)" : "density",
                .range = Interval{0, 1.25 * std::ranges::max(exact.length)}},
          .layers = {{"exact", discrete ? Mark(exact) : Mark(graphOf(density, x, 481)), kTheory}}};
}

void underlay(Figure& figure, const std::string& name, const Histogram& samples) {
  figure.layers.insert(figure.layers.begin(), {name, histogramBars(samples), kFilled});
}

void fillIn(Figure& figure, const Histogram& samples, std::int64_t count) {
  constexpr double kFullFrom = 300;
  const double share = std::min(1.0, static_cast<double>(count) / kFullFrom);
  underlay(figure, share < 1 ? "samples, filling in" : "samples", samples);
  for (double& length : std::get<Bars>(figure.layers[0].mark).length) length *= share;
  figure.description += " Until there are 300, each counts as one in 300.";
}

void addQuietMetric(Report& report, Metric metric) {
  metric.quiet = true;
  addMetric(report, std::move(metric));
}

double quickeningPace(std::int64_t taken, std::int64_t length) {
  const double growth = std::log(1 + static_cast<double>(length) / 3) / 12;
  return std::max(2.0, growth * static_cast<double>(taken + 3));
}

}  // namespace converge::probability
