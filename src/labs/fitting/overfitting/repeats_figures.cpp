#include <algorithm>
#include <cmath>

#include "labs/fitting/overfitting/pictures.h"
#include "labs/fitting/overfitting/repeats.h"

namespace converge::overfitting {

Figure Repeats::curvesFigure() const {
  const CurvePaper paper(*design_);
  auto figure = paper.blank();
  figure.title = "One fit for each draw";
  figure.description =
      "The latest fits, and the mean of all. Their spread is the variance, and the gap between "
      "their mean and the truth is the bias.";
  if (recent_.empty()) return figure;
  Line curves;
  for (const auto& [weights, intercept] : recent_) {
    const auto curve = paper.curve(weights, intercept);
    curves.x.insert(curves.x.end(), curve.x.begin(), curve.x.end());
    curves.y.insert(curves.y.end(), curve.y.begin(), curve.y.end());
    curves.x.push_back(NAN);
    curves.y.push_back(NAN);
  }
  const auto count = static_cast<double>(draws());
  const Points latest{design_->columns.x[0]->gather(design_->rows[Training]), listOf(latestY_)};
  figure.layers.insert(
      figure.layers.begin(),
      {{"fits", curves, {Ink::Sky, 1, 0.6}},
       {"mean fit", paper.curve(sum_.weights / count, sum_.intercept / count), {Ink::Pink, 3}},
       {"latest draw", latest}});
  return figure;
}

Figure Repeats::budgetFigure() const {
  const auto found = measured();
  const double top = std::ranges::max(exact_.total);
  Figure figure{
      .id = "bias-variance",
      .title = "Bias against variance",
      .description =
          "A higher degree lowers the bias and raises the variance. The dots are measured over the "
          "draws, and the dashed lines are exact.",
      .x = {.label = "degree p", .integer = true},
      .y = {.label = "mean squared error", .range = Interval{top / 1000, 2 * top}, .log = true},
      .layers = {{"", Rule{static_cast<double>(shownDegree_), true}, {Ink::Muted, 1}}}};
  const auto addPair = [&](const char* name, Numbers Budget::* part, Ink ink) {
    figure.layers.push_back(
        {"", Line{exact_.degree, exact_.*part}, {.ink = ink, .width = 1.5, .theory = true}});
    figure.layers.push_back({name, Points{found.degree, found.*part}, {ink}});
  };
  addPair("bias²", &Budget::bias, Ink::Pink);
  addPair("variance", &Budget::variance, Ink::Sky);
  addPair("both + σ²", &Budget::total, Ink::Text);
  return figure;
}

Figure Repeats::settlingFigure() const {
  Line line{varianceSoFar_, varianceSoFar_};
  for (std::size_t i = 0; i < line.x.size(); ++i) line.x[i] = static_cast<double>(i + 1);
  const double exact = exact_.variance[shownDegree_];
  return {.id = "variance",
          .title = "The variance as the draws come in",
          .description = "The measured variance of the chosen degree, beside its exact value.",
          .x = {.label = "draws", .range = Interval{0, expectedSteps()}, .integer = true},
          .y = {"variance", Interval{0, exact > 0 ? 2 * exact : 1}},
          .layers = {{"measured", line, {Ink::Sky}}, {"exact", Rule{exact}, kTheoryStyle}}};
}

std::vector<Figure> Repeats::figures() const {
  return {curvesFigure(), budgetFigure(), settlingFigure()};
}

}  // namespace converge::overfitting
