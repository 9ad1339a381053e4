#include "labs/sampling/mcmc/mcmc_lab.h"

#include <algorithm>
#include <optional>

#include "labs/sampling/mcmc/presentation.h"

namespace converge::mcmc {
namespace {

class McmcLab : public CopyableLab<McmcLab> {
 public:
  explicit McmcLab(const Inputs& inputs) : experiment_(inputs) {}

  void step() override {
    experiment_.step();
    assessment_.reset();
  }

  void update(const Settings& settings) override {
    if (settings.differs(experiment_.settings(), Effect::Live)) assessment_.reset();
    experiment_.update(settings);
  }

  Status status() const override {
    if (!experiment_.hasEnded()) return Status::Running;
    return assessment().warnings.empty() ? Status::Converged : Status::Finished;
  }

  double pace() const override { return experiment_.settings().number("length") / 10; }

  Report report() const override { return reportOf(experiment_, assessment()); }

  std::vector<Figure> figures() const override {
    const auto& model = experiment_.model();
    const std::size_t count = model.quantities.size();
    const std::size_t shown = count > 1 && experiment_.settings().text("variable") == "second";
    const auto& estimate = assessment().estimates[shown];
    std::vector<Figure> figures;
    if (model.line) figures.push_back(fitFigure(experiment_));
    figures.push_back(landscapeFigure(experiment_));
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 3); ++i) {
      figures.push_back(histogramFigure(experiment_, (model.headline + i) % count));
    }
    figures.push_back(traceFigure(experiment_, shown));
    figures.push_back(errorBarFigure(experiment_, shown, estimate));
    figures.push_back(autocorrelationFigure(experiment_, shown));
    if (count == 1) figures.push_back(convergenceFigure(experiment_, shown, estimate));
    return figures;
  }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    std::vector tables{summaryTable(experiment_, assessment())};
    if (experiment_.settings().flag("list_draws")) {
      tables.push_back(drawsTable(experiment_, maxRows));
    }
    return tables;
  }

 private:
  const Assessment& assessment() const {
    if (!assessment_) assessment_ = assess(experiment_);
    return *assessment_;
  }

  Experiment experiment_;
  // Worked out when first asked for, and at most once a step.
  mutable std::optional<Assessment> assessment_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<McmcLab>(inputs); }

}  // namespace converge::mcmc
