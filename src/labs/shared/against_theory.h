#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lab/figure.h"
#include "lab/report.h"
#include "numerics/statistics/histogram.h"
#include "numerics/walks/estimate.h"

// How a lab sets a simulated estimate, with its error, against the exact result.

namespace converge::walks {

inline constexpr Style kTheory{.ink = Ink::Text, .theory = true};

struct Measured {
  std::string key;
  std::string label;
  std::string help;
  Estimate estimate;
  bool quiet = false;
};

// Adds the metric, and KEY_error where it has an error. An error that is NaN stays off the page.
void addMetric(Report& report, Metric metric);
// Adds the metrics KEY and KEY_error.
void addEstimate(Report& report, const Measured& measured);
// Adds exact_KEY too, which is shown on the page under `exactLabel`, if there is one.
void addComparison(Report& report, const Measured& measured, double exact,
                   const std::string& exactLabel = "");

// "3.142 ± 0.002, which is 0.4 error bars from the exact 3.1416"
std::string comparedWith(const Estimate& estimate, double exact);

Bars barsOf(const Histogram& histogram);
Bars barsOf(const GroupHistogram& histogram);
ErrorBars errorBarsOf(const GroupHistogram& histogram);
void append(ErrorBars& bars, double x, const Estimate& estimate);
// The columns `x`, `y` and `error`, the first two under the given keys.
ResultTable tableOf(const ErrorBars& bars, std::string key, std::string title,
                    const std::string& xKey, const std::string& yKey);

// True for eight steps in each doubling: enough for a curve on a logarithmic axis.
bool isLogStep(std::int64_t step);

// An estimate and its error as a run goes on, from the first that has an error.
class EstimateTrace {
 public:
  void add(double x, const Estimate& estimate);
  const ErrorBars& points() const { return points_; }
  // A line within a band of one error.
  std::vector<Layer> layers(const std::string& name) const;

 private:
  ErrorBars points_;
};

}  // namespace converge::walks
