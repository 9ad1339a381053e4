#include <algorithm>
#include <cmath>

#include "labs/fitting/overfitting/pictures.h"
#include "labs/fitting/overfitting/scan.h"

namespace converge::overfitting {
namespace {

constexpr Index kMostPaths = 40;

Axis knobAxis(const Scan& scan) {
  const auto& plan = scan.plan();
  if (scan.descent()) {
    return {"iterations t", Interval{1, std::max(100.0, 1.3 * scan.present().setting)}, true};
  }
  if (scan.knob() == Knob::Lambda) {
    const double least = plan.back() > 0 ? plan.back() : plan[plan.size() - 2];
    return {"penalty λ", Interval{least / 1.2, plan.front() * 1.2}, true};
  }
  return {.label = scan.knob() == Knob::Degree ? "degree p" : "features d",
          .range = Interval{-0.02 * plan.back(), std::max(1.0, 1.02 * plan.back())},
          .integer = true};
}

Line traced(const Scan& scan, const std::function<double(const Model&)>& height) {
  return {scan.models().series(&Model::setting), scan.models().series(height)};
}

Figure knobFigure(const Scan& scan, const char* id, const std::string& title,
                  const char* description, Axis y) {
  Figure figure{.id = id, .title = title, .description = description, .x = knobAxis(scan)};
  figure.y = std::move(y);
  figure.layers.push_back(
      {"best", Rule{scan.best().setting, true}, {.ink = Ink::Pink, .width = 1.5}});
  if (scan.knob() == Knob::Features) {
    const auto rows = static_cast<double>(scan.design().rows[Training].size());
    figure.layers.push_back(
        {"", Rule{rows - 1, true, "d + 1 = n"}, {.ink = Ink::Muted, .width = 1}});
  }
  return figure;
}

Figure curveFigure(const Scan& scan) {
  const CurvePaper paper(scan.design());
  auto figure = paper.blank();
  figure.title = "The data and the fit";
  figure.description =
      "The curves are fitted to the training points alone. The best is the one that has come "
      "closest to the validation points.";
  const double mean = scan.design().meanY;
  figure.layers.push_back({"best", paper.curve(scan.best().weights, mean), {Ink::Pink, 3}});
  figure.layers.push_back(
      {"latest", paper.curve(scan.present().weights, mean), {.ink = Ink::Slate, .glide = true}});
  for (const auto part : kParts) figure.layers.push_back(paper.points(part));
  return figure;
}

Figure errorFigure(const Scan& scan) {
  auto figure = knobFigure(
      scan, "errors", "Errors on seen and unseen data",
      "The mean squared error on each part of the data. The upright line "
      "marks the least validation error so far, and the test error plays no part in that choice.",
      {.label = "mean squared error", .log = true});
  const double plain = scan.design().error(Training, {});
  Interval range{plain / 3, plain};
  for (const auto part : kParts) {
    const auto line = traced(scan, [&](const Model& model) { return model.errors[part]; });
    for (const double error : line.y)
      range = {std::min(range.low, error), std::max(range.high, error)};
    figure.layers.push_back({kPartNames[part], line, {.ink = kPartInks[part], .width = 2.25}});
  }
  // An error that vanishes or explodes leaves the figure, rather than flattening the rest.
  const double floor =
      std::max(std::min(scan.best().errors[Validation], plain) / 30, 1e-20 * plain);
  figure.y.range = {std::max(range.low, floor) / 1.5, 1.5 * std::min(range.high, 300 * plain)};
  if (!std::isnan(scan.expectedError(0))) {
    Line theory;
    for (Index d = 0; d <= scan.design().width(); ++d) {
      theory.x.push_back(d);
      theory.y.push_back(scan.expectedError(d));
    }
    figure.layers.push_back({"expected", theory, kTheoryStyle});
  }
  addNoiseLevel(scan.design(), figure);
  return figure;
}

Figure normFigure(const Scan& scan) {
  auto figure = knobFigure(scan, "norm", "Size of the weights",
                           "A fit that chases noise needs large weights that nearly cancel.",
                           {.label = "‖w‖", .log = true});
  figure.layers.push_back(
      {"", traced(scan, [](const Model& model) { return model.weights.norm(); }), {Ink::Slate}});
  return figure;
}

Figure pathFigure(const Scan& scan) {
  auto figure =
      knobFigure(scan, "paths", "Paths of the weights",
                 "The weight of each standardised feature. LASSO holds weights at exactly "
                 "0 until λ is small enough, while ridge only shrinks them.",
                 {"weight"});
  const auto& design = scan.design();
  const auto names = powerNames(design.columns.x, design.degree);
  // The last weights of a polynomial are so large that they would hide all the others.
  double reach = 0;
  for (const double weight : scan.best().weights) reach = std::max(reach, 10 * std::abs(weight));
  if (reach > 0 && scan.present().weights.norm() > 3 * reach) figure.y.range = {-reach, reach};
  const Index coloured = design.size() <= 6 ? design.size() : 4;
  for (Index j = 0; j < std::min(design.size(), kMostPaths); ++j) {
    const auto line = traced(scan, [&](const Model& model) { return model.weights[j]; });
    const bool isNamed = j < coloured;
    figure.layers.push_back(
        {isNamed ? names[j] : "", line,
         isNamed ? Style{seriesInk(j < 3 ? j : j + 1)} : Style{Ink::Muted, 1, 0.7}});
  }
  return figure;
}

Figure distanceFigure(const Scan& scan) {
  const auto& descent = *scan.descent();
  auto figure = knobFigure(
      scan, "distance", "Distance to " + scan.targetName(),
      "How far the weights are from those of a direct solve, as a share of their length.",
      {.label = "‖w − w*‖/‖w*‖", .log = true});
  const auto predicted = [&](const Model& model) {
    return descent.predictedDistance(model.setting) / descent.target().norm();
  };
  figure.layers.push_back({"descent",
                           traced(scan, [&](const Model& model) { return scan.distanceOf(model); }),
                           {Ink::Slate, 3.5, 0.5}});
  figure.layers.push_back({"predicted", traced(scan, predicted), kTheoryStyle});
  return figure;
}

Figure weightFigure(const Scan& scan) {
  const auto& design = scan.design();
  const auto numbered = [](const Numbers& heights) {
    Line line{heights, heights};
    for (std::size_t j = 0; j < heights.size(); ++j) line.x[j] = static_cast<double>(j + 1);
    return line;
  };
  const auto latest = numbered(listOf(scan.present().weights));
  const auto best = numbered(listOf(scan.best().weights));
  const float radius = design.size() > 50 ? 1.75F : 3.5F;
  Figure figure{
      .id = "weights",
      .title = "Weights",
      .description = "The weight of each standardised feature, in the latest and the best model.",
      .x = {.label = "feature", .range = Interval{0, design.size() + 1.0}, .integer = true},
      .y = {"weight"},
      .layers = {{"latest", Bars{latest.x, latest.y}, {.ink = Ink::Slate, .opacity = 0.45}},
                 {"best", Points{.x = best.x, .y = best.y, .radius = radius}, {Ink::Pink}}}};
  if (design.simulation) {
    const auto truth = numbered(design.simulation->weights);
    figure.layers.push_back(
        {"truth",
         Points{.x = truth.x, .y = truth.y, .radius = radius + 0.5F, .shape = Shape::Ring},
         {Ink::Text, 1, 0.7}});
  }
  return figure;
}

}  // namespace

std::vector<Figure> Scan::figures() const {
  const bool hasCurve = design_->width() == 1;
  std::vector<Figure> figures;
  if (hasCurve) figures.push_back(curveFigure(*this));
  figures.push_back(errorFigure(*this));
  if (descent_) {
    const bool leads = !hasCurve && design_->size() >= std::ssize(design_->rows[Training]);
    figures.insert(leads ? figures.begin() : figures.end(), distanceFigure(*this));
  }
  if (knob_ == Knob::Lambda) {
    figures.insert(figures.begin() + (hasCurve ? 2 : 0), pathFigure(*this));
  } else if (!descent_) {
    figures.push_back(normFigure(*this));
  }
  if (!hasCurve) figures.push_back(weightFigure(*this));
  return figures;
}

}  // namespace converge::overfitting
