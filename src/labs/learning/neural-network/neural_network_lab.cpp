#include <algorithm>

#include "labs/learning/neural-network/diagram.h"
#include "labs/learning/neural-network/drawing.h"
#include "labs/learning/neural-network/weight_slider.h"

namespace converge::neural_network {
namespace {

constexpr std::uint32_t kWeightStream = 3;
constexpr std::uint32_t kBatchStream = 4;
constexpr double kSecondsToWatch = 13;

// The options of these choices are declared in the order of their enumerations.
template <class Enumeration>
Enumeration chosen(const Settings& settings, std::string_view key) {
  const Parameter& parameter = settings.parameter(key);
  return static_cast<Enumeration>(parameter.option(settings.text(key)) - parameter.options.data());
}

neural::Plan planOf(const Settings& settings) {
  const auto real = [&](const char* key) { return static_cast<float>(settings.number(key)); };
  return {.tuning = {.method = chosen<neural::Method>(settings, "optimizer"),
                     .rate = real("learning_rate"),
                     .momentum = real("momentum"),
                     .l1 = real("lambda_1"),
                     .l2 = real("lambda_2")},
          .batchSize = settings.integer("batch_size"),
          .epochs = settings.integer("epochs"),
          .patience = settings.integer("patience")};
}

class NeuralNetworkLab : public CopyableLab<NeuralNetworkLab> {
 public:
  explicit NeuralNetworkLab(const Inputs& inputs)
      : settings_(inputs.settings),
        seed_(inputs.seed),
        problem_(std::make_shared<Problem>(inputs)) {}

  double prepare() override {
    constexpr double kDataShare = 0.8;
    if (training_) {
      step();
      return training_->epoch() < 0 && status() == Status::Running ? kDataShare : 1;
    }
    if (const double share = problem_->prepare(); share < 1) return kDataShare * share;
    if (!problem_->image) plane_ = std::make_shared<const Plane>(*problem_);
    begin(withWeights(*problem_, randomNetwork(), weightSettings(*problem_, settings_)));
    return kDataShare;
  }

  void step() override {
    const int before = training_->epoch();
    training_->step();
    if (training_->epoch() > before) history_.add(training_->epoch(), training_->epochScores());
  }

  void update(const Settings& settings) override {
    if (auto edited = editedNetwork(settings)) {
      settings_ = settings;
      begin(std::move(*edited));
      while (training_->epoch() < 0 && status() == Status::Running) step();
      return;
    }
    if (settings.differs(settings_, Effect::Live)) training_->follow(planOf(settings));
    settings_ = settings;
  }

  Status status() const override {
    switch (training_->ending()) {
      case neural::Ending::None:
        return Status::Running;
      case neural::Ending::Stationary:
        // Behind a dead layer the gradient vanishes too.
        return training_->assessment().deadLayer() > 0 ? Status::Finished : Status::Converged;
      case neural::Ending::BlownUp:
        return Status::Diverged;
      default:
        return Status::Finished;
    }
  }

  double pace() const override {
    const double steps = training_->stepsPerEpoch() * settings_.number("epochs");
    return std::clamp(steps / kSecondsToWatch, 2.0, 2000.0);
  }

  Report report() const override { return reportOf(scene()); }
  std::vector<Figure> figures() const override { return figuresOf(scene(), plane_.get()); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(scene(), maxRows);
  }

  Values act(const Action& action) const override {
    const Numbers& at = action.arguments;
    if (action.name == kDiagramTap && at.size() == 2) return tapDiagram(scene(), at[0], at[1]);
    if (action.name == kSliderDrag && at.size() == 2) return slideWeight(scene(), at[0]);
    return actOnPad(settings_, action);
  }

 private:
  Scene scene() const { return {*problem_, *training_, settings_, history_}; }

  neural::Network randomNetwork() const {
    return {problem_->widths, chosen<neural::Activation>(settings_, "activation"),
            Random(seed_, kWeightStream)};
  }

  // A new value goes into the present weights. One that is taken back cannot be got out of them, so
  // the random ones return.
  std::optional<neural::Network> editedNetwork(const Settings& settings) const {
    const auto before = weightSettings(*problem_, settings_);
    auto wanted = weightSettings(*problem_, settings);
    const auto isKept = [&](const WeightSetting& setting) {
      return std::ranges::count(wanted, setting.place, &WeightSetting::place) > 0;
    };
    if (!std::ranges::all_of(before, isKept))
      return withWeights(*problem_, randomNetwork(), wanted);
    std::erase_if(wanted,
                  [&](const auto& setting) { return std::ranges::count(before, setting) > 0; });
    if (wanted.empty()) return {};
    return withWeights(*problem_, training_->network(), wanted);
  }

  void begin(neural::Network network) {
    training_.emplace(problem_->examples, std::move(network), Random(seed_, kBatchStream),
                      planOf(settings_));
    history_ = History<neural::Scores>();
  }

  Settings settings_;
  std::uint32_t seed_;
  // Changes only during the preparation, before there are copies.
  std::shared_ptr<Problem> problem_;
  std::shared_ptr<const Plane> plane_;
  std::optional<neural::Training> training_;
  History<neural::Scores> history_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) {
  return std::make_unique<NeuralNetworkLab>(inputs);
}

}  // namespace converge::neural_network
