#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/imaging/low-rank/scene.h"
#include "labs/shared/matrix_input.h"

namespace converge::lowrank {
namespace {

class LowRankLab : public CopyableLab<LowRankLab> {
 public:
  explicit LowRankLab(Inputs inputs) : inputs_(std::move(inputs)) {}

  double prepare() override {
    if (!preparing_) {
      if (!reader_) reader_.emplace(inputs_);
      if (!reader_->advance()) return 0;
      preparing_.emplace(std::move(*reader_).release());
      reader_.reset();
    }
    if (const double share = preparing_->prepare(); share < 1) return share;
    analysis_ = std::make_shared<const Analysis>(std::move(*preparing_));
    preparing_.reset();
    shown_.emplace(analysis_->subject().excerpt, analysis_->svd().vectors());
    measured_.emplace(analysis_->svd().factor(), analysis_->svd().vectors());
    moveTo(0);
    return 1;
  }

  void step() override { moveTo(shown_->taken() + 1); }

  void update(const Settings& settings) override {
    inputs_.settings = settings;
    if (goal() < shown_->taken()) moveTo(goal());
  }

  Status status() const override {
    return shown_->taken() < goal() ? Status::Running : Status::Converged;
  }

  // The first triples change most, and are given most time.
  double pace() const override {
    return goal() <= 12 ? std::max(goal() / 6.0, 0.4)
                        : 1.2 + std::log(goal()) / 9 * shown_->taken();
  }

  Report report() const override { return reportOf(scene()); }
  std::vector<Figure> figures() const override { return figuresOf(scene()); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(scene(), maxRows);
  }

 private:
  Scene scene() const { return {*analysis_, inputs_.settings, *shown_, errors_, goal()}; }

  Index goal() const {
    const double enough =
        std::pow(inputs_.settings.number("tolerance"), 2) * analysis_->discarded(0);
    const Index most = std::min<Index>(inputs_.settings.integer("k"), analysis_->rank());
    Index k = 0;
    while (k < most && analysis_->discarded(k) > enough) ++k;
    return k;
  }

  // The error is measured on what is left, and owes nothing to the singular values.
  void moveTo(Index k) {
    shown_->moveTo(k);
    measured_->moveTo(k);
    errors_.resize(k + 1, analysis_->squared(measured_->matrix().squaredNorm()));
  }

  Inputs inputs_;
  std::optional<SubjectReader> reader_;
  std::optional<Analysis> preparing_;
  std::shared_ptr<const Analysis> analysis_;
  std::optional<Remainder> shown_, measured_;
  Numbers errors_;
};

Parameter datasets() {
  auto parameter = datasetParameter({{"still-life", "Simulated still life"},
                                     {"tartan", "Tartan"},
                                     {"snow", "Random pixels"},
                                     {"typed", "Typed matrix"},
                                     {"digits", "Handwritten digits"},
                                     {"iris", "Iris flowers"}});
  // Noise that was added to a picture must not find its way into a student's measurements.
  parameter.options.back().implies = {{"noise", 0}};
  return parameter;
}

std::vector<Parameter> parameters() {
  return {
      datasets(),
      matrixParameter("A matrix of any shape.", "5,4,1,0;4,5,0,1;5,5,1,1;1,0,5,4;0,1,4,4;1,1,5,5",
                      10),
      {.key = "angle",
       .label = "Turn",
       .help = "Turning the cloth makes it no more complicated to the eye, but raises its rank.",
       .unit = "°",
       .initial = 0,
       .min = 0,
       .max = 45,
       .shownWhen = {{kDatasetKey, {"tartan"}}}},
      {.key = "k",
       .label = "Triples kept",
       .symbol = "k",
       .help = "The rank of the approximation. The run ends here, or at the rank of A.",
       .type = ParameterType::Integer,
       .initial = 30,
       .min = 1,
       .max = 1024,
       .logFrom = 1,
       .effect = Effect::Live},
      {.key = "noise",
       .label = "Added noise",
       .help = "The standard deviation of Gaussian noise that is added to every entry, as a "
               "multiple of the entries' own.",
       .initial = 0,
       .min = 0,
       .max = 3},
      {.key = "tolerance",
       .label = "Error allowed",
       .symbol = "ε",
       .help = "Stop before k, as soon as the relative error is this small.",
       .initial = 0,
       .min = 0,
       .max = 0.5,
       .logFrom = 1e-4,
       .effect = Effect::Live},
      matrixColumnsParameter({"digits", "iris", kOwnData}),
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"picture", "A picture in layers",
       "Each step adds one column times one row. The first few give the light and shade, and the "
       "later ones the edges."},
      {"tartan",
       "Rank three",
       "This cloth looks busy, but three triples rebuild it exactly.",
       {{kDatasetKey, "tartan"}}},
      {"turned",
       "The same cloth, turned",
       "Triples are made of whole rows and columns. Turn the pattern, and the three that were "
       "exact are now of little use.",
       {{kDatasetKey, "tartan"}, {"angle", 20}, {"k", 8}}},
      {"denoising",
       "Removing noise",
       "The pattern lives in three singular values, and the noise in all of them. Raise k, and "
       "the noise comes back.",
       {{kDatasetKey, "tartan"}, {"noise", 1}, {"k", 3}}},
      {"incompressible",
       "Nothing to find",
       "Random pixels have no structure. At the k where the triples take as much room as the "
       "picture, they still have not rebuilt it.",
       {{kDatasetKey, "snow"}, {"k", 94}}},
      {"ratings",
       "A small matrix",
       "Six made-up viewers rate four films. One triple gives the general level, a second the two "
       "kinds of taste, and little is left.",
       {{kDatasetKey, "typed"}, {"k", 2}}},
      {"digits",
       "A data set",
       "Each row is a digit of 64 pixels. The staircase shows how many rows it takes to fill the "
       "61 dimensions that the digits span.",
       {{kDatasetKey, "digits"}, {"k", 20}}},
  };
}

}  // namespace
}  // namespace converge::lowrank

namespace converge {

LabDeclaration lowRankDeclaration() {
  return {
      .id = "low-rank",
      .title = "Low-rank approximation",
      .summary =
          "Rebuild a picture or a matrix one singular triple at a time, with the least "
          "error possible.",
      .parameters = lowrank::parameters(),
      .presets = lowrank::presets(),
      .start = [](const Inputs& inputs) { return std::make_unique<lowrank::LowRankLab>(inputs); }};
}

}  // namespace converge
