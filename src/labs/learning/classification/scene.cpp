#include "labs/learning/classification/scene.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::classification {
namespace {

constexpr std::uint32_t kTrainingStream = 0;

std::shared_ptr<const Risk> riskOf(const Problem& problem, const Settings& settings) {
  const auto& name = settings.text("loss");
  const Loss loss = name == "square"       ? Loss::Square
                    : name == "perceptron" ? Loss::Perceptron
                                           : Loss::Logistic;
  const Index scores = problem.classes() == 2 && name != "softmax" ? 1 : problem.classes();
  return std::make_shared<const Risk>(problem.training(), problem.basis().transform(), loss, scores,
                                      loss == Loss::Perceptron ? 0 : settings.number("lambda"));
}

std::shared_ptr<const Iterate> quickOptimum(const std::shared_ptr<const Risk>& risk) {
  const Matrix& rows = risk->examples().rows;
  if (risk->newtonWork() > 3e7 || rows.rows() * risk->scores() > 30'000) return nullptr;
  Training training(risk, Matrix::Zero(rows.cols(), risk->scores()), true);
  for (int step = 0; step < 60 && training.progress() == Progress::Moving; ++step) {
    training.newtonStep();
  }
  if (training.progress() != Progress::Converged) return nullptr;
  return std::make_shared<const Iterate>(training.iterate());
}

// Random weights, kept from being good by chance: across the way down from zero, and a little up
// it.
Matrix poorStart(const Risk& risk, Random& random) {
  Matrix pull = Matrix::Zero(risk.examples().rows.cols(), risk.scores());
  Matrix uphill = risk.at(pull).gradient;
  uphill.normalize();
  for (Index i = 0; i < pull.size(); ++i) pull(i) = random.normal();
  pull.row(0) *= 0.1;
  pull -= pull.cwiseProduct(uphill).sum() * uphill;
  pull.normalize();
  // The bound shrinks the weights that the penalty would make dear.
  return risk.boundedStep(0.5 * pull + 0.1 * uphill);
}

double accuracyOf(const Matrix& scores, const Labels& labels) {
  double right = 0;
  for (Index i = 0; i < scores.rows(); ++i) {
    if (std::cmp_equal(predictedClass(scores, i), labels[i])) ++right;
  }
  return right / scores.rows();
}

}  // namespace

bool differIn(const Settings& a, const Settings& b, std::initializer_list<const char*> keys) {
  return std::ranges::any_of(
      keys, [&](const char* key) { return a.values().at(key) != b.values().at(key); });
}

Scene::Scene(std::shared_ptr<const Problem> problem, Settings settings, std::uint32_t seed)
    : settings_(std::move(settings)), random_(seed, kTrainingStream) {
  pose(std::move(problem), settings_);
}

void Scene::update(std::shared_ptr<const Problem> problem, const Settings& settings) {
  if (problem != problem_ || differIn(settings, settings_, {"lambda"})) {
    pose(std::move(problem), settings);
  }
  if (differIn(settings, settings_, {"learning_rate"})) lossRose_ = false;
  settings_ = settings;
}

void Scene::pose(std::shared_ptr<const Problem> problem, const Settings& settings) {
  const auto risk = riskOf(*problem, settings);
  const bool atRisk = risk->loss() == Loss::Logistic && settings.number("lambda") == 0;
  if (atRisk && problem->overlap() == Overlap::Unknown) {
    throw InputError(
        "Without a penalty there may be no best weights, and that cannot be decided "
        "for this data; the test takes up to " +
        formatCount(Separability::kMostWeights, "weight") + ". Set λ above 0.");
  }
  hasMinimum_ = !atRisk || problem->overlap() == Overlap::Overlapping;
  Matrix start = startFor(*problem, *risk);
  training_.emplace(risk, std::move(start), hasMinimum_);
  optimum_ = hasMinimum_ && loss() != Loss::Perceptron ? quickOptimum(risk) : nullptr;
  problem_ = std::move(problem);
  posedAt_ = step_;
  lossRose_ = false;
  record();
}

Matrix Scene::startFor(const Problem& problem, const Risk& risk) {
  const Matrix& rows = risk.examples().rows;
  if (!training_) return poorStart(risk, random_);
  if (&problem == problem_.get()) return iterate().weights;
  // The new basis is to give the new points the scores that the old weights would.
  const Matrix scores =
      problem_->basis().coordinatesOf(problem.data().training.x) * iterate().weights;
  const Matrix transposed = rows.transpose();
  return Cholesky(transposed * rows).solve(transposed * scores);
}

bool Scene::usesNewton() const {
  const auto& method = settings_.text("method");
  return loss() != Loss::Perceptron &&
         (method == "newton" || (method == "automatic" && step_ - posedAt_ >= kGradientSteps));
}

std::optional<double> Scene::handover() const {
  if (!usesNewton() || settings_.text("method") == "newton") return {};
  return posedAt_ + kGradientSteps;
}

void Scene::step() {
  const double rate = settings_.number("learning_rate");
  if (loss() == Loss::Perceptron) {
    training_->perceptronStep(rate, random_);
  } else if (usesNewton()) {
    training_->newtonStep();
  } else {
    training_->gradientStep(rate);
    lossRose_ = lossRose_ || (rate >= 2 && iterate().value > now().loss * (1 + 1e-9));
  }
  ++step_;
  record();
}

Status Scene::status() const {
  const auto progress = training_->progress();
  if (progress == Progress::Converged) return Status::Converged;
  if (progress == Progress::Diverged) return Status::Diverged;
  const bool goesOn =
      progress == Progress::Moving && step_ - posedAt_ < settings_.integer("max_steps");
  return goesOn ? Status::Running : Status::Finished;
}

void Scene::record() {
  const auto& [rows, labels] = problem_->heldOut();
  heldOutScores_ = rows * iterate().weights;
  history_.add(step_, {iterate().value, accuracyOf(iterate().scores, data().training.labels),
                       meanLoss(loss(), heldOutScores_, labels), accuracyOf(heldOutScores_, labels),
                       normOf(iterate().weights)});
}

double Scene::normOf(const Matrix& weights) const {
  Matrix all = problem_->basis().inDataUnits(weights);
  all.row(0).setZero();
  return all.norm();
}

Confusion Scene::confusion() const {
  const bool held = heldOutScores_.rows() > 0;
  const auto& labels = (held ? data().heldOut : data().training).labels;
  Confusion counts(data().classes, data().classes);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    counts.add(labels[i], predictedClass(held ? heldOutScores_ : iterate().scores, i));
  }
  return counts;
}

std::string Scene::confusionTitle() const {
  return heldOutScores_.rows() > 0 ? "Confusion on held-out rows" : "Confusion on training rows";
}

}  // namespace converge::classification
