#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/optimization/gradient-descent/scene.h"

namespace converge::descent {
namespace {

using Holds = Curvature::Holds;

std::vector<Metric> progressMetrics(const Scene& scene) {
  const Errors& errors = scene.racers[0].latest();
  const bool known = scene.objective->hasMinimum();
  const double gap = known && std::isnan(errors.gap) ? 0 : errors.gap;
  return {{"loss", "Loss f", errors.loss * scene.lossUnit(), "The objective at the iterate."},
          {.key = "gap",
           .label = "f − f*",
           .value = gap * scene.lossUnit(),
           .help = scene.typed ? "How far the loss is above the lowest minimum found."
                               : "How far the loss is above its global minimum.",
           .quiet = true},
          {"gradient_norm", "Gradient ‖g‖", errors.slope,
           scene.fit ? "The length of the gradient in whitened coordinates, which have no units."
                     : "The length of the gradient."},
          {.key = "distance",
           .label = "Distance to minimum",
           .value = std::sqrt(errors.distanceSquared),
           .help = "To the nearest minimum, in the coordinates of the main picture.",
           .quiet = !known}};
}

std::vector<Metric> theoryMetrics(const Scene& scene) {
  const auto [m, L, holds] = scene.objective->facts().curvature;
  const Curvature local = scene.localCurvature();
  const Tuning& tuning = scene.lead().tuning();
  const bool predictable = local.m > 0 && !isNoisy(*scene.objective, tuning);
  const double factor = predictable ? contraction(tuning, local).value_or(NAN) : NAN;
  const double shrinkage =
      scene.settings.number("tolerance") / scene.racers[0].errors().entries().front().record.slope;
  const bool steady =
      scene.objective->facts().quadratic && factor > 0 && factor < 1 && shrinkage < 1;
  return {{.key = "predicted_steps",
           .label = "Steps at the predicted factor",
           .value = steady ? std::log(shrinkage) / std::log(factor) : NAN,
           .help = "How many such steps take the first gradient down to the tolerance.",
           .quiet = true},
          {.key = "predicted_factor",
           .label = "Factor per step",
           .value = factor,
           .help = "What theory expects each step to multiply the distance by, near the minimum.",
           .quiet = std::isnan(factor) || tuning.method == Method::Newton},
          {"greatest_curvature", "Curvature L", L,
           holds == Holds::Locally
               ? "The greatest curvature around the minima. Far from them it is greater still."
               : "No curvature is greater, anywhere, in the optimiser's coordinates."},
          {.key = "least_curvature",
           .label = "Curvature m",
           .value = m > 0 ? m : NAN,
           .help = holds == Holds::Everywhere
                       ? "No curvature is less, anywhere, in the optimiser's coordinates."
                       : "The least curvature at a minimum. Elsewhere it can be less.",
           .quiet = m == 0},
          {.key = "rate_limit",
           .label = "Limit of γ",
           .value = rateLimit(tuning, L).value_or(NAN),
           .help = "The learning rate above which this method is unstable at curvature L.",
           .quiet = true}};
}

ControlHint rateHint(const Scene& scene) {
  const auto [m, L, holds] = scene.objective->facts().curvature;
  const Tuning& tuning = scene.lead().tuning();
  ControlHint hint{.key = "learning_rate", .max = std::max(1.0, tuning.rate)};
  if (tuning.method == Method::Adam || L == 0) return hint;

  hint.marks = {{1 / L, "1/L"}, {2 / L, "2/L"}};
  if (holds == Holds::Everywhere && m < 0.99 * L) {
    hint.marks.insert(hint.marks.begin() + 1, {2 / (m + L), "2/(m+L)"});
  }
  if (usesMomentum(tuning.method)) hint.marks.push_back({*rateLimit(tuning, L), "limit"});
  // The slider reaches a little beyond the point where the flattest minimum repels.
  double flattest = L;
  for (const auto& curvature : scene.curvatures) flattest = std::min(flattest, curvature.L);
  const double reach = (tuning.method == Method::HeavyBall ? 4.4 : 2.6) / flattest;
  hint.max = std::clamp(scene.typed ? std::min(reach, 30 / L) : reach, tuning.rate, kGreatestRate);
  return hint;
}

std::vector<ControlHint> hints(const Scene& scene) {
  const auto [across, up] = scene.landscape->axes;
  Numbers start = {scene.start()[across], scene.start()[up]};
  start.resize(across == up ? 1 : 2);
  if (scene.typed) start.assign(scene.start().begin(), scene.start().end());
  std::vector<ControlHint> hints = {rateHint(scene)};
  if (scene.settings.numbers("start").empty()) hints.push_back({.key = "start", .chosen = start});
  if (scene.typed && across == up) hints.push_back({.key = "view", .idle = true});
  if (!scene.fit) return hints;
  const FitData& data = *scene.data;
  hints.push_back({.key = "x", .chosen = data.xNames});
  hints.push_back({.key = "y", .chosen = data.yName});
  hints.push_back(
      {.key = "positive_class", .chosen = data.positiveClass, .idle = data.positiveClass.empty()});
  // λ matters up to the greatest Σ(x − x̄)²; well beyond it, every slope is all but zero.
  const double spread = data.rows.size() * std::pow(data.design->scales.maxCoeff(), 2);
  const double reach = std::max(
      {10.0, std::pow(10, std::ceil(std::log10(100 * spread))), scene.settings.number("lambda")});
  hints.push_back(
      {.key = "lambda", .max = std::min(reach, scene.settings.parameter("lambda").max)});
  hints.push_back({.key = "batch_size", .max = static_cast<double>(data.rows.size())});
  return hints;
}

std::vector<Suggestion> suggestions(const Scene& scene) {
  const Curvature& curvature = scene.objective->facts().curvature;
  const Tuning& tuning = scene.lead().tuning();
  if ((scene.fit || scene.typed) && scene.lead().outcome() == Outcome::StepLimit &&
      tuning.method != Method::Newton) {
    return {{"newton",
             "Use Newton's method",
             "A narrow valley does not slow it down.",
             "optimizer",
             {{"optimizer", "newton"}}}};
  }
  if (curvature.L == 0 || !rateLimit(tuning, curvature.L) || tuning.method == Method::Stochastic)
    return {};
  const Tuning best = bestTuning(tuning, curvature);
  Suggestion button{
      .id = "optimal",
      .label = "Use the optimal settings",
      .help = "The settings for which theory proves the best rate, from m and L.",
      .after = usesMomentum(tuning.method) ? "momentum" : "learning_rate",
      .changes = {{"learning_rate", std::clamp(best.rate, kLeastRate, kGreatestRate)}}};
  if (usesMomentum(tuning.method)) {
    button.changes["momentum"] = std::min(best.momentum, kGreatestMomentum);
  }
  if (curvature.holds != Holds::Everywhere) {
    button.label = "Use the short step 1/L";
    button.help = "No settings are provably best for this objective, but these are a good guess.";
  }
  return {button};
}

ResultTable weightsTable(const Scene& scene) {
  const Vector& at = scene.lead().iterate().w;
  Names names;
  Numbers values;
  if (scene.fit) {
    const Vector weights = scene.fit->weights(at);
    names = scene.data->xNames;
    names.insert(names.begin(), "intercept");
    values = {weights[0]};
    Index next = 1;
    for (const bool constant : scene.data->isConstant)
      values.push_back(constant ? 0 : weights[next++]);
  } else {
    names = at.size() == 1 ? Names{"w"} : Names{"w1", "w2"};
    if (scene.typed) names = scene.typed->function().variables();
    values.assign(at.begin(), at.end());
  }
  return {
      .key = "weights",
      .title = scene.fit ? "Weights for " + scene.data->yName + ", in the data's units" : "Weights",
      .columns = {{"name", "Name", std::move(names)}, {"value", "Value", std::move(values)}}};
}

ResultTable raceTable(const Scene& scene) {
  Names names;
  Names outcomes;
  Numbers steps;
  Numbers losses;
  Numbers rates;
  Numbers momenta;
  for (const auto& racer : scene.racers) {
    const Descent& descent = racer.descent();
    const Tuning& tuning = descent.tuning();
    names.emplace_back(racer.label());
    outcomes.emplace_back(outcomeName(descent.outcome()));
    steps.push_back(static_cast<double>(descent.steps()));
    losses.push_back(descent.loss() * scene.lossUnit());
    rates.push_back(usesRate(tuning.method) ? tuning.rate : NAN);
    momenta.push_back(tuning.momentum);
  }
  return {.key = "race",
          .title = "The race",
          .columns = {{"optimizer", "Optimiser", names},
                      {"outcome", "Outcome", outcomes},
                      {"steps", "Steps", steps},
                      {"loss", "Loss", losses},
                      {"learning_rate", "γ", rates},
                      {"momentum", "s", momenta}}};
}

}  // namespace

Report reportOn(const Scene& scene) {
  auto [sentence, notices] = explain(scene);
  auto metrics = progressMetrics(scene);
  if (scene.fit && scene.data->xNames.size() == 1) {
    const Vector weights = scene.fit->weights(scene.lead().iterate().w);
    metrics.insert(metrics.begin(),
                   {{"intercept", "Intercept", weights[0], "At the iterate, in the data's units."},
                    {"slope", "Slope", weights[1], "At the iterate, in the data's units."}});
    for (auto& metric : metrics) metric.quiet = metric.quiet || metric.key == "distance";
  }
  for (auto& metric : theoryMetrics(scene)) metrics.push_back(std::move(metric));
  if (scene.fit) {
    metrics.push_back({.key = "rows",
                       .label = "Rows",
                       .value = static_cast<double>(scene.data->rows.size()),
                       .help = "The n by which the loss is divided.",
                       .quiet = true});
  }
  return {std::move(sentence), std::move(metrics), std::move(notices), hints(scene),
          suggestions(scene)};
}

std::vector<ResultTable> tablesOf(const Scene& scene) {
  if (scene.racers.size() == 1) return {weightsTable(scene)};
  return {weightsTable(scene), raceTable(scene)};
}

}  // namespace converge::descent
