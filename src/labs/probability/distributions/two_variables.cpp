#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/distributions/experiments.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"
#include "numerics/probability/correlation.h"
#include "numerics/probability/joint_laws.h"

namespace converge::probability {
namespace {

struct PairScene {
  JointLaw law;
  bool ofSamples = false;
  Interval x, y;
  // X is called central within `reach` of `centre`.
  double centre = 0;
  double reach = 0;
  // Of the values that X can take, where they are discrete.
  double spacing = 0;
  // The errors of the correlations need the eighth moment of the law.
  bool hasErrors = true;
  std::string verdict;
  Field field;
};

Field densityField(const PairScene& scene, const std::function<double(double, double)>& density) {
  constexpr int kSide = 97;
  Field field{.width = kSide, .height = kSide, .x = scene.x, .y = scene.y, .deepAtLow = false};
  for (int row = 0; row < kSide; ++row) {
    const double y = std::lerp(scene.y.low, scene.y.high, row / (kSide - 1.0));
    const auto slice = graphOf([&](double x) { return density(x, y); }, scene.x, kSide).y;
    field.values.insert(field.values.end(), slice.begin(), slice.end());
  }
  const double peak = std::ranges::max(field.values);
  for (const double share : {0.01, 0.05, 0.15, 0.3, 0.5, 0.75})
    field.levels.push_back(share * peak);
  return field;
}

PairScene pairScene(const Settings& settings) {
  if (settings.text("joint") == "disc") {
    return {.law = uniformDisc(),
            .x = {-1.2, 1.2},
            .y = {-1.2, 1.2},
            .reach = 0.6,
            .verdict = "X and Y are uncorrelated but dependent: a large X leaves Y little room."};
  }
  const double sigmaX = settings.number("sigma_x");
  const double sigmaY = settings.number("sigma_y");
  const double rho = settings.number("rho");
  const bool cross = settings.text("joint") == "cross";
  PairScene scene{.law = (cross ? normalCross : normalVector)(sigmaX, sigmaY, rho),
                  .x = {-4 * sigmaX, 4 * sigmaX},
                  .y = {-4 * sigmaY, 4 * sigmaY},
                  .reach = sigmaX};
  scene.verdict =
      rho == 0 ? "X and Y are independent: the joint density is the product of the marginals."
      : cross  ? "X and Y are uncorrelated but dependent: they tend to be far from 0 together."
               : "X and Y are correlated, and so dependent.";
  scene.field = densityField(scene, scene.law.density);
  return scene;
}

PairScene sampleScene(const Settings& settings) {
  const auto law = chosenLaw(settings);
  const int n = settings.integer("n");
  const auto moments = law->moments();
  if (moments.variance == 0)
    throw InputError("This law always gives the same value. Choose p between 0 and 1.");
  const bool heavy = std::isnan(moments.variance);
  const double deviation = heavy ? law->interquartileRange() : std::sqrt(moments.variance);
  PairScene scene{.law = meanAndVariance(law, n),
                  .ofSamples = true,
                  .centre = heavy ? law->quantile(0.5) : moments.mean,
                  .reach = heavy ? deviation : deviation / std::sqrt(n),
                  .spacing = law->isDiscrete() ? 1.0 / n : 0};
  scene.x = {scene.centre - 4 * scene.reach, scene.centre + 4 * scene.reach};
  scene.y = {0, deviation * deviation * (heavy ? 10.0 * n : 1 + 6 * std::sqrt(2.0 / (n - 1)))};
  const auto& name = settings.text(kLawKey);
  scene.hasErrors = name == "t"   ? settings.number("df") > 8
                    : name == "f" ? settings.number("df_2") > 16
                                  : !heavy;
  scene.verdict = name == "normal"
                      ? "For a normal law, a sample's mean and variance are independent."
                      : "For this law, a sample's mean and variance are dependent.";
  return scene;
}

class TwoVariables : public CopyableLab<TwoVariables> {
 public:
  explicit TwoVariables(const Inputs& inputs)
      : scene_(std::make_shared<PairScene>(inputs.settings.text("experiment") == "pair"
                                               ? pairScene(inputs.settings)
                                               : sampleScene(inputs.settings))),
        random_(inputs.seed, 0),
        length_(inputs.settings.integer("samples")) {}

  void step() override {
    const auto [x, y] = scene_->law.draw(random_);
    x_.push_back(x);
    y_.push_back(y);
  }
  void update(const Settings& settings) override { length_ = settings.integer("samples"); }
  Status status() const override {
    return std::ssize(x_) < length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return quickeningPace(std::ssize(x_), length_); }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {jointFigure(), marginalFigure(true), marginalFigure(false), conditionalFigure()};
  }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override { return {}; }

