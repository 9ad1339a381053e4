#include "labs/uncertainty/likelihood/presentation.h"

namespace converge::likelihood {
namespace {

class LikelihoodLab : public CopyableLab<LikelihoodLab> {
 public:
  explicit LikelihoodLab(const Inputs& inputs) : inputs_(inputs) {}

  double prepare() override {
    study_.emplace(inputs_);
    return 1;
  }
  void step() override { study_->step(); }
  void update(const Settings& settings) override { study_->update(settings); }
  Status status() const override {
    if (!study_->hasEnded()) return Status::Running;
    return study_->scene().best && study_->scene().accurate ? Status::Converged : Status::Finished;
  }
  double pace() const override { return study_->pace(); }
  Report report() const override { return reportOf(*study_); }
  std::vector<Figure> figures() const override { return figures_.of(*study_); }
  std::vector<ResultTable> tables(std::size_t) const override { return tablesOf(*study_); }

 private:
  Inputs inputs_;
  std::optional<Study> study_;
  mutable Figures figures_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<LikelihoodLab>(inputs); }

}  // namespace converge::likelihood
