#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/history.h"
#include "labs/inference/hypothesis-tests/question.h"
#include "numerics/inference/design.h"
#include "numerics/statistics/histogram.h"

namespace converge::hypothesis_tests {

// The test of the data, and what theory says of experiments like it. Nothing here changes in a run.
struct Analysis {
  explicit Analysis(const Inputs& inputs);

  // Shares that the student has fitted cannot be fitted again to a simulated experiment.
  bool isRepeatable() const { return design && question.hypothesis.fitted == 0; }

  Question question;
  Outcome outcome;
  // Absent where the test is undefined, and then so is all that follows.
  std::optional<Design> design;
  double truth = NAN;
  double power = NAN;
  double wantedPower = NAN;
  double neededSize = NAN;
  Interval shownStatistics;
  Line powerByTruth, powerBySize;
};

// Experiments in pairs: one where H₀ is true, and one where the analysis's truth is.
struct Repeats {
  static constexpr std::size_t kIntervalsKept = 50;
  struct Rates {
    double falseAlarms, detections, coverage;
  };

  Repeats(const Analysis& analysis, std::uint32_t seed);
  void step(const Analysis& analysis);

  Random random;
  std::int64_t count = 0;
  Tally falseAlarms, detections, coverage;
  Histogram underNull, underTruth;
  std::vector<Outcome> latest;
  History<Rates> rates{512};
};

Report reportOf(const Analysis& analysis, const Repeats& repeats);
std::vector<ResultTable> tablesOf(const Analysis& analysis);
std::vector<Figure> figuresOf(const Analysis& analysis, const Repeats& repeats);
const char* statisticSymbol(const NullLaw& law);
std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::hypothesis_tests
