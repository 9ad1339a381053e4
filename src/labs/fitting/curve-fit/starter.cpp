#include "labs/fitting/curve-fit/starter.h"

#include <algorithm>
#include <cstdlib>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/fitting/curve-fit/guesses.h"
#include "numerics/fitting/minimiser.h"

namespace converge::curve_fit {
namespace {

// What is wrong at one point, if anything.
std::string faultAt(const Scene& scene, const Vector& at, std::size_t point) {
  const auto& seen = scene.data.observations;
  Numbers arguments(at.begin(), at.end());
  for (const auto& input : seen.inputs) arguments.push_back(input[point]);
  if (const auto fault = scene.model->function().fault(arguments)) {
    return fault->part + " " + fault->reason;
  }
  if (seen.counts && seen.y[point] > 0 && scene.model->value(arguments) <= 0) {
    return "the model expects no count, but there are some";
  }
  auto slopes = arguments;
  scene.model->gradient(arguments, slopes);
  for (const Index k : scene.freedom.free) {
    if (!std::isfinite(slopes[k])) return "the model has no derivative by " + scene.names()[k];
  }
  return "";
}

[[noreturn]] void refuseStart(const Scene& scene, const Vector& at, bool automatic) {
  const std::string opening = automatic ? "No start was found at which the model suits every point"
                                        : "The fit cannot begin at this start";
  for (std::size_t point = 0; point < scene.problem.rows(); ++point) {
    const auto fault = faultAt(scene, at, point);
    if (fault.empty()) continue;
    const auto& rows = scene.data.rows;
    auto message = opening + ": where " + quoted(scene.data.inputNames[0]) + " is " +
                   formatNumber(scene.x()[point], 6);
    if (!rows.empty()) message += " (" + describeRows({rows[point]}) + ")";
    throw InputError(message.append(", ").append(fault).append("."));
  }
  throw InputError(opening + ": the misfit is too large for the arithmetic.");
}

}  // namespace

Starter::Starter(const Scene& scene) : scene_(&scene) {
  for (const Index k : scene.freedom.free) {
    if (std::isnan(scene.given[k])) open_.free.push_back(k);
  }
  open_.linear = scene.model->linearAmong(open_.free);
  searches_.emplace_back(scene.sample, scene.freedom, guessesFor(scene, scene.freedom));
  if (!open_.free.empty() && open_.free != scene.freedom.free) {
    searches_.emplace_back(scene.sample, open_, guessesFor(scene, open_));
  }
}

void Starter::step() { std::ranges::find(searches_, false, &fitting::StartSearch::done)->step(); }

Vector Starter::start() const {
  const bool automatic = !open_.free.empty();
  const Vector at = automatic ? roughened(tidied(*scene_, open_.free, searches_.back().best().at))
                              : scene_->given;
  if (!fitting::LocalModel(scene_->problem, at, scene_->freedom.free).isValid()) {
    refuseStart(*scene_, at, automatic);
  }
  return at;
}

// The fewest digits from which the fit still finds its way back: a start as a person would give it.
Vector Starter::roughened(const Vector& best) const {
  for (const int digits : {1, 2, 3, 5}) {
    Vector rough = best;
    for (const Index k : open_.free) {
      rough[k] = std::strtod(plainNumber(best[k], digits).c_str(), nullptr);
    }
    // A trial on a sample says little about a long way on all the data.
    const bool sampled = scene_->sample.rows() < scene_->problem.rows();
    if (sampled && scene_->sample.cost(rough) > 3 * scene_->sample.cost(best)) continue;
    fitting::Minimiser trial(scene_->sample, rough, open_);
    trial.run(30, 1e-3);
    if (!trial.hasConverged(1e-3) || std::isinf(scene_->problem.cost(rough))) continue;
    const auto uncertainty = trial.model().uncertainty();
    const double scatter = std::sqrt(std::abs(trial.point().cost) / scene_->sample.rows());
    const auto hasReturned = [&](Index k) {
      return std::abs(trial.point().at[k] - best[k]) <=
             0.1 * scatter * uncertainty.error(k) + 1e-8 * std::abs(best[k]);
    };
    if (std::ranges::all_of(open_.free, hasReturned)) return rough;
  }
  return best;
}

fitting::Point Starter::lowest() const {
  const Vector at = tidied(*scene_, scene_->freedom.free, searches_.front().best().at);
  return {at, scene_->problem.cost(at)};
}

}  // namespace converge::curve_fit
