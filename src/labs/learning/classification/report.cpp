#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/learning/classification/scene.h"

namespace converge::classification {
namespace {

std::string accuracyPhrase(const Scene& scene) {
  const auto count = scene.data().training.labels.size();
  const auto right = static_cast<std::size_t>(std::lround(scene.now().accuracy * count));
  if (scene.heldOutScores().rows() == 0) {
    return formatCount(right) + " of " + formatCount(count, "row") + " get their own class.";
  }
  return formatPercent(scene.now().accuracy) + " of the training rows get their own class, and " +
         formatPercent(scene.now().heldOutAccuracy) + " of the held-out ones.";
}

std::string openingOf(const Scene& scene) {
  const bool running = scene.status() == Status::Running;
  if (scene.loss() == Loss::Perceptron) {
    if (scene.status() == Status::Converged) return "No mistake is left, so the perceptron stops: ";
    return running ? "Each mistake turns the boundary: " : "Stopped with mistakes left: ";
  }
  if (scene.status() == Status::Converged) return "At the minimum of the loss: ";
  if (!scene.hasMinimum()) {
    return running ? "There is no minimum, so in the end the weights only grow: "
                   : "Stopped, since there is no minimum and the weights would grow for ever: ";
  }
  if (scene.training().progress() == Progress::Stalled) return "Rounding hides the minimum: ";
  if (!running) return "Stopped at the step limit, short of the minimum: ";
  if (!scene.usesNewton()) return "Going down the gradient: ";
  return scene.training().isQuasiNewton() ? "Quasi-Newton steps close in: "
                                          : "Newton's steps close in: ";
}

std::string sentenceOf(const Scene& scene) {
  if (scene.status() != Status::Diverged) return openingOf(scene) + accuracyPhrase(scene);
  return "Diverged: the learning rate " + formatNumber(scene.settings().number("learning_rate")) +
         " is above the limit 2, so each step overshoots by more than the last.";
}

void noteSeparation(const Scene& scene, Notices& notices) {
  const auto overlap = scene.problem().overlap();
  if (!scene.hasMinimum()) {
    notices.push_back(
        {"separable",
         "The training rows are separable: some class can be split off from another "
         "with no row on the wrong side, though some may lie on the boundary. The loss "
         "falls for ever as the weights grow, so there are no best weights, and those "
         "shown are no estimate. Any λ above 0 gives a minimum.",
         true});
  } else if (scene.loss() == Loss::Perceptron && overlap == Overlap::Overlapping) {
    notices.push_back({"classes-overlap",
                       "The classes overlap, so some row is always wrong and the perceptron never "
                       "settles. Its weights depend on where it is stopped.",
                       true});
  } else if (scene.loss() == Loss::Perceptron && scene.status() == Status::Converged) {
    notices.push_back({"not-unique",
                       "Every boundary without a mistake has a perceptron loss of 0. "
                       "Another seed finds another."});
  }
}

void noteSettings(const Scene& scene, Notices& notices) {
  const auto& settings = scene.settings();
  const double rate = settings.number("learning_rate");
  if (scene.loss() == Loss::Perceptron) {
    if (settings.number("lambda") == 0) return;
    notices.push_back({"lambda-unused",
                       "The perceptron does not use λ: with any penalty, its loss "
                       "would be least at w = 0.",
                       true});
  } else if (settings.text("method") == "newton" && rate != kDefaultRate) {
    notices.push_back({"rate-unused", "Newton's method sets its own steps, and does not use γ."});
  } else if (scene.lossRose() && scene.status() != Status::Diverged) {
    notices.push_back({"rate-too-high",
                       "Gradient steps at γ = " + formatNumber(rate) +
                           " have raised the loss. Only a rate below 2 is sure to lower it.",
                       scene.status() != Status::Converged});
  }
  if (scene.training().progress() == Progress::Stalled) {
    notices.push_back({"ill-conditioned",
                       "The loss is so flat in some direction that the arithmetic cannot place its "
                       "minimum. Raise λ, or give the features in smaller numbers.",
                       true});
  }
}

void noteClasses(const Scene& scene, Notices& notices) {
  const auto& classes = scene.data().classes;
  if (scene.iterate().weights.cols() == 1) {
    if (classes == Names{"0", "1"}) return;
    notices.push_back({"classes", "A positive score speaks for " + quoted(classes[1]) +
                                      ", and a negative one for " + quoted(classes[0]) + "."});
  } else if (scene.loss() == Loss::Logistic) {
    notices.push_back({"softmax", "The loss is softmax, with a score for each of the " +
                                      formatCount(classes.size()) +
                                      " classes. Each weight sums to 0 over the classes."});
  }
}

void noteFeatures(const Scene& scene, Notices& notices) {
  const auto& data = scene.data();
  Names constant;
  for (Index j = 0; j < std::ssize(data.features); ++j) {
    if (scene.problem().basis().spreads()[j] == 0) constant.push_back(quoted(data.features[j]));
  }
  if (!constant.empty()) {
    notices.push_back({"constant-columns",
                       "The same in every training row, and so given the "
                       "weight 0: " +
                           formatList(constant, 4) + "."});
  }
  const auto redundant = redundantFeatures(scene);
  if (!redundant.empty() && scene.settings().number("lambda") == 0) {
    notices.push_back({"collinear",
                       "On the training rows, the other features determine " +
                           formatList(redundant, 4) +
                           ". Many weights then give the same scores, and these are the shortest.",
                       true});
  }
  if (scene.problem().plane().training.rows.size() < data.training.labels.size()) {
    notices.push_back({"points-sampled", "The points, hulls and bars show a sample of " +
                                             formatCount(kMostDrawn, "training row") +
                                             ". Every number comes from all of them."});
  }
}

std::vector<Metric> metricsOf(const Scene& scene) {
  const auto& now = scene.now();
  const auto* optimum = scene.optimum();
  const auto held = static_cast<double>(scene.heldOutScores().rows());
  return {{"loss", "Loss", now.loss, "(Σ ℓ + λ‖w‖²)/n, over the n training rows."},
          {.key = "exact_loss",
           .label = "Least loss",
           .value = optimum != nullptr ? optimum->value : NAN,
           .help = "The minimum, from a separate run of Newton's method.",
           .quiet = optimum == nullptr},
          {.key = "accuracy",
           .label = "Accuracy",
           .value = now.accuracy,
           .help = "The share of the training rows that get their own class.",
           .percent = true},
          {.key = "holdout_loss",
           .label = "Held-out loss",
           .value = now.heldOutLoss,
           .help = "The mean of ℓ over the held-out rows, without the penalty.",
           .quiet = held == 0},
          {.key = "holdout_accuracy",
           .label = "Held-out accuracy",
           .value = now.heldOutAccuracy,
           .help = "The share of the held-out rows that get their own class.",
           .percent = true,
           .quiet = held == 0},
          {"weight_norm", "Length ‖w‖", now.norm, "In the data's units, without the intercept."},
          {"rows", "Training rows", static_cast<double>(scene.iterate().scores.rows()),
           "The n by which the loss is divided."},
          {.key = "holdout_rows",
           .label = "Held-out rows",
           .value = held,
           .help = "Rows that have no part in training.",
           .quiet = true}};
}

std::vector<ControlHint> hintsOf(const Scene& scene) {
  const auto& data = scene.data();
  const bool perceptron = scene.loss() == Loss::Perceptron;
  return {
      {.key = "features", .chosen = data.features},
      {.key = "label", .chosen = data.label},
      {.key = "lambda", .idle = perceptron},
      {.key = "method", .idle = perceptron},
      {.key = "learning_rate",
       .marks = perceptron ? std::vector<SliderMark>{} : std::vector<SliderMark>{{2, "safe limit"}},
       .idle = !perceptron && scene.settings().text("method") == "newton"},
      {.key = "add_class",
       .max = data.classes.size(),
       .idle = !data.editable || data.features.size() == 1}};
}

}  // namespace

Names redundantFeatures(const Scene& scene) {
  const auto& basis = scene.problem().basis();
  Names names;
  for (Index j = 0; j < basis.spreads().size(); ++j) {
    if (basis.spreads()[j] == 0 || std::ranges::count(basis.independent(), j) > 0) continue;
    names.push_back(quoted(scene.data().features[j]));
  }
  return names;
}

Report reportOf(const Scene& scene) {
  Report report{
      .sentence = sentenceOf(scene), .metrics = metricsOf(scene), .hints = hintsOf(scene)};
  auto& notices = report.notices;
  noteSeparation(scene, notices);
  noteSettings(scene, notices);
  notices.insert(notices.end(), scene.data().notices.begin(), scene.data().notices.end());
  noteFeatures(scene, notices);
  noteClasses(scene, notices);
  if (!scene.settings().numbers("moved").empty() || !scene.settings().numbers("added").empty()) {
    report.suggestions.push_back(
        {"restore",
         "Put the points back",
         "Takes away the points that you added, and returns those you moved.",
         "add_class",
         {{"moved", Numbers{}}, {"added", Numbers{}}}});
  }
  return report;
}

}  // namespace converge::classification
