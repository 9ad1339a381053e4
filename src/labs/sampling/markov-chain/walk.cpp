#include "labs/sampling/markov-chain/walk.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/markov/evolution.h"

namespace converge::markov {

Walk::Walk(std::shared_ptr<const Theory> known, std::uint32_t seed)
    : theory(std::move(known)),
      distribution(Vector::Zero(theory->model.states())),
      walker(theory->model.start),
      random(seed, 0) {
  distribution[walker] = 1;
  visits = distribution;
  if (distance() > kLeastDistance) distances.add(0, distance());
}

void Walk::step() {
  const Matrix& transitions = theory->model.transitions;
  distribution = evolve(transitions, distribution);
  walker = nextState(transitions, walker, random);
  ++visits[walker];
  const auto t = static_cast<double>(++steps);

  if (distance() > kLeastDistance) distances.add(steps, distance());
  if (histogramDistances.x.empty() || t >= 1.02 * histogramDistances.x.back()) {
    histogramDistances.x.push_back(t);
    histogramDistances.y.push_back(distanceBetween(frequencies(), theory->goal()));
  }
}

double Walk::stepsForErrors() const { return std::ceil(30 * theory->memory); }

double Walk::errorOf(Index observable) const {
  const auto t = static_cast<double>(steps);
  if (!theory->endsInOneClass() || t < stepsForErrors()) return NAN;
  const double error = std::sqrt(theory->variances[observable] / t);
  // A frequency moves by whole visits, and the start is worth a few of them.
  if (observable < visits.size()) return std::max(error, theory->memory / t);
  // In the cold, those few visits can outweigh all later excursions.
  const auto& energies = theory->model.energies;
  const double excess = energies[theory->model.start] - theory->limit.dot(energies);
  return std::hypot(error, excess * theory->memory / t);
}

double Walk::measuredTau() const {
  // A periodic chain can close in at first, but not for good.
  if (theory->structure.period() > 1 && distance() > kLeastDistance) return NAN;
  return fittedDecayTime(distances.steps(), distances.series());
}

Numbers frequencyErrors(const Walk& walk) {
  Numbers errors(walk.visits.size());
  for (Index a = 0; a < walk.visits.size(); ++a) errors[a] = walk.errorOf(a);
  return errors;
}

}  // namespace converge::markov
