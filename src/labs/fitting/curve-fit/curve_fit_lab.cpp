#include "labs/fitting/curve-fit/curve_fit_lab.h"

#include <algorithm>

#include "labs/fitting/curve-fit/figures.h"
#include "labs/fitting/curve-fit/report.h"
#include "labs/fitting/curve-fit/starter.h"

namespace converge::curve_fit {
namespace {

class CurveFitLab : public CopyableLab<CurveFitLab> {
 public:
  explicit CurveFitLab(const Inputs& inputs) : inputs_(inputs), scene_(makeScene(inputs)) {}

  double prepare() override {
    if (!starter_) starter_.emplace(*scene_);
    starter_->step();
    if (!starter_->done()) return starter_->progress();
    fit_.emplace(scene_, inputs_, starter_->start(), starter_->lowest());
    starter_.reset();
    return 1;
  }

  void step() override { fit_->step(); }
  void update(const Settings& settings) override { fit_->update(settings); }
  Status status() const override { return fit_->status(); }
  double pace() const override { return fit_->pace(); }
  Report report() const override { return reportOf(*fit_); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(*fit_, maxRows);
  }

  std::vector<Figure> figures() const override {
    const Fit& fit = *fit_;
    const auto pair = shownPair(fit);
    const bool posterior = fit.settings().flag("posterior");
    std::vector figures{fitFigure(fit)};
    if (posterior && pair.size() == 2) figures.push_back(plane_.contours(fit, pair));
    if (posterior) {
      for (const Index k : pair) figures.push_back(ParameterFigures::marginal(fit, k));
    }
    if (scene_->logLine) figures.push_back(logarithmFigure(fit));
    if (pair.size() == 2) figures.push_back(plane_.landscape(fit, pair));
    figures.push_back(residualFigure(fit));
    if (!posterior && pair.size() == 2) figures.push_back(plane_.contours(fit, pair));
    figures.push_back(progressFigure(fit));
    return figures;
  }

  Values act(const Action& action) const override {
    const auto pair = shownPair(*fit_);
    if (action.name != kStartAction || action.arguments.size() != pair.size()) return {};
    Vector at = fit_->start();
    for (std::size_t i = 0; i < pair.size(); ++i) at[pair[i]] = action.arguments[i];
    return {{"start", scene_->startText(at, 6)}};
  }

 private:
  Inputs inputs_;
  std::shared_ptr<const Scene> scene_;
  std::optional<Starter> starter_;
  std::optional<Fit> fit_;
  mutable ParameterFigures plane_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<CurveFitLab>(inputs); }

}  // namespace converge::curve_fit
