#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/diagram.h"
#include "labs/learning/neural-network/scene.h"
#include "labs/learning/neural-network/weights.h"
#include "numerics/statistics/running_moments.h"

namespace converge::neural_network {
namespace {

using neural::Ending;

// All undefined once the run has blown up.
neural::Scores scoresOf(const Scene& scene) {
  return scene.blownUp() ? neural::Scores{} : scene.training.assessment().scores();
}

double typicalError(const Scene& scene, Part part) {
  return scene.problem.targetScaling.spread * std::sqrt(scoresOf(scene)[part].loss());
}

double heldOutRSquared(const Scene& scene) {
  const auto& examples = scene.problem.examples;
  RunningMoments targets;
  for (const auto i : examples.parts[kHeldOut]) targets.add(examples.targets[i]);
  const double squares = std::pow(targets.deviation(), 2) * (targets.count() - 1);
  return squares > 0 && !scene.blownUp() ? 1 - scoresOf(scene)[kHeldOut].lossSum / squares : NAN;
}

std::string standing(const Scene& scene) {
  const Part part = scene.problem.judged();
  const neural::Score score = scoresOf(scene)[part];
  const auto rows = formatCount(score.rows, std::string(partName(part)) + " row");
  if (scene.problem.classifies()) {
    return "the network gets " + formatCount(score.right) + " of " + rows + " right.";
  }
  return "the network's root-mean-square error on " + rows + " is " +
         formatNumber(typicalError(scene, part)) + ".";
}

std::size_t weightsSetByHand(const Scene& scene) {
  return weightSettings(scene.problem, scene.settings).size();
}

std::string sentenceOf(const Scene& scene) {
  const auto& training = scene.training;
  const auto epochs = formatCount(std::max(training.epoch(), 0), "epoch");
  const auto kept = "the weights of epoch " + formatCount(training.bestEpoch()) +
                    ", which did best on the validation rows, ";
  switch (training.ending()) {
    case Ending::BlownUp:
      return "Diverged in epoch " + formatCount(training.epoch() + 1) + ": at the learning rate " +
             formatNumber(scene.settings.number("learning_rate")) +
             " a step overshoots, so the next gradient is larger and the next step overshoots "
             "further. Lower the rate.";
    case Ending::Stationary:
      return "The gradient has vanished after " + epochs + ", and " + standing(scene);
    case Ending::StoppedEarly:
      return "Stopped early, after " + epochs + ". With " + kept + standing(scene);
    case Ending::EpochLimit:
      return "Trained for " + epochs + (training.wentBack() ? ". With " + kept : ": ") +
             standing(scene);
    case Ending::None:
      break;
  }
  const auto* start = weightsSetByHand(scene) > 0 ? "As you have set it, " : "With random weights ";
  const double share = std::floor(100 * training.epochShare()) / 100;
  return (training.epochShare() > 0 ? "Epoch " + formatCount(training.epoch() + 1) + " is " +
                                          formatPercent(share) + " done. "
                                    : "") +
         (training.epoch() == 0 ? start : "After " + epochs + " ") + standing(scene);
}

std::vector<Metric> qualityMetrics(const Scene& scene) {
  const auto scores = scoresOf(scene);
  if (scene.problem.classifies()) {
    return {{"train_accuracy",
             "Training accuracy",
             scores[kTraining].accuracy(),
             "The share of the training rows that are put in the right class.",
             {},
             true},
            {"holdout_accuracy",
             "Held-out accuracy",
             scores[kHeldOut].accuracy(),
             "The same for rows that had no part in training, or in stopping it.",
             {},
             true}};
  }
  return {{"holdout_rmse", "Held-out error", typicalError(scene, kHeldOut),
           "The root of the mean squared error on the held-out rows, in the data's units."},
          {"holdout_r_squared", "Held-out R²", heldOutRSquared(scene),
           "The share of the held-out rows' variance that the network accounts for."}};
}

std::vector<Metric> metricsOf(const Scene& scene) {
  const auto& [problem, training, settings, history] = scene;
  const auto scores = scoresOf(scene);
  const auto loss = [&](Part part) { return problem.lossUnit() * scores[part].loss(); };
  std::vector<Metric> metrics = {
      {"epoch", "Epochs", std::max(training.epoch(), 0) * 1.0, "Passes through the training rows."},
      {"train_loss", "Training loss", loss(kTraining),
       "The mean cross-entropy, or the mean squared error in the data's units, without the "
       "penalties. Until the run ends, it is taken over no more than 2,000 rows."},
      {"holdout_loss", "Held-out loss", loss(kHeldOut), "The same for all the held-out rows."}};
  for (auto& metric : qualityMetrics(scene)) metrics.push_back(std::move(metric));
  metrics.push_back({"weight_count", "Weights", 1.0 * neural::parameterCount(problem.widths),
                     "The numbers that training adjusts, biases included."});
  metrics.push_back(
      {"dead_units", "Dead units", scene.blownUp() ? NAN : training.assessment().deadUnits() * 1.0,
       "Hidden units that sit on a flat part of the activation for every training row."});

  const auto addQuiet = [&](const char* key, const char* label, double value) {
    metrics.push_back({.key = key, .label = label, .value = value, .help = label, .quiet = true});
  };
  addQuiet("validation_loss", "Validation loss", loss(kValidation));
  addQuiet("best_epoch", "Epoch of the lowest validation loss",
           training.bestEpoch() > 0 ? training.bestEpoch() : NAN);
  addQuiet("updates", "Updates of the weights", training.updates());
  addQuiet("train_rows", "Training rows", problem.examples.parts[kTraining].size());
  addQuiet("validation_rows", "Validation rows", problem.examples.parts[kValidation].size());
  addQuiet("holdout_rows", "Held-out rows", problem.examples.parts[kHeldOut].size());
  addQuiet("guess_loss", "Training loss of a guess", problem.lossUnit() * problem.guessLoss);
  addQuiet("noise_loss", "Expected loss of a perfect network",
           problem.lossUnit() * problem.noiseLoss);
  return metrics;
}

std::vector<ControlHint> hintsOf(const Scene& scene) {
  const auto& problem = scene.problem;
  const double trainingRows = problem.examples.parts[kTraining].size();
  std::vector<ControlHint> hints = {
      {.key = "batch_size", .marks = {{trainingRows, "all"}}},
      {.key = "activation", .idle = scene.network().depth() == 1},
      {.key = "holdout", .idle = scene.settings.number("holdout_last") > 0},
      {.key = "holdout_last", .max = problem.table->rows() - 2.0},
      {.key = "discrete", .idle = problem.image || !problem.classifies()}};
  if (!problem.pattern) {
    hints.push_back({.key = "features", .chosen = namesOf(problem.features)});
    hints.push_back({.key = "label", .chosen = problem.label->name});
  }
  return hints;
}

std::vector<Suggestion> suggestionsOf(const Scene& scene) {
  const auto& settings = scene.settings;
  const auto layers = settings.numbers("layers").size();
  std::vector<Suggestion> suggestions;
  if (layers < kMostLayers) {
    suggestions.push_back({"add-layer", "Add a layer",
                           "One more hidden layer, as wide as the last.", "layers",
                           withLayerAdded(settings)});
  }
  if (layers > 0) {
    suggestions.push_back({"remove-layer", "Remove a layer", "Takes away the last hidden layer.",
                           "layers", withLayerRemoved(settings)});
  }
  if (weightsSetByHand(scene) > 0) {
    suggestions.push_back(
        {"forget-weights",
         "Forget my weights",
         "Takes back the weights that you set. If training has used them, it starts again.",
         "layers",
         {{kSetWeightsKey, Numbers{}}}});
  }
  if (scene.blownUp()) {
    const double rate =
        std::max(settings.number("learning_rate") / 10, settings.parameter("learning_rate").min);
    suggestions.push_back({"lower-rate",
                           "Try a tenth of the rate",
                           "Starts again with smaller steps.",
                           "learning_rate",
                           {{"learning_rate", rate}}});
  }
  return suggestions;
}

}  // namespace

Report reportOf(const Scene& scene) {
  Report report{sentenceOf(scene), metricsOf(scene), scene.problem.notices, hintsOf(scene),
                suggestionsOf(scene)};
  if (const auto count = weightsSetByHand(scene); count > 0) {
    report.notices.push_back(
        {"weights-set", "You have set " + formatCount(count, "weight") +
                            " by hand. Training goes on from there and moves every weight, and "
                            "epochs are counted from your last change."});
  }
  if (!scene.blownUp()) addDiagnoses(scene, report.notices);
  return report;
}

}  // namespace converge::neural_network
