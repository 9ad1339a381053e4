#include <algorithm>
#include <numeric>
#include <utility>

#include "formula/parser.h"
#include "formula/variables.h"
#include "lab/input_error.h"
#include "lab/typed_model.h"
#include "lab/wording.h"
#include "labs/shared/assignments.h"
#include "labs/shared/formula_curve.h"
#include "labs/uncertainty/likelihood/scene.h"
#include "numerics/fitting/normalised_family.h"
#include "numerics/sampling/quadrature.h"
#include "numerics/statistics/moments.h"

namespace converge::likelihood {
namespace {

using fitting::NormalisedFamily;
using SharedCurve = std::shared_ptr<const fitting::Curve>;

SharedCurve curveOf(const std::string& text, Names& names) {
  auto definition = std::move(formula::parseDefinitions(text).front());
  names = formula::variablesOf(withParametersListed(definition));
  auto argument = argumentOf(definition);
  if (std::ranges::count(names, argument) == 0) argument = "t";
  if (std::erase(names, argument) == 0 || names.empty() ||
      names.size() > fitting::kMostParameters) {
    throw InputError("Write the density in x, with one to four parameters, as in exp(-x/s).");
  }
  return std::make_shared<FormulaCurve>(std::move(definition.body), names, Names{argument});
}

// NaN where none is given.
Theta givenValues(const std::string& text, const Names& names) {
  Theta values = Theta::Zero();
  values.head(std::ssize(names)).setConstant(NAN);
  for (const auto& [name, value] : parseAssignments("values", text)) {
    const auto known =
        std::ranges::find_if(names, [&](auto& one) { return isSameName(one, name); });
    if (known == names.end()) {
      throw InputError("The density has no parameter " + quoted(name) + ", only " +
                       formatList(names) + ".");
    }
    values[known - names.begin()] = value;
  }
  return values;
}

// Adaptive, and far too slow to be used for every θ.
sampling::LineIntegral integral(const fitting::Curve& curve, const Theta& theta,
                                const Scene& scene) {
  Numbers arguments(theta.data(), theta.data() + scene.names.size());
  const auto [low, high] = scene.support;
  // The peak may be at one of the parameters, at an end, or at any power of two.
  Numbers places = arguments;
  if (!scene.values.empty()) places.push_back(scene.values.front());
  places.push_back(std::midpoint(low, high));
  for (int power = -70; power <= 70; ++power) {
    for (const double from : {0.0, low, high}) {
      for (const double side : {-1, 1}) places.push_back(from + std::ldexp(side, power));
    }
  }
  arguments.push_back(0);
  const sampling::Cost cost = [&](double x) -> double {
    arguments.back() = x;
    const double height = x > low && x < high ? curve.value(arguments) : 0;
    return height > 0 ? -std::log(height) : INFINITY;
  };
  const double peak = std::ranges::min(
      places, {}, [&](double x) { return std::isfinite(cost(x)) ? cost(x) : INFINITY; });
  // The distance from it at which there is most mass.
  double width = 1;
  double most = -INFINITY;
  for (int power = -70; power <= 70; ++power) {
    const double distance = std::ldexp(1, power);
    const double mass = std::log(distance) - std::min(cost(peak - distance), cost(peak + distance));
    if (mass > most) std::tie(most, width) = std::pair(mass, distance);
  }
  if (std::isinf(most) || width > 1e20) return {};
  return sampling::integrateLine(cost, {{peak}, width, width}, false);
}

// The whole line, unless the formula is one for positive x: it vanishes below 0, or grows there.
Interval naturalSupport(const fitting::Curve& curve, const Scene& scene) {
  const Interval line{-INFINITY, INFINITY};
  if (std::ranges::any_of(scene.values, [](double x) { return x < 0; })) return line;
  // Not a whole number, for which alone a power of a negative x would have a value.
  const auto whole = integral(curve, Theta::Constant(1.37), scene);
  return whole.resolved && whole.quantile(1e-3) < 0 ? line : Interval{0, INFINITY};
}

// By inverting the distribution function, which is taken as straight between the nodes.
Source sourceOf(const sampling::LineIntegral& whole) {
  if (whole.nodes.empty()) return {};
  auto steps = std::make_shared<std::vector<sampling::LineIntegral::Node>>(whole.nodes);
  double below = 0;
  for (auto& node : *steps) node.share = (below += node.share) - node.share / 2;
  return [steps](Random& random, double) {
    const double share = std::lerp(steps->front().share, steps->back().share, random.uniform());
    const auto above = std::ranges::upper_bound(steps->begin() + 1, steps->end() - 1, share, {},
                                                &sampling::LineIntegral::Node::share);
    const auto& [from, first] = *(above - 1);
    return std::lerp(from, above->place, (share - first) / (above->share - first));
  };
}

// Every parameter that is not given takes each of the data's scales in turn.
Theta likeliestGuess(const Scene& scene, const Theta& given, const Numbers& sorted) {
  const auto seen = moments(sorted);
  const double middle = sorted[sorted.size() / 2];
  const std::array scales{
      1.0, middle, seen.deviation, 1 / seen.deviation, 3.0, std::pow(seen.deviation, 2)};
  Numbers few;
  for (std::size_t i = 0; i < sorted.size(); i += sorted.size() / 100 + 1) few.push_back(sorted[i]);
  few.push_back(sorted.back());
  std::optional<Theta> best;
  double highest = -INFINITY;
  for (int code = 0; code < std::pow(scales.size(), given.array().isNaN().count()); ++code) {
    Theta guess = given;
    std::size_t rest = code;
    for (double& value : guess) {
      if (std::isnan(value))
        value = scales[std::exchange(rest, rest / scales.size()) % scales.size()];
    }
    const double height = scene.family->logLikelihood(guess, {few});
    if (height > highest && scene.family->covariance(guess, {few}).allFinite())
      std::tie(highest, best) = std::pair(height, guess);
  }
  return best.value_or(given.array().isNaN().select(1, given));
}

// A width that enters only as its square is given as positive.
void dropIdleSigns(Scene& scene) {
  const double top = scene.family->logLikelihood(*scene.best, scene.sample());
  for (int k = 0; k < scene.family->dimension(); ++k) {
    Theta positive = *scene.best;
    positive[k] = std::abs(positive[k]);
    if (scene.family->logLikelihood(positive, scene.sample()) == top) scene.best = positive;
  }
}

void checkHint(const Scene& scene, const Numbers& landmarks) {
  if (std::isinf(scene.family->logLikelihood(scene.hint, {landmarks}))) {
    throw InputError(
        "The density is not positive at every value, or has no finite integral. Give "
        "its parameters other values, or change its range.");
  }
  if (scene.family->covariance(scene.hint, {landmarks}).allFinite()) return;
  throw InputError(
      "No data can determine these parameters: one of them only scales the density, "
      "only moves its edge, or does the work of another. The density is normalised for you.");
}

}  // namespace

void useTypedDensity(const Settings& settings, Scene& scene) {
  const auto curve = curveOf(settings.text("density"), scene.names);
  const Theta given = givenValues(settings.text("values"), scene.names);
  if (settings.numbers("range").empty()) scene.support = naturalSupport(*curve, scene);
  scene.effort = 100;
  scene.sourceAt = [curve, &scene](const Theta& at) {
    return sourceOf(integral(*curve, at, scene));
  };
  Numbers landmarks = scene.values;
  std::ranges::sort(landmarks);
  if (scene.isSimulated()) {
    scene.hint = given.array().isNaN().select(1, given);
    const auto whole = integral(*curve, scene.hint, scene);
    if (!whole.resolved) {
      throw InputError(
          "The density has no finite, positive integral over its range at these values. Change the "
          "one or the other.");
    }
    for (int i = 0; i < 200; ++i) landmarks.push_back(whole.quantile((i + 0.5) / 200));
  } else if (landmarks[landmarks.size() / 40] ==
             landmarks[landmarks.size() - 1 - landmarks.size() / 40]) {
    throw InputError("A typed density needs values that are not all the same.");
  }
  scene.family = std::make_shared<NormalisedFamily>(curve, scene.names.size(), scene.support.low,
                                                    scene.support.high, landmarks);
  if (!scene.isSimulated()) scene.hint = likeliestGuess(scene, given, landmarks);
  checkHint(scene, landmarks);
}

void reviewTypedEstimate(Scene& scene) {
  const auto& family = static_cast<const NormalisedFamily&>(*scene.family);
  dropIdleSigns(scene);
  // A search can also be stopped by a kink or a wall, with some way left to go.
  const Theta gradient = family.score(*scene.best, scene.sample()).gradient;
  const double left = gradient.dot(family.covariance(*scene.best, scene.sample()) * gradient);
  // What moves the estimate is a change of the error in log Z from one θ to the next.
  const auto missAt = [&](const Theta& theta) -> double {
    const auto whole = integral(family.curve(), theta, scene);
    return whole.resolved
               ? scene.sample().size() * (std::log(family.normaliser(theta)) - whole.logMass)
               : NAN;
  };
  const double here = missAt(*scene.best);
  const Theta step = 0.1 * scene.errorsAt(*scene.best, scene.values.size());
  scene.accurate = left < 1e-4 && std::abs(here) < 1e-3 * scene.sample().size();
  for (int k = 0; k < family.dimension() && scene.accurate; ++k) {
    scene.accurate = std::abs(missAt(*scene.best + step[k] * Theta::Unit(k)) - here) < 0.003;
  }
}

}  // namespace converge::likelihood
