#include "numerics/sampling/transitions.h"

#include <cmath>
#include <utility>

namespace converge::sampling {
namespace {

// An error in H beyond this is an instability of the integrator, not inaccuracy.
constexpr double kDivergentError = 1000;

// True with probability min(1, exp(logRatio)), and never for NaN.
bool accepts(double logRatio, Random& random) { return random.uniform() < std::exp(logRatio); }

// The Metropolis–Hastings rule. The correction is log q(back)/q(forth), for a lopsided proposal q.
void decide(double energy, double correction, double temperature, Walker& walker, Move& move,
            Random& random) {
  move.from = walker.position;
  move.accepted = accepts(correction - (energy - walker.energy) / temperature, random);
  if (!move.accepted) return;
  walker.position = move.proposal;
  walker.energy = energy;
}

// y ← y + factor · x
void addScaled(Position& y, double factor, const Position& x) {
  for (std::size_t i = 0; i < y.size(); ++i) y[i] += factor * x[i];
}

double halfSquare(const Position& vector) {
  double sum = 0;
  for (const double entry : vector) sum += entry * entry;
  return sum / 2;
}

void drawNormal(Position& vector, Random& random) {
  for (double& entry : vector) entry = random.normal();
}

}  // namespace

Move::Move(std::size_t dimension, std::size_t mostLeapfrogSteps)
    : from(dimension, NAN),
      proposal(dimension, NAN),
      trajectory(mostLeapfrogSteps, Position(dimension)),
      momentum(dimension),
      slope(dimension) {}

// w′ = w + hξ
void metropolisTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                          Random& random) {
  move.proposal = walker.position;
  for (double& coordinate : move.proposal) coordinate += tuning.stepSize * random.normal();
  decide(target.energy(move.proposal), 0, tuning.temperature, walker, move, random);
}

// w′ = w − h²∇E(w)/2T + hξ
void langevinTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                        Random& random) {
  const auto [temperature, h] = tuning;
  auto& noise = move.momentum;
  drawNormal(noise, random);
  const double forth = halfSquare(noise);
  target.gradient(walker.position, move.slope);
  move.proposal = walker.position;
  addScaled(move.proposal, -h * h / (2 * temperature), move.slope);
  addScaled(move.proposal, h, noise);

  // The noise that would lead back is, but for its sign, ξ − h(∇E(w) + ∇E(w′))/2T.
  addScaled(noise, -h / (2 * temperature), move.slope);
  target.gradient(move.proposal, move.slope);
  addScaled(noise, -h / (2 * temperature), move.slope);
  const double back = halfSquare(noise);
  decide(target.energy(move.proposal), forth - back, temperature, walker, move, random);
}

// H = E(w)/T + p²/2
void hamiltonianTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                           Random& random) {
  const auto [temperature, h] = tuning;
  // A fixed number of steps could match a period of the motion and return to the start.
  const std::size_t most = move.trajectory.size();
  const std::size_t steps = most - random.below(most / 2 + 1);
  drawNormal(move.momentum, random);
  const double kinetic = halfSquare(move.momentum);
  move.proposal = walker.position;
  target.gradient(move.proposal, move.slope);

  double energy = walker.energy;
  double kineticLoss = 0;
  move.divergent = false;
  for (move.leapfrogSteps = 0; move.leapfrogSteps < steps && !move.divergent;) {
    addScaled(move.momentum, -h / (2 * temperature), move.slope);
    addScaled(move.proposal, h, move.momentum);
    target.gradient(move.proposal, move.slope);
    addScaled(move.momentum, -h / (2 * temperature), move.slope);

    move.trajectory[move.leapfrogSteps++] = move.proposal;
    energy = target.energy(move.proposal);
    kineticLoss = kinetic - halfSquare(move.momentum);
    move.divergent = !((energy - walker.energy) / temperature - kineticLoss < kDivergentError);
  }
  decide(energy, kineticLoss, temperature, walker, move, random);
}

bool swapTransition(Walker& cold, double coldTemperature, Walker& hot, double hotTemperature,
                    Random& random) {
  const double logRatio = (1 / coldTemperature - 1 / hotTemperature) * (cold.energy - hot.energy);
  if (!accepts(logRatio, random)) return false;
  std::swap(cold, hot);
  return true;
}

}  // namespace converge::sampling
