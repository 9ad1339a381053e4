#include "labs/fitting/overfitting/overfitting_lab.h"

#include <algorithm>
#include <utility>

#include "labs/fitting/overfitting/repeats.h"
#include "labs/fitting/overfitting/scan.h"

namespace converge::overfitting {
namespace {

constexpr double kSecondsToWatch = 8;

// Runs a Scan or Repeats.
template <class Study>
class StudyLab : public CopyableLab<StudyLab<Study>> {
 public:
  explicit StudyLab(const Inputs& inputs) : inputs_(inputs), design_(designFor(inputs)) {}

  double prepare() override {
    const double share = design_->prepare();
    if (share == 1) study_.emplace(design_, inputs_.settings, inputs_.seed);
    return share;
  }

  void step() override {
    study_->step();
    ++steps_;
  }

  // The study begins again, and catches up at once unless that would take long.
  void update(const Settings& settings) override {
    StudyLab next({settings, inputs_.data, inputs_.seed});
    for (double share = 0; share < 1;) share = next.prepare();
    const bool toEnd = status() != Status::Running;
    while (next.study_->isQuick() && next.status() == Status::Running &&
           (toEnd || next.steps_ < steps_)) {
      next.step();
    }
    *this = std::move(next);
  }

  Status status() const override { return study_->status(); }
  double pace() const override { return std::max(1.0, study_->expectedSteps() / kSecondsToWatch); }

  Report report() const override {
    auto report = study_->report();
    report.notices.insert(report.notices.begin(), design_->notices.begin(), design_->notices.end());
    report.hints = {{"x", namesOf(design_->columns.x)}, {"y", design_->columns.y->name}};
    return report;
  }

  std::vector<Figure> figures() const override { return study_->figures(); }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return study_->tables(maxRows);
  }

 private:
  static std::shared_ptr<Design> designFor(const Inputs& inputs) {
    const int least = std::is_same_v<Study, Repeats> ? Repeats::kLeastTopDegree : 1;
    return std::make_shared<Design>(inputs, std::max(inputs.settings.integer("degree"), least));
  }

  Inputs inputs_;
  // It no longer changes once it is prepared, so copies share it.
  std::shared_ptr<Design> design_;
  std::optional<Study> study_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) {
  if (inputs.settings.text("experiment") == "bias-variance") {
    return std::make_unique<StudyLab<Repeats>>(inputs);
  }
  return std::make_unique<StudyLab<Scan>>(inputs);
}

}  // namespace converge::overfitting
