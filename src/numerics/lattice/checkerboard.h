#pragma once

#include <array>

#include "numerics/lattice/spin_lattice.h"
#include "numerics/random/generator.h"

namespace converge::lattice {

// Metropolis's rule for 64 spins at a time: first the black squares of a checkerboard, then the
// white. Every spin has a random number of its own, and the probabilities are exact to 2⁻⁶⁴.
//
// One spin in eight, at random, sits a sweep out. Without that, flips that cost nothing are
// certain, and some states of a small lattice, or nearly all of a very hot one, go round in cycles.
class CheckerboardMetropolis {
 public:
  explicit CheckerboardMetropolis(Conditions conditions);

  void sweep(SpinLattice& spins, Random& random) const;

 private:
  using Word = SpinLattice::Word;
  // A word for each number of neighbours that point up, from 0 to 4.
  using ByCount = std::array<Word, 5>;

  Word flipsOf(Word spins, Word offered, const ByCount& counts, Random& random) const;
  void sweepPlane(SpinLattice& spins, int y, int parity, Random& random) const;

  Conditions conditions_;
  // All ones where it costs energy to flip an up spin, or a down spin.
  ByCount holdsUp_{}, holdsDown_{};
  // The binary digits of exp(−ΔE/T) for that flip, from the first, each as all ones or all zeros.
  std::array<ByCount, 64> digits_{};
};

}  // namespace converge::lattice
