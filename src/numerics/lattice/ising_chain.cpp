#include "numerics/lattice/ising_chain.h"

#include <algorithm>
#include <cmath>

#include "numerics/lattice/onsager.h"
#include "numerics/lattice/spin_updates.h"

namespace converge::lattice {

IsingChain::IsingChain(int size, Conditions conditions, IsingMethod method, IsingStart start,
                       Random random)
    : spins_(size),
      conditions_(conditions),
      method_(method),
      checkerboard_(conditions),
      random_(random) {
  if (start != IsingStart::Random) {
    if ((start == IsingStart::Aligned) == (conditions.field >= 0)) spins_.flipAll();
    return;
  }
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      if (random_.bits() & 1) spins_.flip({x, y});
    }
  }
}

void IsingChain::change(Conditions conditions, IsingMethod method) {
  conditions_ = conditions;
  method_ = method;
  checkerboard_ = CheckerboardMetropolis(conditions);
  recentClusters_ = recentSites_ = 0;
}

// Metropolis is slow where the correlation length is above about three sites, and on a small
// lattice, which it turns over through long-lived walls.
bool IsingChain::flipsClusters() const {
  if (method_ != IsingMethod::Automatic) return method_ == IsingMethod::Wolff;
  const auto [temperature, field] = conditions_;
  return spins_.size() <= 64 || (temperature > 2.1 && temperature < 2.8 && std::abs(field) < 0.08);
}

double IsingChain::sitesToVisit() const {
  return spins_.sites() * (method_ == IsingMethod::Wolff ? 1 : 0.25);
}

void IsingChain::moveLocally() {
  switch (method_) {
    case IsingMethod::Automatic:
      if (conditions_.field != 0) offerReversal(spins_, conditions_, random_);
      [[fallthrough]];
    case IsingMethod::Metropolis:
      return checkerboard_.sweep(spins_, random_);
    case IsingMethod::RandomSite:
      return randomSiteSweep(spins_, conditions_, random_);
    case IsingMethod::Simultaneous:
      return simultaneousSweep(spins_, conditions_, random_);
    case IsingMethod::Wolff:
      return;
  }
}

void IsingChain::burnIn() {
  moveLocally();
  // Single flips would take of the order of L² sweeps to clear the domains that cooling leaves.
  const bool clearsDomains =
      method_ == IsingMethod::Automatic &&
      std::abs(magnetization()) < 0.98 * onsagerMagnetization(conditions_.temperature);
  if (!flipsClusters() && !clearsDomains) return;
  constexpr double kMemory = 0.95;
  recentClusters_ *= kMemory;
  recentSites_ *= kMemory;
  const double goal = recentSites_ + sitesToVisit();
  for (std::vector<Site> cluster; recentSites_ < goal; ++recentClusters_) {
    recentSites_ += offerCluster(spins_, conditions_, random_, cluster);
  }
}

// The number of clusters is fixed. Stopping after so many sites would favour the states that
// follow a large cluster.
void IsingChain::sweep() {
  moveLocally();
  if (!flipsClusters()) return;
  const long count = std::max(1L, std::lround(sitesToVisit() * recentClusters_ / recentSites_));
  std::vector<Site> cluster;
  for (long i = 0; i < count; ++i) offerCluster(spins_, conditions_, random_, cluster);
}

double IsingChain::magnetization() const {
  return static_cast<double>(spins_.spinSum()) / spins_.sites();
}

double IsingChain::energy() const {
  return -(spins_.bondSum() + conditions_.field * spins_.spinSum()) / spins_.sites();
}

}  // namespace converge::lattice
