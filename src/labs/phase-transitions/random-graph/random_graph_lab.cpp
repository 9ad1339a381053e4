#include <algorithm>
#include <cmath>
#include <optional>

#include "labs/phase-transitions/random-graph/scene.h"

namespace converge::random_graph {
namespace {

// The first graph grows a stage at each step, to be watched. The others follow for the error bars.
class RandomGraphLab : public CopyableLab<RandomGraphLab> {
 public:
  explicit RandomGraphLab(const Inputs& inputs) {
    scene_.seed = inputs.seed;
    scene_.nodes = inputs.settings.integer("nodes");
    graphs_ = inputs.settings.integer("graphs");
    aimAt(degreeOf(inputs.settings));
  }

  void step() override {
    if (!graph_) beginGraph();
    for (int edges = 0; edges < kEdgesPerStep;) {
      edges += growStage();
      if (stage_ == kStages) return finishGraph();
      if (isFirst() && scene_.degreeAt(stage_) >= degreeSeen_) return;
    }
  }

  // The same graphs grow again, and the first hurries through what has been seen of it.
  void update(const Settings& settings) override {
    graphs_ = settings.integer("graphs");
    if (degreeOf(settings) == scene_.meanDegree) return;
    degreeSeen_ = std::max(degreeSeen_, scene_.degreeReached());
    aimAt(degreeOf(settings));
    if (degreeSeen_ > 0) step();
  }

  Status status() const override {
    return std::ssize(scene_.finalLargest) < graphs_ ? Status::Running : Status::Finished;
  }
  double pace() const override {
    const double edges = scene_.nodes * scene_.meanDegree / 2;
    return isFirst() ? 14 : 30 * std::max(1.0, edges / kEdgesPerStep);
  }
  Report report() const override { return reportOf(scene_); }
  std::vector<Figure> figures() const override { return figuresOf(scene_); }
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override {
    return tablesOf(scene_);
  }

 private:
  static constexpr int kEdgesPerStep = 50'000;

  bool isFirst() const { return scene_.finalLargest.empty(); }
  double degreeOf(const Settings& settings) const {
    return std::min(settings.number("mean_degree"), scene_.nodes - 1.0);
  }

  void aimAt(double meanDegree) {
    scene_ = {.seed = scene_.seed, .nodes = scene_.nodes, .meanDegree = meanDegree};
    beginGraph();
  }

  void beginGraph() {
    graph_.emplace(scene_.nodes, Random(scene_.seed, scene_.finalLargest.size()));
    stage_ = 0;
    record();
  }

  int growStage() {
    const int edges = graph_->growTo(scene_.degreeAt(++stage_));
    record();
    return edges;
  }

  void record() {
    if (isFirst()) {
      scene_.stages.emplace_back();
      scene_.firstLargest.push_back(graph_->largestFraction());
    }
    auto& [largest, smallSize] = scene_.stages[stage_];
    largest.add(graph_->largestFraction());
    if (!std::isnan(graph_->meanSmallSize())) smallSize.add(graph_->meanSmallSize());
  }

  void finishGraph() {
    scene_.finalLargest.push_back(graph_->largestFraction());
    const auto shares = graph_->sharesBySize(kCountedSizes);
    for (int i = 0; i < kCountedSizes; ++i) scene_.shares[i].add(shares[i]);
    graph_.reset();
  }

  Scene scene_;
  int graphs_;
  std::optional<components::GrowingGraph> graph_;
  int stage_ = 0;
  double degreeSeen_ = 0;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) {
  return std::make_unique<RandomGraphLab>(inputs);
}

}  // namespace converge::random_graph
