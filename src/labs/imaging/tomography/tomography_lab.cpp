#include <algorithm>

#include "lab/data_parameters.h"
#include "labs/imaging/tomography/presentation.h"

namespace converge {
namespace tomography {
namespace {

class TomographyLab : public CopyableLab<TomographyLab> {
 public:
  explicit TomographyLab(const Inputs& inputs) : run_(inputs) {}

  bool anticipate() override { return run_.anticipate(); }
  void step() override { run_.step(); }
  void update(const Settings& settings) override { run_.update(settings); }
  Status status() const override { return run_.status(); }
  // The first steps make the picture, and the hundreds after them only its digits.
  double pace() const override { return std::max(2.0, 0.6 * run_.stepsOnEquations()); }
  Report report() const override { return reportOf(run_); }
  std::vector<Figure> figures() const override { return figuresOf(run_); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(run_, maxRows);
  }

  Values act(const Action& tap) const override {
    if (tap.name == "shown_angle") return {{tap.name, std::clamp(tap.arguments.at(0), 0.0, 180.0)}};
    return {{tap.name, std::clamp(1 - tap.arguments.at(1) / run_.scan().grid.rows, 0.0, 1.0)}};
  }

 private:
  Reconstruction run_;
};

Parameter objects() {
  auto dataset = datasetParameter({{"head", "Simulated head"},
                                   {"bars", "Simulated bars"},
                                   {"smooth", "Simulated smooth blobs"}});
  dataset.label = "Object";
  dataset.help = "What is scanned: a phantom, or your own PNG, JPEG or table of grey levels.";
  return dataset;
}

std::vector<Parameter> parameters() {
  return {
      objects(),
      {.key = "angles",
       .label = "Angles",
       .help =
           "From how many directions the object is seen. Each has parallel rays, a pixel apart.",
       .type = ParameterType::Integer,
       .initial = 60,
       .min = 1,
       .max = 180,
       .logFrom = 1},
      {.key = "noise",
       .label = "Noise",
       .symbol = "ε",
       .help = "The deviation of each reading's Gaussian error, as a share of the readings' root "
               "mean square.",
       .initial = 0.01,
       .min = 0,
       .max = 0.5,
       .logFrom = 1e-3,
       .effect = Effect::Live},
      {.key = "lambda",
       .label = "Strength of the prior",
       .symbol = "λ",
       .help = "The weight of the penalty. More hides the noise, and blurs the detail.",
       .initial = 2,
       .min = 0,
       .max = 1e6,
       .logFrom = 1e-2,
       .effect = Effect::Live},
      {.key = "prior",
       .label = "Prior",
       .help = "What is penalised: differences between neighbouring pixels, or the pixels' size.",
       .type = ParameterType::Choice,
       .initial = "smooth",
       .options = {{"smooth", "Smoothness"}, {"ridge", "Small values (ridge)"}},
       .effect = Effect::Live},
      {.key = "size",
       .label = "Pixels across",
       .help = "The longer side of the picture. Up to 50, a direct solve checks the iteration.",
       .type = ParameterType::Integer,
       .initial = 40,
       .min = 4,
       .max = 96},
      {.key = "arc",
       .label = "Arc",
       .help = "The angles are spread evenly over this arc. Half a turn sees everything.",
       .unit = "°",
       .initial = 180,
       .min = 10,
       .max = 180,
       .placement = Placement::More},
      {.key = "method",
       .label = "Method",
       .help = "Steepest descent forgets its earlier directions, and needs far more steps.",
       .type = ParameterType::Choice,
       .initial = "conjugate",
       .options = {{"conjugate", "Conjugate gradients"}, {"steepest", "Steepest descent"}},
       .placement = Placement::More},
      {.key = "iterations",
       .label = "Step limit",
       .help = "The run stops here, solved or not. Stopping early acts like a prior.",
       .type = ParameterType::Integer,
       .initial = 20'000,
       .min = 1,
       .max = 1e5,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "difference",
       .label = "Show the difference",
       .help = "Show the reconstruction less the object.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "shown_angle",
       .label = "Rays shown",
       .symbol = "θ",
       .help = "The rays of the nearest angle are drawn on the object.",
       .unit = "°",
       .initial = 30,
       .min = 0,
       .max = 180,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "profile",
       .label = "Row of the profile",
       .help = "From 0 at the top of the picture to 1 at its foot.",
       .initial = 0.36,
       .min = 0,
       .max = 1,
       .effect = Effect::View,
       .placement = Placement::More},
      excludeParameter()};
}

std::vector<Preset> presets() {
  return {{"head", "A scan",
           "No ray sees a single pixel, yet a blur sharpens into the head, and ends on the direct "
           "solve."},
          {"exact",
           "Perfect rays",
           "With more rays than pixels and no noise, no prior is needed: every pixel comes back "
           "to nine digits.",
           {{"angles", 90}, {"noise", 0}, {"lambda", 0}}},
          {"few-angles",
           "Too few angles",
           "Six directions leave most of the picture open. It fits every ray and is still wrong, "
           "with streaks along the rays.",
           {{"angles", 6}, {"noise", 0}, {"lambda", 0}}},
          {"noisy",
           "Fitting the noise",
           "Without a prior, the picture is at its best after a few steps and then drowns, while "
           "the misfit goes on falling. Raise λ.",
           {{"noise", 0.05}, {"lambda", 0}}},
          {"narrow-arc",
           "A narrow arc",
           "An edge is seen only by rays that run along it. None here runs level, so level stripes "
           "melt while upright ones stay.",
           {{kDatasetKey, "bars"}, {"arc", 60}, {"angles", 30}}},
          {"fine",
           "9,216 unknowns",
           "The dense matrix of a direct solve would have 85 million entries. The iteration needs "
           "only the pixels that each ray crosses.",
           {{"size", 96}, {"angles", 90}, {"lambda", 10}}}};
}

}  // namespace
}  // namespace tomography

LabDeclaration tomographyLab() {
  return {.id = "tomography",
          .title = "Tomography",
          .summary =
              "See inside an object from its shadows, by least squares with one unknown for "
              "each pixel.",
          .parameters = tomography::parameters(),
          .presets = tomography::presets(),
          .lengthKey = "iterations",
          .start = [](const Inputs& inputs) {
            return std::make_unique<tomography::TomographyLab>(inputs);
          }};
}

}  // namespace converge
