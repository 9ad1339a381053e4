#pragma once

#include <vector>

#include "numerics/lattice/spin_lattice.h"
#include "numerics/random/generator.h"

// The moves as the lecture gives them. checkerboard.h has the fast Metropolis sweep.

namespace converge::lattice {

// Metropolis's rule for one spin.
void offerFlip(SpinLattice& spins, Site site, Conditions conditions, Random& random);

// As many offers as there are spins, each at a random site.
void randomSiteSweep(SpinLattice& spins, Conditions conditions, Random& random);

// Wrong: every spin decides from the old state of its neighbours, which breaks detailed balance.
void simultaneousSweep(SpinLattice& spins, Conditions conditions, Random& random);

// Metropolis's rule for turning every spin over, which only the field resists.
void offerReversal(SpinLattice& spins, Conditions conditions, Random& random);

// Wolff's move: a cluster grows from a random site, and is flipped unless the field forbids it.
// Returns the number of sites that joined. `cluster` is working space, to be used again.
int offerCluster(SpinLattice& spins, Conditions conditions, Random& random,
                 std::vector<Site>& cluster);

}  // namespace converge::lattice
