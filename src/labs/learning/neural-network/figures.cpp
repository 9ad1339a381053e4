#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/diagram.h"
#include "labs/learning/neural-network/pictures.h"
#include "labs/learning/neural-network/results.h"

namespace converge::neural_network {
namespace {

using neural::Score;

constexpr std::array kPartInks = {Ink::Slate, Ink::Green, Ink::Pink};
constexpr Style kTheory = {.ink = Ink::Text, .width = 1.5, .theory = true};

Figure epochFigure(const Scene& scene, double (Score::*measure)() const, double unit) {
  Figure figure{.x = {.label = "epoch", .integer = true}};
  for (const Part part : neural::kParts) {
    if (scene.problem.examples.parts[part].empty()) continue;
    const auto valueOf = [&](const neural::Scores& all) { return unit * (all[part].*measure)(); };
    figure.layers.push_back({partName(part),
                             Line{scene.history.steps(), scene.history.series(valueOf)},
                             {.ink = kPartInks[part]}});
  }
  if (const double best = scene.training.bestEpoch(); best > 0) {
    figure.layers.push_back({"", Rule{best, true, "best"}, {.ink = Ink::Green, .width = 1}});
  }
  return figure;
}

Figure lossFigure(const Scene& scene) {
  const auto& problem = scene.problem;
  const double unit = problem.lossUnit();
  Figure figure = epochFigure(scene, &Score::loss, unit);
  figure.id = "loss";
  figure.title = "Loss";
  figure.description =
      "The mean loss after each epoch, without the penalties. The dashed lines "
      "are a guess that ignores the inputs and, for simulated data, what the noise "
      "leaves to a perfect network on new rows.";
  figure.y = {.label = problem.classifies() ? "cross-entropy" : "mean squared error", .log = true};
  figure.layers.push_back({"", Rule{unit * problem.guessLoss, false, "guessing"}, kTheory});
  figure.layers.push_back({"", Rule{unit * problem.noiseLoss, false, "noise"}, kTheory});
  return figure;
}

Figure accuracyFigure(const Scene& scene) {
  Figure figure = epochFigure(scene, &Score::accuracy, 100);
  figure.id = "accuracy";
  figure.title = "Accuracy";
  figure.description =
      "The share of rows put in the right class. For simulated data, the dashed "
      "line is what a perfect network gets on new rows, on average.";
  figure.y = {.label = "right (%)"};
  // The untrained network's score would flatten the rest.
  for (auto& layer : figure.layers) {
    if (auto* line = std::get_if<Line>(&layer.mark); line && line->y.size() > 3) line->y[0] = NAN;
  }
  if (const double best = scene.problem.noiseAccuracy; best < 1) {
    figure.layers.push_back({"", Rule{100 * best, false, "noise"}, kTheory});
  }
  return figure;
}

Points styled(Points points, const Problem& problem, Part part, bool large) {
  const auto& examples = problem.examples.parts[part];
  points.shape = part == kTraining ? Shape::Disc : part == kHeldOut ? Shape::Ring : Shape::Cross;
  points.radius =
      (large && problem.rows.size() <= 600 ? 3.2F : 2.0F) + (part == kTraining ? 0 : 0.6F);
  for (std::size_t i = 0; i < points.x.size() && !problem.pattern; ++i) {
    points.rows.push_back(problem.rows[examples[i]]);
  }
  return points;
}

// Rows of a regression are blue above the mean and red below.
void addRowsBySign(const Problem& problem, const Points& all, Part part, Figure& figure) {
  for (const bool above : {true, false}) {
    Points some = all;
    for (std::size_t i = 0; i < some.x.size(); ++i) {
      if ((problem.examples.targets[problem.examples.parts[part][i]] >= 0) != above)
        some.x[i] = NAN;
    }
    figure.layers.push_back({part != kTraining ? ""
                             : above           ? "above the mean"
                                               : "below",
                             std::move(some),
                             {.ink = above ? Ink::Blue : Ink::Red}});
  }
}

void addRows(const Scene& scene, const Plane& plane, Figure& figure) {
  const auto& problem = scene.problem;
  for (const Part part : neural::kParts) {
    Points points = styled(plane.points[part], problem, part, scene.outputIsLarge());
    if (points.x.empty()) continue;
    if (problem.classifies()) {
      points.groupNames = problem.classes;
      for (std::size_t i = 0; i < points.x.size(); ++i) {
        points.groups.push_back(problem.examples.targets[problem.examples.parts[part][i]]);
      }
      figure.layers.push_back({"", std::move(points)});
    } else if (plane.isLine) {
      figure.layers.push_back({partName(part), std::move(points), {.ink = kPartInks[part]}});
    } else {
      addRowsBySign(problem, points, part, figure);
    }
  }
}

void addCurves(const Problem& problem, const Plane& plane, const Responses& responses,
               Figure& figure) {
  Line fit;
  const auto z = responses.of(problem.widths.size() - 1);
  for (int cell = 0; cell < z.rows; ++cell) {
    fit.x.push_back(
        std::lerp(plane.x.range->low, plane.x.range->high, (cell + 0.5) / plane.columns));
    fit.y.push_back(problem.targetScaling.undo(z(cell, 0)));
  }
  figure.layers.push_back({"network", fit, {.ink = Ink::Orange, .width = 2.5}});
  if (!problem.pattern) return;
  std::ranges::transform(fit.x, fit.y.begin(), problem.pattern->curve);
  figure.layers.push_back({"truth", std::move(fit), kTheory});
}

Figure surfaceFigure(const Scene& scene, const Plane& plane, const Responses& responses) {
  const auto& problem = scene.problem;
  const bool isSquare = problem.pattern && !plane.isLine;
  Figure figure{
      .id = "surface",
      .title = problem.classifies() ? "Decision surface" : "Prediction",
      .description = plane.isSlice
                         ? "The network's answer on the principal plane of the standardised "
                           "features. Rows lie off that plane, so one may be right though it is "
                           "drawn on another colour."
                         : "The network's answer at every place, under the rows of the data.",
      // Where room is short, a pattern does without its axes.
      .projection = isSquare && !scene.outputIsLarge() ? Projection::Bare : Projection::Plane,
      .equalScales = isSquare,
      .x = plane.x,
      .y = plane.y};
  if (plane.isSlice) figure.title += ", in a slice";
  if (problem.judged() == kHeldOut) {
    figure.hint = problem.examples.parts[kValidation].empty()
                      ? "Rings are held out."
                      : "Rings are held out, and crosses are for validation.";
  }
  if (const auto unit = enlargedUnit(scene)) {
    figure.title = "Output of " + unitName(problem, unit->layer, unit->index);
    figure.layers.push_back(
        {"", responses.picture(unit->layer, unit->index, false), {.opacity = 0.6}});
  } else if (problem.classifies()) {
    figure.layers.push_back({"", responses.decisions(scene.settings.flag("discrete"))});
  } else if (!plane.isLine) {
    Image prediction = responses.picture(scene.network().depth(), 0, false);
    for (float& value : prediction.values) value = problem.targetScaling.undo(value);
    // A wider range keeps the colours pale under the rows.
    prediction.range = {problem.targetScaling.undo(1.6 * prediction.range.low),
                        problem.targetScaling.undo(1.6 * prediction.range.high)};
    figure.layers.push_back({"", std::move(prediction)});
  }
  addRows(scene, plane, figure);
  if (plane.isLine && problem.classifies()) {
    figure.y.categories = problem.classes;
    figure.y.range = Interval{-0.5, problem.classes.size() - 0.5};
    std::get<Image>(figure.layers[0].mark).y = *figure.y.range;
  } else if (plane.isLine) {
    addCurves(problem, plane, responses, figure);
  }
  return figure;
}

// Predicted against true, or what is left over against predicted.
Figure agreementFigure(const Scene& scene, bool residuals) {
  constexpr std::size_t kMostPoints = 1000;
  const auto& problem = scene.problem;
  const auto name = problem.label->title();
  Figure figure =
      residuals ? Figure{.id = "residuals",
                         .title = "Residuals",
                         .description = "A pattern here is something that the network has missed.",
                         .x = {.label = "predicted " + name},
                         .y = {.label = "true − predicted"}}
                : Figure{.id = "predicted",
                         .title = "Predicted against true",
                         .description = "A perfect prediction lies on the dashed line.",
                         .x = {.label = "true " + name},
                         .y = {.label = "predicted"}};
  Numbers ends = {INFINITY, -INFINITY};
  for (const Part part : neural::kParts) {
    const auto predictions = scene.training.assessment().predictions(part);
    Points points;
    for (std::size_t i = 0; i < std::min(predictions.size(), kMostPoints); ++i) {
      const double truth = problem.label->number(problem.rows[problem.examples.parts[part][i]]);
      const double predicted = problem.targetScaling.undo(predictions[i]);
      points.x.push_back(residuals ? predicted : truth);
      points.y.push_back(residuals ? truth - predicted : predicted);
      ends = {std::min(ends[0], truth), std::max(ends[1], truth)};
    }
    if (points.x.empty()) continue;
    figure.layers.push_back({partName(part),
                             styled(std::move(points), problem, part, false),
                             {.ink = kPartInks[part]}});
  }
  figure.layers.push_back({"", residuals ? Mark(Rule{}) : Mark(Line{ends, ends}), kTheory});
  return figure;
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene, const Plane* plane) {
  const auto& problem = scene.problem;
  std::vector<Figure> figures;
  if (plane) {
    const Responses responses(problem, *plane, scene.network());
    figures.push_back(diagramFigure(
        scene, [&](int layer, int unit) { return responses.picture(layer, unit, true); }));
    figures.push_back(surfaceFigure(scene, *plane, responses));
  } else {
    const auto reading = readDrawing(scene);
    figures.push_back(pictureDiagram(scene, reading));
    figures.push_back(padFigure(scene, reading));
  }
  if (scene.outputIsLarge()) std::swap(figures[0], figures[1]);
  figures.push_back(lossFigure(scene));
  if (scene.blownUp()) return figures;
  if (problem.classifies()) {
    figures.push_back(accuracyFigure(scene));
    figures.push_back(confusionOf(scene).figure(confusionTitle(scene)));
  } else {
    figures.push_back(agreementFigure(scene, false));
    figures.push_back(agreementFigure(scene, true));
  }
  if (problem.image) figures.push_back(firstLayerFigure(scene));
  if (problem.image && problem.classifies()) figures.push_back(mistakesFigure(scene));
  return figures;
}

}  // namespace converge::neural_network
