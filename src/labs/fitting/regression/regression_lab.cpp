#include <algorithm>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"
#include "numerics/random/generator.h"

namespace converge::regression {
namespace {

constexpr std::size_t kMostTermsPictured = 64;

// The same normals at every step, so that each draw is seen to be pulled in by the data.
Draws posteriorDraws(const Fit& fit, int count, std::uint32_t seed) {
  Draws draws;
  const auto terms = fit.problem->terms.size();
  if (!fit.solution || !(fit.noise() > 0) || terms > kMostTermsPictured) return draws;
  if (fit.lambda == 0 && fit.solution->rank() < terms) return draws;
  for (int draw = 0; draw < count; ++draw) {
    Random random(seed, 1 + draw);
    Numbers normals(terms);
    for (double& normal : normals) normal = fit.noise() * random.normal();
    draws.push_back(fit.solution->drawn(normals));
  }
  return draws;
}

Intake checkedIntake(const Inputs& inputs) {
  Intake intake(inputs);
  const auto width = intake.fit().problem->columns.x.size();
  if (inputs.settings.numbers("predict_at").size() % width == 0) return intake;
  throw InputError("predict_at needs " + formatCount(width, "number") +
                   " for each prediction, one for each x.");
}

class RegressionLab : public CopyableLab<RegressionLab> {
 public:
  explicit RegressionLab(const Inputs& inputs) : inputs_(inputs), intake_(checkedIntake(inputs)) {}

  void step() override { intake_.step(); }

  // The new fit catches up with the old at once, unless that would take long.
  void update(const Settings& settings) override {
    if (settings.differs(inputs_.settings, Effect::Live)) {
      auto next = checkedIntake({settings, inputs_.data, inputs_.seed});
      const auto steps = fit().isComplete() ? next.totalSteps() : intake_.steps();
      while (next.isQuick() && next.steps() < std::min(steps, next.totalSteps())) next.step();
      intake_ = std::move(next);
    }
    inputs_.settings = settings;
  }

  Status status() const override {
    if (!fit().isComplete()) return Status::Running;
    return fit().solution ? Status::Converged : Status::Finished;
  }

  // A student with data of their own has come for the answer.
  double pace() const override {
    const double seconds = inputs_.settings.text(kDatasetKey) == kOwnData ? 0.5 : 6;
    return std::max(1.0, static_cast<double>(intake_.totalSteps()) / seconds);
  }

  Report report() const override { return reportOf(fit(), inputs_.settings); }

  std::vector<Figure> figures() const override {
    const auto draws = posteriorDraws(fit(), inputs_.settings.integer("draws"), inputs_.seed);
    const auto terms = fit().problem->terms.size();
    std::vector<Figure> figures{fitFigure(fit(), inputs_.settings, draws), residualFigure(fit()),
                                estimateFigure(intake_)};
    if (fit().problem->weighted()) figures.push_back(chiSquaredFigure(fit()));
    if (terms == 2) figures.push_back(ellipseFigure(fit(), draws));
    if (terms > 2 && terms <= kMostTermsPictured) figures.push_back(correlationFigure(fit()));
    figures.push_back(quantileFigure(fit()));
    return figures;
  }

  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(fit(), inputs_.settings, maxRows);
  }

  // A drag gives the index of a drawn point and its new place.
  Values act(const Action& action) const override {
    const auto& problem = *fit().problem;
    const auto& given = action.arguments;
    if (given.size() != 3 || !(given[0] >= 0 && given[0] < problem.drawn.rows.size())) return {};
    auto moved = problem.moved;
    moved[problem.drawn.rows[static_cast<std::size_t>(given[0])]] = {
        std::clamp(given[1], problem.xRange.low, problem.xRange.high),
        std::clamp(given[2], problem.yRange.low, problem.yRange.high)};
    Numbers triples;
    for (const auto& [row, place] : moved) {
      triples.insert(triples.end(), {row + 1.0, place.first, place.second});
    }
    return {{kMovedKey, triples}};
  }

 private:
  const Fit& fit() const { return intake_.fit(); }

  Inputs inputs_;
  Intake intake_;
};

}  // namespace

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<RegressionLab>(inputs); }

}  // namespace converge::regression
