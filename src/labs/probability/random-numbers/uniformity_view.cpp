#include "labs/probability/random-numbers/uniformity_view.h"

#include <cmath>

#include "lab/wording.h"
#include "labs/shared/law_plots.h"

namespace converge::probability {

void reportUniformity(Report& report, const UniformityTest& test, bool finished) {
  constexpr double kSuspect = 1e-3;
  const double p = test.pValue();
  addMetric(report, {"p_value", "χ² test, p", p,
                     "The chance that true random numbers fill the bins as unevenly."});
  addQuietMetric(report, {"chi_squared", "χ²", test.statistic(),
                          "It has one degree of freedom fewer than there are bins."});
  if (!finished) return;
  if (std::isnan(p)) {
    report.notices.push_back(
        {"too-few", "The χ² test needs " + formatCount(UniformityTest::kLeastPerBin) +
                        " numbers for each bin. Draw more, or use fewer bins."});
  } else if (p < kSuspect) {
    report.notices.push_back(
        {"not-uniform",
         "The χ² test fails: chance fills the bins so unevenly less than once in 1,000 runs.",
         true});
  } else if (p > 1 - kSuspect) {
    report.notices.push_back(
        {"too-uniform",
         "The bins are too even: chance fills them so evenly less than once in 1,000 runs.", true});
  }
}

Figure uniformityFigure(const UniformityTest& test, const std::string& name,
                        const std::string& axis) {
  const double noise = 2 * std::sqrt((1 - test.histogram().width()) / test.expectedPerBin());
  return {
      .id = "uniformity",
      .title = "Uniformity test",
      .description =
          "The counts in equal bins, over those expected. Chance keeps about 19 bins in 20 between "
          "the dashed lines.",
      .x = {.label = axis, .range = Interval{0, 1}},
      .y = {.label = "count / expected", .range = Interval{0, 2}},
      .layers = {{name, histogramBars(test.histogram()), kFilled},
                 {"±2σ", Line{{0, 1, NAN, 0, 1}, {1 - noise, 1 - noise, NAN, 1 + noise, 1 + noise}},
                  kTheory}}};
}

}  // namespace converge::probability
