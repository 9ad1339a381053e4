#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "lab/history.h"
#include "labs/inference/bayes/experiments.h"
#include "numerics/inference/counts.h"

namespace converge::bayes {

// A rate that is counted from simulated cases, and how it has settled.
class RateTrace {
 public:
  void record(int cases) { history_.add(cases, tally); }

  // KEY and KEY_error
  std::vector<Metric> metrics(const std::string& key, const std::string& label,
                              const char* help) const {
    return {
        {key, label, tally.rate(), help, tally.error(), true},
        {key + "_error", label + ", error", tally.error(), "Its standard error.", {}, true, true}};
  }

  Figure figure(const char* title, const char* quantity, double exact) const {
    using inference::Tally;
    const auto cases = history_.steps();
    const auto edge = [&](double side) {
      return history_.series([=](const Tally& at) { return at.rate() + side * at.error(); });
    };
    return {.id = "rate",
            .title = title,
            .description = "The counted rate within one standard error, settling on the exact one.",
            .x = {.label = "cases", .integer = true},
            .y = {quantity, Interval{0, std::fmin(3 * exact + 0.02, 1.04)}},
            .layers = {{"", Band{cases, edge(-1), edge(1)}, {.opacity = 0.2F}},
                       {"counted", Line{cases, history_.series(&Tally::rate)}},
                       {"exact", Rule{exact}, kInTheory}}};
  }

  inference::Tally tally;

 private:
  History<inference::Tally> history_{512};
};

}  // namespace converge::bayes
