#include "labs/shared/typed_objective.h"

#include <algorithm>
#include <cmath>

#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

using optimization::Rest;

std::span<const double> spanOf(const Vector& w) {
  return {w.data(), static_cast<std::size_t>(w.size())};
}

// A narrow well, as in exp(−(x − 100)²), is usually at one of the formula's own numbers.
Numbers numbersIn(const formula::Formula& formula) {
  Numbers numbers;
  for (const auto& node : formula.nodes) {
    if (node.number != 0 && std::ranges::count(numbers, node.number) == 0) {
      numbers.push_back(node.number);
    }
  }
  return numbers;
}

}  // namespace

TypedObjective::TypedObjective(std::string_view text) : function_(typedFunction(text)) {
  const auto count = std::ssize(function_.variables());
  const auto seeds = seedPoints(*this, count, numbersIn(function_.formula()));
  if (seeds.empty()) {
    throw InputError("No place was found where the formula has a value: " +
                     whyUndefined(Vector::Ones(count)) + ".");
  }
  facts_ = {.start = seeds.front(), .surveyed = true};
  for (const auto& seed : seeds) explore(seed);
  chooseStart(seeds);
  const Rest first = settle(*this, facts_.start);
  const bool arrives = first.kind == Rest::Kind::Minimum;
  measureCurvature(facts_.start, arrives ? first.w : facts_.start);
  facts_.lossScale = arrives ? TypedObjective::value(facts_.start) - first.value : 1;
  double least = INFINITY;
  for (const auto& minimum : nearbyMinima()) {
    measureCurvature(minimum, minimum);
    least = std::min(least, optimization::eigenvalues(TypedObjective::hessian(minimum))[0]);
  }
  if (hasMinimum() && least > 1e-13 * facts_.curvature.L) facts_.curvature.m = least;
}

std::vector<Vector> TypedObjective::nearbyMinima() const {
  constexpr std::size_t kNearby = 4;
  auto minima = facts_.minima;
  std::ranges::stable_sort(minima, {}, [&](const Vector& w) { return (w - facts_.start).norm(); });
  minima.resize(std::min(minima.size(), kNearby));
  return minima;
}

double TypedObjective::value(const Vector& w) const { return function_.value(spanOf(w)); }

Vector TypedObjective::gradient(const Vector& w) const {
  Vector slopes(w.size());
  function_.gradient(spanOf(w), {slopes.data(), spanOf(w).size()});
  return slopes;
}

Matrix TypedObjective::hessian(const Vector& w) const {
  Matrix curvatures(w.size(), w.size());
  function_.hessian(spanOf(w), {curvatures.data(), static_cast<std::size_t>(curvatures.size())});
  return curvatures.array().isFinite().select(curvatures, 0);
}

void TypedObjective::explore(const Vector& from) {
  addRest(rests_, settle(*this, from));
  facts_.lowest = rests_.front().value;
  facts_.minima.clear();
  for (const auto& rest : rests_) {
    if (rest.kind == Rest::Kind::Minimum) facts_.minima.push_back(rest.w);
  }
}

// The usual start if it leads to a minimum; or else the lowest of the seeds that do.
void TypedObjective::chooseStart(std::vector<Vector> seeds) {
  const bool usual = seeds.front() == optimization::usualStart(dimension());
  std::ranges::stable_sort(seeds.begin() + (usual ? 1 : 0), seeds.end(), {},
                           [&](const Vector& seed) { return TypedObjective::value(seed); });
  const auto leads = [&](const Vector& seed) {
    return settle(*this, seed).kind == Rest::Kind::Minimum;
  };
  const auto found = hasMinimum() ? std::ranges::find_if(seeds, leads) : seeds.end();
  if (found != seeds.end()) facts_.start = *found;
}

void TypedObjective::measureCurvature(const Vector& from, const Vector& to) {
  constexpr int kStretches = 8;
  for (int k = 0; k <= kStretches; ++k) {
    const Matrix curvatures = TypedObjective::hessian(to + (from - to) * k / kStretches);
    facts_.curvature.L =
        std::max(facts_.curvature.L, optimization::eigenvalues(curvatures).maxCoeff());
  }
}

std::string TypedObjective::describe(const Vector& w) const {
  std::string names;
  std::string values;
  for (Index i = 0; i < w.size(); ++i) {
    names += (i > 0 ? ", " : "") + function_.variables()[i];
    values += (i > 0 ? ", " : "") + formatNumber(w[i], 5);
  }
  return w.size() == 1 ? names + " = " + values : "(" + names + ") = (" + values + ")";
}

std::string TypedObjective::whyUndefined(const Vector& w) const {
  const auto fault = function_.fault(spanOf(w));
  return "at " + describe(w) + ", " +
         (fault ? fault->part + " " + fault->reason : "the slope is too steep for the arithmetic");
}

}  // namespace converge
