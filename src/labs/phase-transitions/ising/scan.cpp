#include "labs/phase-transitions/ising/scene.h"

namespace converge::ising {

void Measurement::sweep() {
  if (sweeps++ < burnIn) return chain.burnIn();
  chain.sweep();
  averages.add(chain);
}

Scan::Scan(std::uint32_t seed) {
  using lattice::IsingMethod;
  std::uint32_t stream = 0;
  for (const double temperature : {1.4, 1.7, 1.9, 2.1, 2.2, 2.27, 2.35, 2.45, 2.6, 2.8, 3.1, 3.4}) {
    const auto chain = [&](IsingMethod method) {
      return lattice::IsingChain(kSize, {temperature, 0}, method, lattice::IsingStart::Aligned,
                                 Random(seed, ++stream));
    };
    wolff_.measurements.push_back({chain(IsingMethod::Wolff), 30});
    metropolis_.measurements.push_back({chain(IsingMethod::Metropolis), 800});
  }
}

// Metropolis's sweeps are the cheaper by far, and it needs more of them.
void Scan::step() {
  constexpr int kSteps = 2400;
  if (steps_ == kSteps) return;
  for (int turn = 2 * steps_; turn < 2 * steps_ + 2; ++turn) {
    const auto index = turn % wolff_.measurements.size();
    wolff_.measurements[index].sweep();
    for (int i = 0; i < 24; ++i) metropolis_.measurements[index].sweep();
  }
  ++steps_;
  wolff_.readings.clear();
  metropolis_.readings.clear();
}

const std::vector<Reading>& Scan::readings(const Series& series) {
  if (series.readings.empty()) {
    for (const auto& measurement : series.measurements) {
      const auto reading = rawReadingOf(measurement);
      if (reading.energy.error > 0) series.readings.push_back(reading);
    }
  }
  return series.readings;
}

}  // namespace converge::ising