 private:
  std::string nameOf(bool first) const {
    if (scene_->ofSamples) return first ? "mean" : "variance s²";
    return first ? "X" : "Y";
  }
  Correlation spreadCorrelation() const;
  Figure jointFigure() const;
  Figure marginalFigure(bool first) const;
  Figure conditionalFigure() const;

  std::shared_ptr<const PairScene> scene_;
  Random random_;
  std::int64_t length_;
  Numbers x_, y_;
};

Correlation TwoVariables::spreadCorrelation() const {
  auto x = x_;
  auto y = y_;
  for (double& value : x) value = (value - scene_->centre) * (value - scene_->centre);
  for (double& value : y) value *= scene_->ofSamples ? 1 : value;
  return correlationOf(x, y);
}

Report TwoVariables::report() const {
  Report report{.sentence = formatCount(x_.size(), "point") + ". " + scene_->verdict};
  const auto compare = [&](const std::string& key, const std::string& label, const char* help,
                           const Correlation& found, double exact) {
    // Squares have long tails, and their errors need more points.
    const std::size_t needed = key == "correlation" && !scene_->ofSamples ? 100 : 1000;
    const bool trusted = x_.size() >= needed && scene_->hasErrors;
    addMetric(report, {key, label, found.value, help, trusted ? found.error : NAN});
    addMetric(report, {"exact_" + key, "Its exact value", exact, "What theory gives."});
  };
  compare("correlation", "Correlation", "Pearson's, of the points so far.", correlationOf(x_, y_),
          scene_->law.correlation);
  compare("spread_correlation", scene_->ofSamples ? "Of (mean − μ)² with s²" : "Of X² with Y²",
          "A second correlation, which also vanishes for independent variables.",
          spreadCorrelation(), scene_->law.spreadCorrelation);
  if (std::isnan(scene_->law.correlation)) {
    report.notices.push_back({"no-moment",
                              "This law has no finite fourth moment, so these correlations do not "
                              "exist, and those of the points estimate nothing.",
                              true});
  }
  return report;
}

Figure TwoVariables::jointFigure() const {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(x_), 2500);
  Figure figure{.id = "joint",
                .title = scene_->ofSamples ? "Mean and variance of each sample" : "Joint density",
                .description = "The first 2,500 points, over the joint density where it is known.",
                .equalScales = !scene_->ofSamples,
                .x = {.label = nameOf(true), .range = scene_->x},
                .y = {.label = nameOf(false), .range = scene_->y}};
  if (!scene_->field.values.empty()) {
    figure.layers.push_back({"", scene_->field, {.ink = Ink::Slate}});
  } else if (!scene_->ofSamples) {
    figure.layers.push_back({"density 1/π inside", Ellipse{}, kTheory});
  }
  figure.layers.push_back({"",
                           Points{.x = {x_.begin(), x_.begin() + shown},
                                  .y = {y_.begin(), y_.begin() + shown},
                                  .radius = shown < 300 ? 3 : 1.8F},
                           kFilled});
  return figure;
}

Figure TwoVariables::marginalFigure(bool first) const {
  const auto window = first ? scene_->x : scene_->y;
  const auto& density = first ? scene_->law.densityOfX : scene_->law.densityOfY;
  Figure figure{.id = first ? "marginal-x" : "marginal-y",
                .title = "Marginal density of " + std::string(scene_->ofSamples ? "the " : "") +
                         nameOf(first),
                .description = "One variable on its own, whatever the other did.",
                .x = {.label = nameOf(first), .range = window},
                .y = {.label = "density"}};
  if (density)
    figure.layers = {
        {scene_->ofSamples ? "for a normal law" : "exact", graphOf(density, window), kTheory}};
  fillIn(figure, filled(binsOver(window, first ? scene_->spacing : 0, 40), first ? x_ : y_),
         std::ssize(x_));
  return figure;
}

Figure TwoVariables::conditionalFigure() const {
  std::vector slices(3, binsOver(scene_->y, 0, 24));
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const double offset = x_[i] - scene_->centre;
    slices[std::abs(offset) <= scene_->reach ? 1 : offset < 0 ? 0 : 2].add(y_[i]);
  }
  return {.id = "conditional",
          .title = scene_->ofSamples ? "The variance, given the mean" : "Y, given X",
          .description =
              "The second variable where the first is low, central or high. For independent "
              "variables the three agree.",
          .x = {.label = nameOf(false), .range = scene_->y},
          .y = {.label = "density"},
          .layers = {{"low " + nameOf(true), histogramOutline(slices[0]), {.ink = Ink::Green}},
                     {"central", histogramOutline(slices[1])},
                     {"high", histogramOutline(slices[2]), {.ink = Ink::Orange}}}};
}

}  // namespace

std::unique_ptr<Lab> startTwoVariables(const Inputs& inputs) {
  return std::make_unique<TwoVariables>(inputs);
}

}  // namespace converge::probability
