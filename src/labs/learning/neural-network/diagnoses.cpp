#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/scene.h"

namespace converge::neural_network {
namespace {

using neural::Activation;

double trainingLoss(const Scene& scene) {
  return scene.training.assessment().scores()[kTraining].loss();
}

void explainDeadUnits(const Scene& scene, Notices& notices) {
  const int dead = scene.training.assessment().deadUnits();
  const auto& widths = scene.problem.widths;
  int hidden = 0;
  for (std::size_t layer = 1; layer + 1 < widths.size(); ++layer) hidden += widths[layer];
  // A wide layer has a few from the start, and does not miss them.
  const int layer = scene.training.assessment().deadLayer();
  if (layer == 0 && (dead == 0 || 4 * dead < hidden)) return;
  const bool isRelu = scene.network().activation() == Activation::Relu;
  notices.push_back(
      {"dead-units",
       "Dead: " + formatCount(dead) + " of " + formatCount(hidden, "hidden unit") + ". " +
           (isRelu ? "A ReLU whose input is negative for every training row has slope 0"
                   : "A unit that is saturated for every training row has almost no slope") +
           ", so no gradient reaches its weights to bring it back. Large steps push units there, "
           "and so do penalties and unlucky starts. " +
           (layer > 0 ? "All of layer " + formatCount(layer) +
                            " is dead, so the network gives one answer for every row. Lower the "
                            "learning rate, or widen the layer, and start again."
                      : "The other units carry on without them."),
       layer > 0});
}

std::string reasonForNotLearning(const Scene& scene) {
  const auto& settings = scene.settings;
  if (std::max(settings.number("lambda_1"), settings.number("lambda_2")) >= 0.01) {
    return "The penalty may be holding the weights at zero.";
  }
  if (scene.network().depth() == 1 || scene.network().activation() == Activation::Identity) {
    return "It is linear in its inputs, and so cannot follow a curved pattern.";
  }
  if (scene.network().activation() == Activation::Sigmoid && scene.network().depth() > 2) {
    return "A sigmoid's slope is ¼ at most, so the gradient fades with each layer that it goes "
           "back through. Try tanh or ReLU, or Adam.";
  }
  return "It may need more units, more epochs or another learning rate, or the inputs may say "
         "nothing about the answer.";
}

void explainHighLoss(const Scene& scene, Notices& notices) {
  const auto& problem = scene.problem;
  const double first = scene.history.entries().front().record[kTraining].loss();
  if (trainingLoss(scene) > 1.5 * std::max(first, problem.guessLoss)) {
    notices.push_back({"rate-too-high",
                       "The loss is far above where it began: the steps are so large that they "
                       "jump across the valley. Lower the learning rate.",
                       true});
    return;
  }
  const double floor = std::isnan(problem.noiseLoss) ? 0 : problem.noiseLoss;
  if (scene.training.ending() == neural::Ending::None ||
      scene.training.assessment().deadLayer() > 0 ||
      trainingLoss(scene) < std::lerp(floor, problem.guessLoss, 0.9)) {
    return;
  }
  notices.push_back({"not-learning",
                     "The network does little better than a guess. " + reasonForNotLearning(scene),
                     true});
}

void explainTrend(const Scene& scene, Notices& notices) {
  const auto& entries = scene.history.entries();
  const auto heldOut = [](const auto& entry) { return entry.record[kHeldOut].loss(); };
  const auto trained = [](const auto& entry) { return entry.record[kTraining].loss(); };
  // Smaller changes than this are not worth a word.
  const double slight = 0.05 * scene.problem.guessLoss;
  const auto& now = entries.back();
  const auto& best = *std::ranges::min_element(entries, {}, heldOut);
  const auto& earlier = entries[entries.size() * 3 / 4];
  if (scene.training.bestEpoch() == 0 && heldOut(now) > 1.3 * heldOut(best) + slight &&
      trained(now) < 0.8 * trained(best)) {
    notices.push_back(
        {"overfitting", "Overfitting: the held-out loss was lowest at epoch " +
                            formatCount(best.step) +
                            ". Since then the network has been learning the accidents of its "
                            "training rows. Try early stopping, a penalty or fewer units."});
  } else if (scene.training.ending() == neural::Ending::EpochLimit && trained(now) > 2 * slight &&
             trained(now) < 0.9 * trained(earlier) && !(heldOut(now) > heldOut(earlier))) {
    notices.push_back({"still-learning", "The loss was still falling. More epochs would help."});
  }
}

}  // namespace

void addDiagnoses(const Scene& scene, Notices& notices) {
  if (scene.network().activation() == Activation::Identity && scene.network().depth() > 1) {
    notices.push_back({"linear-network",
                       "Without a bend between them, the layers multiply out to one linear map."});
  }
  explainDeadUnits(scene, notices);
  explainHighLoss(scene, notices);
  explainTrend(scene, notices);
}

}  // namespace converge::neural_network
