#include "numerics/walks/langevin.h"

#include <cmath>

#include "numerics/walks/integral.h"

namespace converge::walks {
namespace {

double forceAt(Potential potential, double x) {
  return potential == Potential::Harmonic ? -x : -4 * x * (x * x - 1);
}

}  // namespace

double energyAt(Potential potential, double x) {
  return potential == Potential::Harmonic ? x * x / 2 : (x * x - 1) * (x * x - 1);
}

Boltzmann::Boltzmann(Potential potential, double temperature)
    : potential(potential), temperature(temperature) {
  constexpr int kCells = 2000;
  const double highest = 40 * temperature;
  const double reach =
      std::sqrt(potential == Potential::Harmonic ? 2 * highest : 1 + std::sqrt(highest));
  const auto mean = [&](auto quantity) {
    return integral([&](double x) { return quantity(x) * density(x); }, -reach, reach, kCells);
  };
  partition = mean([](double) { return 1.0; });
  meanEnergy = mean([&](double x) { return energyAt(potential, x); });
  meanSquare = mean([](double x) { return x * x; });

  // τ = ∫ (∫ˣ x′ρ dx′)² / (Tρ⟨x²⟩) dx, whose two halves are equal.
  const double width = reach / kCells;
  double inner = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    const double x = -reach + (cell + 0.5) * width;
    const double gain = x * density(x) * width;
    relaxationTime += 2 * std::pow(inner + gain / 2, 2) / density(x) * width;
    inner += gain;
  }
  relaxationTime /= temperature * meanSquare;
}

double Boltzmann::density(double x) const {
  return std::exp(-energyAt(potential, x) / temperature) / partition;
}

LangevinWalkers::LangevinWalkers(Potential potential, std::size_t count, double start,
                                 const Random& random)
    : potential_(potential), random_(random), x_(count, start), lastKicks_(count) {
  for (double& kick : lastKicks_) kick = random_.normal();
}

void LangevinWalkers::step(double temperature) {
  const double strength = std::sqrt(2 * temperature * kTimeStep);
  for (std::size_t walker = 0; walker < x_.size(); ++walker) {
    // Averaging two kicks (Leimkuhler and Matthews) removes the bias of order dt that Euler's
    // rule leaves in the equilibrium, and that many walkers would resolve.
    const double kick = random_.normal();
    x_[walker] +=
        forceAt(potential_, x_[walker]) * kTimeStep + strength * (kick + lastKicks_[walker]) / 2;
    lastKicks_[walker] = kick;
  }
}

}  // namespace converge::walks
