#include "numerics/lattice/spin_updates.h"

#include <cmath>

namespace converge::lattice {
namespace {

// ΔE = 2sᵢ(Σⱼ sⱼ + h)
double flipCost(const SpinLattice& spins, Site site, double field) {
  int around = 0;
  for (const Site neighbour : spins.neighbours(site)) around += spins.spin(neighbour);
  return 2 * spins.spin(site) * (around + field);
}

// With probability min(1, exp(−ΔE/T)).
bool accepts(double cost, double temperature, Random& random) {
  return cost <= 0 || random.uniform() < std::exp(-cost / temperature);
}

Site randomSite(const SpinLattice& spins, Random& random) {
  const auto index = static_cast<int>(random.below(spins.sites()));
  return {index % spins.size(), index / spins.size()};
}

}  // namespace

void offerFlip(SpinLattice& spins, Site site, Conditions conditions, Random& random) {
  if (accepts(flipCost(spins, site, conditions.field), conditions.temperature, random)) {
    spins.flip(site);
  }
}

void randomSiteSweep(SpinLattice& spins, Conditions conditions, Random& random) {
  for (int offer = 0; offer < spins.sites(); ++offer) {
    offerFlip(spins, randomSite(spins, random), conditions, random);
  }
}

void simultaneousSweep(SpinLattice& spins, Conditions conditions, Random& random) {
  const SpinLattice old = spins;
  for (int y = 0; y < spins.size(); ++y) {
    for (int x = 0; x < spins.size(); ++x) {
      if (accepts(flipCost(old, {x, y}, conditions.field), conditions.temperature, random)) {
        spins.flip({x, y});
      }
    }
  }
}

void offerReversal(SpinLattice& spins, Conditions conditions, Random& random) {
  if (accepts(2 * conditions.field * spins.spinSum(), conditions.temperature, random)) {
    spins.flipAll();
  }
}

int offerCluster(SpinLattice& spins, Conditions conditions, Random& random,
                 std::vector<Site>& cluster) {
  const double joining = -std::expm1(-2 / conditions.temperature);
  const Site seed = randomSite(spins, random);
  const int sign = spins.spin(seed);
  // A cluster of n spins is accepted with probability exp(−2hsn/T). Drawing the largest acceptable
  // n first saves growing a cluster that will be refused.
  const double costPerSpin = 2 * conditions.field * sign / conditions.temperature;
  const double largest = costPerSpin > 0 ? -std::log1p(-random.uniform()) / costPerSpin : INFINITY;

  // A spin is flipped as it joins, so it cannot join twice.
  if (cluster.empty()) cluster.resize(1);
  cluster[0] = seed;
  spins.flip(seed);
  int size = 1;
  for (int next = 0; next < size; ++next) {
    if (size > largest) {
      for (int i = 0; i < size; ++i) spins.flip(cluster[i]);
      break;
    }
    if (std::ssize(cluster) < size + 4) cluster.resize(cluster.size() * 2 + 4);
    // Without branches, which the processor could not predict.
    for (const Site neighbour : spins.neighbours(cluster[next])) {
      const bool bonded = random.uniform() < joining;
      const bool agrees = spins.spin(neighbour) == sign;
      spins.flipIf(bonded && agrees, neighbour);
      cluster[size] = neighbour;
      size += static_cast<int>(bonded && agrees);
    }
  }
  return size;
}

}  // namespace converge::lattice
