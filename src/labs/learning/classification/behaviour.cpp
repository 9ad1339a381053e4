#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/learning/classification/scene.h"

namespace converge::classification {
namespace {

// To a thousandth of the frame or finer, which keeps links short.
double rounded(double value, Interval frame) {
  const double scale = std::pow(10, 3 - std::floor(std::log10(frame.high - frame.low)));
  return std::round(value * scale) / scale;
}

class ClassificationLab : public CopyableLab<ClassificationLab> {
 public:
  explicit ClassificationLab(const Inputs& inputs)
      : table_(tableOf(inputs)),
        seed_(inputs.seed),
        settings_(inputs.settings),
        preparing_(std::in_place, readData(*table_, settings_, seed_)) {}

  double prepare() override {
    const double share = preparing_->prepare();
    if (share < 1) return share;
    scene_.emplace(std::make_shared<const Problem>(std::move(*preparing_)), settings_, seed_);
    preparing_.reset();
    return 1;
  }

  void step() override { scene_->step(); }

  void update(const Settings& settings) override {
    auto problem = scene_->sharedProblem();
    // Only small data can be edited, so this is quick.
    if (differIn(settings, settings_, {"moved", "added"})) {
      Problem edited(readData(*table_, settings, seed_));
      for (double share = 0; share < 1;) share = edited.prepare();
      problem = std::make_shared<const Problem>(std::move(edited));
    }
    scene_->update(std::move(problem), settings);
    settings_ = settings;
  }

  Status status() const override { return scene_->status(); }
  double pace() const override {
    if (scene_->loss() == Loss::Perceptron) return 3;
    return settings_.text("method") == "newton" ? 1.5 : 8;
  }
  Report report() const override { return reportOf(*scene_); }
  std::vector<Figure> figures() const override { return figuresOf(*scene_); }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override {
    return tablesOf(*scene_);
  }

  Values act(const Action& action) const override {
    const auto& arguments = action.arguments;
    const bool adds = action.name == "add";
    if (!scene_->data().editable || arguments.size() != (adds ? 2U : 3U)) return {};
    const auto& axes = scene_->problem().plane().axes;
    const double x = rounded(arguments[arguments.size() - 2], *axes[0].range);
    const double y = rounded(arguments.back(), *axes[1].range);
    if (adds) return withPoint("added", std::nullopt, {classAt(y), x, y});
    const auto index = static_cast<std::size_t>(arguments[0]);
    if (action.name == "drag-added") {
      const auto& added = settings_.numbers("added");
      if (3 * index >= added.size()) return {};
      return withPoint("added", 3 * index, {added[3 * index], x, y});
    }
    const auto& data = scene_->data();
    const auto& rows = (action.name == "drag" ? data.training : data.heldOut).rows;
    return index < rows.size() ? withMovedRow(rows[index] + 1, x, y) : Values{};
  }

 private:
  // From 1. Against a single feature, the height of a click tells its class.
  double classAt(double y) const {
    const double classes = scene_->problem().classes();
    const bool byHeight = scene_->data().features.size() == 1;
    return std::clamp(byHeight ? 1 + std::round(y * (classes - 1)) : settings_.number("add_class"),
                      1.0, classes);
  }

  Values withMovedRow(double row, double x, double y) const {
    const auto& moved = settings_.numbers("moved");
    for (std::size_t k = 0; k < moved.size(); k += 3) {
      if (moved[k] == row) return withPoint("moved", k, {row, x, y});
    }
    return withPoint("moved", std::nullopt, {row, x, y});
  }

  Values withPoint(const char* key, std::optional<std::size_t> at, const Numbers& point) const {
    Numbers points = settings_.numbers(key);
    if (!at) points.resize(points.size() + 3);
    std::ranges::copy(point, points.begin() + at.value_or(points.size() - 3));
    return {{key, std::move(points)}};
  }

  SharedTable table_;
  std::uint32_t seed_;
  Settings settings_;
  std::optional<Problem> preparing_;
  std::optional<Scene> scene_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) {
  return std::make_unique<ClassificationLab>(inputs);
}

}  // namespace converge::classification
