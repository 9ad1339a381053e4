#include <algorithm>
#include <cmath>

#include "labs/phase-transitions/ising/scene.h"
#include "numerics/lattice/onsager.h"

// Which of a run's averages can be trusted.

namespace converge::ising {
namespace {

// The free energy of a wall between domains, over T and for each unit of its length. It is
// negative above the critical point.
double wallTension(double temperature) {
  return 2 / temperature + std::log(std::tanh(1 / temperature));
}

// Of single flips at the critical point.
double criticalTime(double length) { return 0.025 * std::pow(length, 2.17); }

// A short run cannot see its slowest motion, and so measures too small a τ. For single flips, τ is
// known roughly from the correlation length ξ, as a multiple of ξ^2.17 that the lattice cuts off.
double leastCorrelationTime(const lattice::IsingChain& chain) {
  if (chain.flipsClusters()) return 0;
  const auto [temperature, field] = chain.conditions();
  const double gap = wallTension(temperature);
  const double length = std::min(1 / std::max(2 * gap, -gap),
                                 0.38 * std::pow(std::abs(field) / temperature, -8.0 / 15));
  return criticalTime(std::min<double>(chain.spins().size(), 4 * length));
}

bool isLongEnough(const Measurement& run) {
  const int count = run.averages.count();
  return count >= 100 && count > 50 * run.averages.correlationTime() &&
         count > 160 * leastCorrelationTime(run.chain);
}

// Single flips turn an ordered lattice over through two walls across it. Those states are rare, but
// have so small an |m| that they weigh in χ. Where the walls or the field cost too much for that,
// large islands still do, until the lattice is large enough to hold some at all times.
bool missesExcursions(const Measurement& run) {
  if (run.chain.flipsClusters()) return false;
  const auto [temperature, field] = run.chain.conditions();
  const int size = run.chain.spins().size();
  const double walls = 2 * size * wallTension(temperature);
  const double cost = walls + std::abs(field) * size * size / temperature;
  if (walls <= 0 || cost > 20) return false;
  return run.averages.count() < (cost < 10 ? 50 * criticalTime(size) * std::exp(cost) : 10'000);
}

Fault faultOf(const Measurement& run, const Reading& reading) {
  const auto& [chain, burnIn, sweeps, averages] = run;
  if (chain.method() == lattice::IsingMethod::Simultaneous) return Fault::WrongMethod;
  if (averages.count() == 0) return Fault::NoAverages;
  const double m = reading.signedMagnetization.value;
  if (m * chain.conditions().field * chain.spins().sites() < -3 * reading.temperature &&
      std::abs(m) > 0.3) {
    return Fault::Metastable;
  }
  const auto [size, error] = reading.magnetization;
  if (size + 3 * error < 0.95 * lattice::onsagerMagnetization(reading.temperature)) {
    return Fault::Domains;
  }
  if (reading.susceptibility.value == 0 && size == 1) return Fault::Frozen;
  if (!isLongEnough(run)) return Fault::TooShort;
  return missesExcursions(run) ? Fault::RareExcursions : Fault::None;
}

}  // namespace

Reading rawReadingOf(const Measurement& run) {
  const auto& averages = run.averages;
  return {run.temperature(),         averages.magnetization(),  averages.signedMagnetization(),
          averages.energy(),         averages.susceptibility(), averages.heatCapacity(),
          averages.correlationTime()};
}

Reading readingOf(const Measurement& run) {
  auto reading = rawReadingOf(run);
  reading.fault = faultOf(run, reading);
  if (reading.fault == Fault::None) return reading;
  reading.susceptibility = {};
  reading.signedMagnetization.error = NAN;
  if (reading.fault == Fault::RareExcursions) return reading;
  reading.heatCapacity = {};
  reading.magnetization.error = reading.energy.error = NAN;
  return reading;
}

}  // namespace converge::ising
