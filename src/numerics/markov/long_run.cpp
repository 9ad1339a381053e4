#include "numerics/markov/long_run.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "numerics/linear_algebra/eigensystem.h"
#include "numerics/optimization/factorizations.h"

namespace converge::markov {
namespace {

// Takes a state out: whatever went to it goes straight on to where it would have gone next.
// Returns the chance of leaving it, and puts those next places in its column.
double bypass(Matrix& transitions, Index state) {
  transitions(state, state) = 0;
  const double leaving = transitions.col(state).sum();
  transitions.col(state) /= leaving;
  for (Index from = 0; from < transitions.cols(); ++from) {
    if (from == state) continue;
    transitions.col(from) += transitions(state, from) * transitions.col(state);
    transitions(state, from) = 0;
  }
  return leaving;
}

}  // namespace

// Grassmann, Taksar and Heyman's elimination, which never subtracts.
Vector stationaryOn(const Matrix& transitions, const ClosedClass& closed) {
  Matrix within = transitions(closed.states, closed.states);
  const Index count = within.rows();
  Matrix arrivals(count, count);
  for (Index state = count - 1; state > 0; --state) {
    arrivals.col(state) = within.row(state).transpose();
    arrivals.col(state) /= bypass(within, state);
  }
  Vector weights = Vector::Ones(count);
  for (Index state = 1; state < count; ++state) {
    weights[state] = arrivals.col(state).head(state).dot(weights.head(state));
    weights.head(state + 1) /= 1 + weights[state];
  }
  Vector stationary = Vector::Zero(transitions.rows());
  stationary(closed.states) = weights;
  return stationary;
}

Vector endingChances(Matrix transitions, const Structure& structure, Index start) {
  for (const Index state : structure.transient) bypass(transitions, state);
  Vector chances(structure.closed.size());
  for (Index k = 0; k < chances.size(); ++k) {
    chances[k] = transitions(structure.closed[k].states, start).sum();
  }
  return chances / chances.sum();
}

bool hasDetailedBalance(const Matrix& transitions, const Vector& stationary) {
  for (Index a = 0; a < stationary.size(); ++a) {
    for (Index b = 0; b < a; ++b) {
      const double there = stationary[a] * transitions(b, a);
      const double back = stationary[b] * transitions(a, b);
      if (std::abs(there - back) > 1e-10 * (there + back) + 1e-300) return false;
    }
  }
  return true;
}

Eigenvalues spectrumOf(const Matrix& transitions, bool reversible) {
  // With detailed balance T is similar to the symmetric √(T(a, b) T(b, a)).
  const Matrix roots = transitions.cwiseSqrt();
  Eigensystem system(std::make_shared<const Matrix>(
      reversible ? Matrix(roots.cwiseProduct(roots.transpose())) : transitions));
  for (double share = 0; share < 1;) share = system.advance();
  Eigenvalues values;
  for (const auto& mode : system.modes()) values.push_back(mode.value);
  sortByModulus(values);
  // Rounding must not put −1, or another root of 1, before 1 itself.
  const auto one = std::ranges::max_element(values, {}, [](auto value) { return value.real(); });
  std::rotate(values.begin(), one, one + 1);
  return values;
}

// For f of mean 0, σ² = ⟨f (2g − f)⟩, where g sums the expected f over all later steps.
Vector asymptoticVariances(const Matrix& transitions, const ClosedClass& closed,
                           const Matrix& observables) {
  const Vector pi = stationaryOn(transitions, closed)(closed.states);
  Matrix f = observables(closed.states, Eigen::indexing::all);
  for (auto column : f.colwise()) column.array() -= pi.dot(column);
  Matrix system = -transitions(closed.states, closed.states);
  system.diagonal().array() += 1;
  system.colwise() += pi;
  const Matrix g = optimization::leastSquares(system.transpose(), f);
  Vector variances(f.cols());
  for (Index j = 0; j < f.cols(); ++j) {
    variances[j] = std::max(pi.dot(f.col(j).cwiseProduct(2 * g.col(j) - f.col(j))), 0.0);
  }
  return variances;
}

double distanceBetween(const Vector& p, const Vector& q) { return (p - q).cwiseAbs().sum() / 2; }

}  // namespace converge::markov
