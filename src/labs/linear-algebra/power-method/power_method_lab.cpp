#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/linear-algebra/power-method/presentation.h"
#include "labs/shared/matrix_input.h"

namespace converge::power {
namespace {

class PowerMethodLab : public CopyableLab<PowerMethodLab> {
 public:
  explicit PowerMethodLab(Inputs inputs) : inputs_(std::move(inputs)) {}

  double prepare() override {
    if (!preparing_) preparing_ = problemOf(inputs_);
    const double share = preparing_->advance();
    if (share < 1) return share;
    search_.emplace(std::make_shared<const Problem>(std::move(*preparing_)), inputs_.settings,
                    inputs_.seed);
    preparing_.reset();
    return 1;
  }

  void step() override { search_->step(); }

  void update(const Settings& settings) override {
    inputs_.settings = settings;
    search_->configure(settings);
  }

  Status status() const override { return search_->status(); }

  // Slow while the turning can be seen, and quicker through the digits that follow.
  double pace() const override {
    const auto& stage = search_->present();
    if (stage.outlook == Outlook::Defective) return 2 + static_cast<double>(stage.steps) / 3;
    if (stage.outlook != Outlook::Converges) return 4;
    // The error falls faster than predicted while w has little along the rival.
    const double rate = std::fmin(stage.rate, stage.error() / stage.errorBefore);
    const double stepsPerDigit = -1 / std::log10(std::max(rate, 0.1));
    const double digitsPerSecond = stage.error() > 3e-3 ? 0.45 : 1.6;
    return std::clamp(stepsPerDigit * digitsPerSecond * std::pow(search_->wanted(), 0.75), 1.0,
                      20'000.0);
  }

  Report report() const override { return reportOf(*search_, inputs_.settings); }
  std::vector<Figure> figures() const override { return figuresOf(*search_); }
  std::vector<ResultTable> tables(std::size_t) const override { return tablesOf(*search_); }

  Values act(const Action& action) const override {
    Numbers start = action.arguments;
    const double length = std::max(std::hypot(start.at(0), start.at(1)), 1e-9);
    for (double& entry : start) entry = std::round(1000 * entry / length) / 1000;
    return {{"start", start}};
  }

 private:
  Inputs inputs_;
  std::optional<Problem> preparing_;
  std::optional<Search> search_;
};

std::vector<Parameter> parameters() {
  return {
      datasetParameter({{"typed", "Typed matrix"}, {"springs", "Ring of springs"}}),
      matrixParameter("A square matrix.", "4,-1;-1,5", 8),
      {.key = "masses",
       .label = "Masses",
       .symbol = "d",
       .help = "The number of masses in the ring. The eigenvalues are 2 − 2cos(2πk/d).",
       .type = ParameterType::Integer,
       .initial = 12,
       .min = 3,
       .max = 60,
       .shownWhen = {{kDatasetKey, {"springs"}}}},
      {.key = "count",
       .label = "Eigenvalues to find",
       .help = "How many to find. After each, deflation takes its vector out and the method "
               "starts again.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 1,
       .max = kMostSought,
       .effect = Effect::Live},
      {.key = "relative_shift",
       .label = "Shift",
       .symbol = "σ/ρ",
       .help = "Multiply by A − σI, which finds the eigenvalue farthest from σ. It is given as a "
               "share of the spectral radius ρ, the largest modulus of any eigenvalue.",
       .initial = 0,
       .min = -1,
       .max = 1},
      {.key = "start",
       .label = "Start",
       .symbol = "w₀",
       .help = "The first vector, with a number for each row. It is random if left empty.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e9,
       .max = 1e9,
       .tiedToData = true},
      matrixColumnsParameter({kOwnData}),
      {.key = "tolerance",
       .label = "Tolerance",
       .symbol = "ε",
       .help = "An eigenvalue is found when a step turns the vector by less than this angle.",
       .initial = 1e-10,
       .min = 1e-14,
       .max = 1e-2,
       .logFrom = 1e-14,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "max_steps",
       .label = "Step limit",
       .help = "The run stops here even if it has not converged.",
       .type = ParameterType::Integer,
       .initial = 100'000,
       .min = 1,
       .max = 1e7,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"swing", "Into line",
       "Multiply, rescale, repeat. Wherever you drag the start, the vector swings towards the "
       "direction that the matrix stretches most."},
      {"deflation",
       "One after another",
       "Once an eigenvector is found it is taken out, and the same method finds the next.",
       {{"matrix", "6,2,1;2,4,0;1,0,1"}, {"count", 3}}},
      {"negative",
       "A negative eigenvalue",
       "The vector flips at every step and never converges, but the line that it lies on does.",
       {{"matrix", "-3,2;2,1.5"}, {"start", Numbers{0.2, 1}}}},
      {"equal-moduli",
       "Equal moduli",
       "The eigenvalues are 5 and −5. Neither outgrows the other, so the vector hops between two "
       "places for ever. A shift breaks the tie.",
       {{"matrix", "3,4;4,-3"}, {"start", Numbers{0.3, 1}}}},
      {"complex-pair",
       "A complex pair",
       "This matrix turns every real vector, so there is no direction to settle in.",
       {{"matrix", "2,-1;0.6,2"}, {"start", Numbers{1, 0}}}},
      {"orthogonal-start",
       "An orthogonal start",
       "The start has no part along v₁, and the run settles neatly on the wrong eigenvector. "
       "Nudge the start, and see it linger there before it escapes.",
       {{"matrix", "4,1,0;1,3,1;0,1,4"}, {"start", Numbers{2, -3, 1}}}},
      {"shear",
       "A missing eigenvector",
       "A shear has the eigenvalue 1 twice but only one eigenvector. The vector gets there, but "
       "at a crawl.",
       {{"matrix", "1,0.5;0,1"}, {"start", Numbers{-1, 0.5}}}},
      {"springs",
       "A ring of springs",
       "The eigenvectors are the ring's modes of vibration, the fastest first. Their eigenvalues "
       "lie close together, so the first takes some 300 steps.",
       {{kDatasetKey, "springs"}, {"count", 3}}},
  };
}

}  // namespace
}  // namespace converge::power

namespace converge {

LabDeclaration powerMethodDeclaration() {
  return {.id = "power-method",
          .title = "The power method",
          .summary =
              "Multiply by a matrix again and again, and a vector swings into its dominant "
              "direction.",
          .parameters = power::parameters(),
          .presets = power::presets(),
          .lengthKey = "max_steps",
          .start = [](const Inputs& inputs) {
            return std::make_unique<power::PowerMethodLab>(inputs);
          }};
}

}  // namespace converge
