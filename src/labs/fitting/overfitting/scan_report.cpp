#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/fitting/overfitting/pictures.h"
#include "labs/fitting/overfitting/scan.h"

namespace converge::overfitting {
namespace {

// With fewer rows than this, a mean squared error is uncertain by more than a third.
constexpr std::size_t kFewHeldOut = 18;

struct KnobWords {
  const char* key;
  const char* label;
};

KnobWords wordsFor(Knob knob) {
  constexpr std::array<KnobWords, 4> kWords{
      {{"degree", "degree"}, {"lambda", "λ"}, {"features", "d"}, {"iterations", "t"}}};
  return kWords[static_cast<std::size_t>(knob)];
}

std::string nameOf(const Scan& scan, const Model& model) {
  const auto setting = scan.knob() == Knob::Lambda
                           ? formatNumber(model.setting)
                           : formatCount(static_cast<std::size_t>(model.setting));
  return wordsFor(scan.knob()).label + std::string(scan.knob() == Knob::Degree ? " " : " = ") +
         setting;
}

double countInUse(const Model& model) {
  return static_cast<double>(std::ranges::count_if(model.weights, [](double w) { return w != 0; }));
}

std::string endOfDescent(const Scan& scan) {
  const auto after = " after " + formatCount(scan.descent()->steps(), "iteration");
  const auto target = scan.targetName();
  if (scan.status() != Status::Converged) {
    return (scan.stoppedEarly() ? "Stopped early" : "Stopped") + after + ", short of " + target;
  }
  return scan.distanceOf(scan.present()) < 1e-6
             ? "Descent reached " + target + after
             : "Descent settled" + after + ", but not at " + target;
}

std::string sentenceOf(const Scan& scan) {
  const auto& best = scan.best();
  if (scan.status() == Status::Running) {
    const auto& errors = scan.present().errors;
    return "At " + nameOf(scan, scan.present()) + ", the error is " +
           formatNumber(errors[Training], 2) + " in training and " +
           formatNumber(errors[Validation], 2) + " in validation; the best so far is " +
           nameOf(scan, best) + ".";
  }
  const auto& last = scan.present();
  const auto contrast =
      formatNumber(last.errors[Test]) == formatNumber(best.errors[Test])
          ? ""
          : " against " + formatNumber(last.errors[Test]) + " at " + nameOf(scan, last);
  return (scan.descent() ? endOfDescent(scan) + "; validation picks " : "Validation picks ") +
         nameOf(scan, best) + ", whose test error is " + formatNumber(best.errors[Test]) +
         contrast + ".";
}

std::vector<Metric> metricsOf(const Scan& scan) {
  const auto& model = scan.present();
  const auto& best = scan.best();
  const auto [key, label] = wordsFor(scan.knob());
  std::vector<Metric> metrics{
      {"training_error", "Training error", model.errors[Training],
       "The latest model's mean squared error on the rows it was fitted to, without the penalty."},
      {"validation_error", "Validation error", model.errors[Validation],
       "The latest model's mean squared error on the rows that choose between models."},
      {"test_error", "Test error", model.errors[Test],
       "The latest model's mean squared error on rows that play no part in fitting or choosing."},
      {"norm", "Size ‖w‖", model.weights.norm(), "The length of the latest model's weights."},
      {"best_" + std::string(key), "Best " + std::string(label), best.setting,
       "Where the validation error has been least."},
      {"best_test_error", "Its test error", best.errors[Test],
       "The figure to report: the error of the chosen model on untouched rows."},
      {.key = "best_validation_error",
       .label = "Its validation error",
       .value = best.errors[Validation],
       .help = "It runs low, because the model was chosen to make it so.",
       .quiet = true},
      {.key = "best_nonzero",
       .label = "Its weights in use",
       .value = countInUse(best),
       .help = "How many of the chosen model's weights are not 0.",
       .quiet = scan.knob() != Knob::Lambda}};
  if (scan.descent()) {
    metrics.push_back({"distance", "Distance to w*", scan.distanceOf(model),
                       "From the direct solution, as a share of its length."});
  }
  if (!std::isnan(scan.expectedError(0)) && scan.design().degree == 1) {
    metrics.push_back({"predicted_test_error", "Expected test error",
                       scan.expectedError(model.setting), "Its mean over data sets, in theory."});
  }
  return metrics;
}

Notices cautionsOf(const Scan& scan) {
  const auto& rows = scan.design().rows;
  Notices notices{{"split", "The seed splits the rows into " + formatCount(rows[Training].size()) +
                                " for training, " + formatCount(rows[Validation].size()) +
                                " for validation and " + formatCount(rows[Test].size()) +
                                " for the test."}};
  if (rows[Test].size() < kFewHeldOut) {
    notices[0].message += " Errors on so few are rough: try another seed.";
  }
  if (scan.knob() == Knob::Features && scan.design().size() < std::ssize(rows[Training])) {
    notices.push_back({"too-few-features",
                       "A second descent needs more features than training rows. Raise the degree, "
                       "or use more columns or fewer rows."});
  }
  return notices;
}

ResultTable errorTable(const Scan& scan) {
  constexpr std::array kPartTitles{"Training", "Validation", "Test"};
  const auto& models = scan.models();
  const auto [key, label] = wordsFor(scan.knob());
  ResultTable table{
      "errors",
      "Mean squared errors",
      {{key, scan.knob() == Knob::Degree ? "Degree" : label, models.series(&Model::setting)}}};
  for (const auto part : kParts) {
    table.columns.push_back(
        {kPartNames[part], kPartTitles[part],
         models.series([&](const Model& model) { return model.errors[part]; })});
  }
  table.columns.push_back({"nonzero", "Weights in use", models.series(countInUse)});
  return table;
}

ResultTable weightTable(const Scan& scan) {
  const auto& design = scan.design();
  auto names = powerNames(design.columns.x, design.degree);
  names.insert(names.begin(), "intercept");
  const auto padded = [&](const Model& model) {
    auto weights = listOf(model.weights);
    weights.insert(weights.begin(), design.meanY);
    weights.resize(names.size());
    return weights;
  };
  return {"weights",
          "Weights of the standardised features",
          {{"name", "Feature", names},
           {"latest", "Latest", padded(scan.present())},
           {"best", "Best", padded(scan.best())}}};
}

ResultTable splitTable(const Design& design, std::size_t maxRows) {
  Numbers rows;
  Names parts;
  std::size_t total = 0;
  for (const auto part : kParts) {
    total += design.rows[part].size();
    for (const auto row : design.rows[part]) {
      if (rows.size() == maxRows) break;
      rows.push_back(row + 1.0);
      parts.emplace_back(kPartNames[part]);
    }
  }
  return {"split", "The split", {{"row", "Row", rows}, {"part", "Part", parts}}, total};
}

}  // namespace

Report Scan::report() const { return {sentenceOf(*this), metricsOf(*this), cautionsOf(*this)}; }

std::vector<ResultTable> Scan::tables(std::size_t maxRows) const {
  return {errorTable(*this), weightTable(*this), splitTable(*design_, maxRows)};
}

}  // namespace converge::overfitting
