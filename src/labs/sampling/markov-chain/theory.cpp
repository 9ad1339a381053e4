#include "labs/sampling/markov-chain/theory.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::markov {
namespace {

// An eigenvalue is right to about 10⁻¹⁵, which leaves four digits in a gap of this size.
constexpr double kLeastGap = 1e-11;

Matrix observablesOf(const Model& model) {
  Matrix observables = Matrix::Identity(model.states(), model.states() + 1);
  if (model.energies.size() > 0) observables.col(model.states()) = model.energies;
  return observables;
}

}  // namespace

Theory::Theory(Model given)
    : model(std::move(given)),
      structure(structureOf(model.transitions)),
      limit(Vector::Zero(model.states())) {
  const Vector endings = endingChances(model.transitions, structure, model.start);
  for (Index k = 0; k < endings.size(); ++k) {
    const Vector stationary = stationaryOn(model.transitions, structure.closed[k]);
    limit += endings[k] * stationary;
    balanced = balanced && hasDetailedBalance(model.transitions, stationary);
    if (endings[k] == 1) {
      variances = asymptoticVariances(model.transitions, structure.closed[k], observablesOf(model));
    }
  }
  spectrum = spectrumOf(model.transitions, balanced && structure.irreducible());

  // Each closed class has an eigenvalue 1. The nearest of the others sets the memory.
  Numbers gaps;
  for (const auto& value : spectrum) gaps.push_back(std::abs(value - 1.0));
  std::ranges::sort(gaps);
  if (gaps.size() > structure.closed.size()) {
    memory = 1 / std::clamp(gaps[structure.closed.size()], kLeastGap, 1.0);
  }
}

double Theory::secondModulus() const {
  return structure.forgetsStart() ? std::min(std::abs(spectrum[1]), 1.0) : 1;
}

double Theory::tau() const {
  return secondModulus() < 1 - kLeastGap ? -1 / std::log(secondModulus()) : NAN;
}

}  // namespace converge::markov
