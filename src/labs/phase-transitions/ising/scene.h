#pragma once

#include <cstdint>
#include <vector>

#include "lab/history.h"
#include "lab/lab.h"
#include "numerics/lattice/thermal_averages.h"

namespace converge::ising {

// A chain with its burn-in and its averages.
struct Measurement {
  lattice::IsingChain chain;
  int burnIn = 0;
  // Since the conditions last changed.
  int sweeps = 0;
  lattice::ThermalAverages averages;

  void sweep();
  double temperature() const { return chain.conditions().temperature; }
};

// What keeps the averages from being those of equilibrium.
enum class Fault {
  None,
  RareExcursions,  // which only χ and τ depend on
  TooShort,
  Frozen,
  Domains,
  Metastable,
  NoAverages,
  WrongMethod,
};

// The averages at one temperature.
struct Reading {
  double temperature = 0;
  lattice::Estimate magnetization, signedMagnetization, energy, susceptibility, heatCapacity;
  double correlationTime = 0;
  Fault fault = Fault::None;

  bool hasErrors() const { return fault == Fault::None || fault == Fault::RareExcursions; }
};

Reading rawReadingOf(const Measurement& run);
// Without the fluctuations and the errors that its fault would make wrong.
Reading readingOf(const Measurement& run);

// Small lattices across the transition, run beside the student's by both methods.
class Scan {
 public:
  static constexpr int kSize = 32;

  explicit Scan(std::uint32_t seed);

  void step();
  const std::vector<Reading>& wolff() const { return readings(wolff_); }
  const std::vector<Reading>& metropolis() const { return readings(metropolis_); }

 private:
  struct Series {
    std::vector<Measurement> measurements;
    // Empty when out of date.
    mutable std::vector<Reading> readings;
  };

  static const std::vector<Reading>& readings(const Series& series);

  Series wolff_, metropolis_;
  int steps_ = 0;
};

struct Snapshot {
  double magnetization, energy;
};

struct Scene {
  Measurement run;
  Scan scan;
  bool scanning = true;
  int length = 0;
  std::int64_t step = 0;
  History<Snapshot> history;
  // The temperatures at which the student stayed long enough for an average.
  std::vector<Reading> visited;
  // Exact for this lattice; NaN in a field.
  double torusEnergy = 0;

  bool hasField() const { return run.chain.conditions().field != 0; }
  // Clusters turn the whole lattice over all the time, so the sign is left out of the pictures.
  bool hidesSign() const { return run.chain.flipsClusters() && !hasField(); }
};

Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene);
std::vector<Figure> figuresOf(const Scene& scene);
std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::ising
