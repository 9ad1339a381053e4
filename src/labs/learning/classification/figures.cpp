#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/learning/classification/scene.h"
#include "labs/shared/picture_sheet.h"
#include "numerics/statistics/histogram.h"

namespace converge::classification {
namespace {

constexpr Style kOptimumStyle = {.ink = Ink::Muted, .theory = true};

using Series = double Record::*;

Figure course(const Scene& scene, Figure figure, Series training, Series heldOut, double unit = 1) {
  const auto lineOf = [&](Series series) {
    return Line{scene.history().steps(), scene.history().series([&](const Record& record) {
                  return unit * (record.*series);
                })};
  };
  const bool both = heldOut != nullptr && scene.heldOutScores().rows() > 0;
  figure.x = {.label = "step", .integer = true};
  const bool isLoss = training == &Record::loss;
  const bool penalised =
      isLoss && scene.loss() != Loss::Perceptron && scene.settings().number("lambda") > 0;
  const char* name = penalised ? "training + penalty" : "training";
  figure.layers.push_back({both ? name : "", lineOf(training), {.ink = Ink::Violet}});
  if (both) figure.layers.push_back({"held out", lineOf(heldOut), {.ink = Ink::Green}});
  if (const auto step = scene.handover()) {
    // The other curves end at the top, where the word would stand.
    const Span span{{*step, scene.history().steps().back()}, isLoss ? "Newton" : ""};
    figure.layers.push_back({"", span, {.ink = Ink::Muted}});
  }
  return figure;
}

Figure lossFigure(const Scene& scene) {
  auto figure = course(scene,
                       {.id = "loss",
                        .title = "Loss",
                        .description = "The mean loss at each step. On the training rows it "
                                       "includes the penalty.",
                        .y = {.label = "loss L", .log = scene.loss() != Loss::Perceptron}},
                       &Record::loss, &Record::heldOutLoss);
  if (const auto* optimum = scene.optimum()) {
    figure.layers.push_back({"minimum", Rule{optimum->value}, kOptimumStyle});
  }
  return figure;
}

Figure accuracyFigure(const Scene& scene) {
  double least = 0.9;
  for (const auto& [step, record] : scene.history().entries()) {
    least = std::fmin(least, std::fmin(record.accuracy, record.heldOutAccuracy));
  }
  const Interval range = {10 * std::floor(10 * least) - 2, 102};
  return course(scene,
                {.id = "accuracy",
                 .title = "Accuracy",
                 .description = "The share of the rows that get their own class, at each step.",
                 .y = {.label = "right (%)", .range = range}},
                &Record::accuracy, &Record::heldOutAccuracy, 100);
}

Figure normFigure(const Scene& scene) {
  auto figure =
      course(scene,
             {.id = "norm",
              .title = "Length of the weights",
              .description = "‖w‖ in the data's units. Where the classes can be separated "
                             "and nothing holds it back, it grows for ever.",
              .y = {.label = "‖w‖"}},
             &Record::norm, nullptr);
  if (const auto* optimum = scene.optimum()) {
    figure.layers.push_back({"optimum", Rule{scene.normOf(optimum->weights)}, kOptimumStyle});
  }
  return figure;
}

// Scaled to fit below the curves. The outermost bars also count the margins beyond them.
Bars marginBars(const Scene& scene, Interval frame) {
  Histogram margins(frame.low, frame.high, 30);
  for (const Index i : scene.problem().plane().training.rows) {
    const double margin = marginOf(scene.iterate().scores, i, scene.data().training.labels[i]);
    margins.add(std::clamp(margin, frame.low, 0.999 * frame.high));
  }
  Bars bars{.width = 0.9 * margins.width()};
  for (std::size_t bin = 0; bin < margins.bins(); ++bin) {
    bars.position.push_back(margins.centre(bin));
    bars.length.push_back(margins.density(bin));
  }
  const double tallest = std::ranges::max(bars.length);
  for (double& length : bars.length) length *= 2 / tallest;
  return bars;
}

Figure marginFigure(const Scene& scene) {
  const Interval frame = scene.loss() == Loss::Logistic ? Interval{-4, 8} : Interval{-2, 4};
  Figure figure{.id = "margins",
                .title = "What a row costs",
                .description =
                    "Each loss against the margin, the lead of a row's own class. The "
                    "bars show where the training rows are, the last one with all beyond.",
                .x = {.label = "margin m (wrong below 0)", .range = frame},
                .y = {.label = "ℓ(m)", .range = Interval{-0.1, 4}},
                .layers = {{"rows", marginBars(scene, frame), {.ink = Ink::Muted, .opacity = 0.3}},
                           {"0–1",
                            Line{{frame.low, 0, 0, frame.high}, {1, 1, 0, 0}},
                            {.ink = Ink::Text, .width = 1}}}};
  const auto addCurve = [&](const char* name, Loss loss, Ink ink) {
    Line curve;
    for (int i = 0; i <= 120; ++i) {
      curve.x.push_back(std::lerp(frame.low, frame.high, i / 120.0));
      curve.y.push_back(marginLoss(loss, curve.x.back()));
    }
    figure.layers.push_back(
        {name, curve, {.ink = ink, .width = loss == scene.loss() ? 3.5F : 1.25F}});
  };
  addCurve("square", Loss::Square, Ink::Pink);
  addCurve("perceptron", Loss::Perceptron, Ink::Gold);
  addCurve("logistic", Loss::Logistic, Ink::Violet);
  return figure;
}

Figure weightPictures(const Scene& scene) {
  const Matrix weights = scene.problem().basis().inDataUnits(scene.iterate().weights);
  PictureSheet sheet(*scene.data().image, weights.cols());
  for (Index k = 0; k < weights.cols(); ++k) {
    sheet.addSigned(std::span(&weights(1, k), weights.rows() - 1),
                    weights.cols() == 1 ? "red speaks for " + scene.data().classes[1]
                                        : scene.data().classes[k]);
  }
  return sheet.figure(
      "weights", "The weights as pictures",
      "Ink on a red pixel raises the class's score, and ink on a blue one lowers it.");
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene) {
  std::vector<Figure> figures;
  figures.push_back(boundaryFigure(scene));
  figures.push_back(lossFigure(scene));
  if (scene.data().image) figures.push_back(weightPictures(scene));
  figures.push_back(scene.hasMinimum() ? marginFigure(scene) : normFigure(scene));
  figures.push_back(accuracyFigure(scene));
  figures.push_back(scene.confusion().figure(scene.confusionTitle()));
  if (!scene.hasMinimum()) {
    figures.push_back(marginFigure(scene));
  } else if (!scene.data().image) {
    figures.push_back(normFigure(scene));
  }
  return figures;
}

}  // namespace converge::classification
