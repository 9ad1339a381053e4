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
    if (!starter_) {
      starter_.emplace(*scene_);
    } else if (!starter_->done()) {
      rehearsal_.attempt([&] { starter_->step(); });
    } else if (rehearsal_.attempt([&] { beginFit(); })) {
      starter_.reset();
      return 1;
    }
    return std::min(starter_->progress(), 0.99);
  }

  bool anticipate() override {
    constexpr std::size_t kMostEffortAtOnce = 100;
    if (next_ || scene_->problem.effort() <= kMostEffortAtOnce) return true;
    return rehearsal_.attempt([&] {
      auto next = std::make_shared<Fit>(*fit_);
      next->step();
      next_ = std::move(next);
    });
  }

  void step() override {
    if (next_) {
      fit_ = std::move(next_);
    } else {
      ownFit().step();
    }
  }

  void update(const Settings& settings) override { ownFit().update(settings); }
  Status status() const override { return fit_->status(); }
  double pace() const override { return fit_->pace(); }
  Report report() const override { return reportOf(*fit_); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(*fit_, maxRows);
  }

  std::vector<Figure> figures() const override {
    const Fit& fit = *fit_;
    const auto pair = fit.shownPair();
    const bool posterior = fit.settings().flag("posterior");
    std::vector figures{fitFigure(fit)};
    if (posterior && pair.size() == 2) figures.push_back(contourFigure(fit, pair));
    if (posterior) {
      for (const Index k : pair) figures.push_back(marginalFigure(fit, k));
    }
    if (scene_->logLine) figures.push_back(logarithmFigure(fit));
    if (pair.size() == 2) figures.push_back(landscape_.figure(fit, pair));
    figures.push_back(residualFigure(fit));
    if (!posterior && pair.size() == 2) figures.push_back(contourFigure(fit, pair));
    figures.push_back(progressFigure(fit));
    return figures;
  }

  Values act(const Action& action) const override {
    const auto pair = fit_->shownPair();
    if (action.name != kStartAction || action.arguments.size() != pair.size()) return {};
    Vector at = fit_->start();
    for (std::size_t i = 0; i < pair.size(); ++i) at[pair[i]] = action.arguments[i];
    return {{"start", scene_->startText(at, 6)}};
  }

 private:
  void beginFit() {
    fit_ = std::make_shared<Fit>(scene_, inputs_, starter_->start(), starter_->lowest());
  }

  // To be changed, which voids whatever was anticipated.
  Fit& ownFit() {
    rehearsal_ = {};
    next_.reset();
    if (fit_.use_count() > 1) fit_ = std::make_shared<Fit>(*fit_);
    return *fit_;
  }

  Inputs inputs_;
  std::shared_ptr<const Scene> scene_;
  std::optional<Starter> starter_;
  // Copies of the lab share these until one of them changes. The second is a step ahead, or null.
  std::shared_ptr<Fit> fit_, next_;
  fitting::Rehearsal rehearsal_;
  mutable Landscape landscape_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<CurveFitLab>(inputs); }

}  // namespace converge::curve_fit
