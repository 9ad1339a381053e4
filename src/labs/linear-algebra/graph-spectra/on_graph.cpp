#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "labs/linear-algebra/graph-spectra/topics.h"

namespace converge::spectra {
namespace {

constexpr double kGraphShare = 0.5;

class OnGraph final : public CopyableLab<OnGraph> {
 public:
  OnGraph(TopicStart start, const Inputs& inputs)
      : start_(start), inputs_(inputs), builder_(std::in_place, inputs) {}
  OnGraph(const OnGraph& other)
      : CopyableLab(other),
        start_(other.start_),
        inputs_(other.inputs_),
        builder_(other.builder_),
        topic_(other.topic_ ? other.topic_->clone() : nullptr),
        ready_(other.ready_) {}

  double prepare() override {
    if (!topic_) return kGraphShare * prepareGraph();
    const double share = topic_->prepare();
    ready_ = share == 1;
    return std::lerp(kGraphShare, 1, share);
  }

  void step() override { topic_->step(); }
  void update(const Settings& settings) override { topic_->update(settings); }
  Status status() const override { return topic_->status(); }
  double pace() const override { return topic_->pace(); }
  Report report() const override { return topic_->report(); }
  std::vector<Figure> figures() const override { return topic_->figures(); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return topic_->tables(maxRows);
  }

  Values act(const Action& action) const override {
    if (!ready_) throw InputError("The graph is still being prepared.");
    return topic_->act(action);
  }

 private:
  double prepareGraph() {
    if (const double share = builder_->advance(); share < 1) return share;
    const Settings& settings = inputs_.settings;
    const auto subject = Subject::of(std::move(*builder_).release(), settings.names(kEditsKey),
                                     settings.flag("complement"));
    topic_ = start_(subject, inputs_);
    builder_.reset();
    return 1;
  }

  TopicStart start_;
  Inputs inputs_;
  std::optional<DraftBuilder> builder_;
  std::unique_ptr<Lab> topic_;
  bool ready_ = false;
};

}  // namespace

std::unique_ptr<Lab> startOnGraph(TopicStart start, const Inputs& inputs) {
  return std::make_unique<OnGraph>(start, inputs);
}

}  // namespace converge::spectra
