#pragma once

#include "numerics/lattice/checkerboard.h"

namespace converge::lattice {

enum class IsingMethod {
  Automatic,  // Metropolis, with collective moves wherever it would be slow by itself
  Metropolis,
  Wolff,
  RandomSite,
  Simultaneous,  // wrong
};

enum class IsingStart { Aligned, Opposed, Random };

// A Markov chain on the spins. Its step is a sweep: about one offer for each spin.
class IsingChain {
 public:
  // The start is aligned with the field or opposed to it; no field counts as pointing up.
  IsingChain(int size, Conditions conditions, IsingMethod method, IsingStart start, Random random);

  // A burn-in must follow.
  void change(Conditions conditions, IsingMethod method);
  // A sweep that also learns how many clusters make one. That biases it, so it is not for averages.
  void burnIn();
  void sweep();

  const SpinLattice& spins() const { return spins_; }
  Conditions conditions() const { return conditions_; }
  IsingMethod method() const { return method_; }
  bool flipsClusters() const;
  // Both for one spin; the magnetisation has its sign.
  double magnetization() const;
  double energy() const;

 private:
  void moveLocally();
  double sitesToVisit() const;

  SpinLattice spins_;
  Conditions conditions_;
  IsingMethod method_;
  CheckerboardMetropolis checkerboard_;
  Random random_;
  // Of the burn-in, with the early sweeps fading out.
  double recentClusters_ = 0;
  double recentSites_ = 0;
};

}  // namespace converge::lattice
