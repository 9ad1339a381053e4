#include "numerics/lattice/newman_ziff.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace converge::lattice {
namespace {

int levelBelow(double p) {
  constexpr int kLevels = PercolationOutcome::kLevels;
  return std::min(static_cast<int>(p * kLevels), kLevels - 1);
}

}  // namespace

NewmanZiff::NewmanZiff(int size, Touching touching, double chosenP, Random random)
    : clusters_(size, touching),
      chosenP_(chosenP),
      chosenBin_(levelBelow(chosenP)),
      random_(random),
      bins_(kBins) {
  for (auto& bin : bins_) bin.reserve(clusters_.sites() / kBins * 9 / 8 + 16);
}

bool NewmanZiff::advance() {
  constexpr int kDrawsPerSite = 8;  // that cost as much as occupying one
  const int drawn = drawnSites_;
  const int end = std::min(clusters_.sites(), drawn + kDrawsPerSite * kSlice);
  for (; drawnSites_ < end; ++drawnSites_) {
    const double u = random_.uniform();
    const int bin = levelBelow(u) + (u < chosenP_ ? 0 : 1);
    bins_[bin].push_back(drawnSites_);
  }
  for (int work = (end - drawn) / kDrawsPerSite; work < kSlice && filledBins_ < kBins;) {
    work += fillBin();
  }
  return filledBins_ == kBins;
}

// Returns the number of sites in it.
int NewmanZiff::fillBin() {
  const int bin = filledBins_++;
  const auto sites = std::move(bins_[bin]);
  const auto count = static_cast<int>(sites.size());
  clusters_.occupy(sites);
  if (bin == chosenBin_) {
    takeCensus();
    return count;
  }
  const int level = bin < chosenBin_ ? bin + 1 : bin;
  outcome_.largestByLevel[level] = static_cast<double>(clusters_.largest()) / clusters_.sites();
  if (outcome_.spanningLevel == 0 && clusters_.spans()) outcome_.spanningLevel = level;
  return count;
}

void NewmanZiff::takeCensus() {
  outcome_.spans = clusters_.spans();
  outcome_.largest = static_cast<double>(clusters_.largest()) / clusters_.sites();
  for (int site = 0; site < clusters_.sites(); ++site) {
    const unsigned size = clusters_.sizeAt(site);
    if (size > 0) ++outcome_.clustersByOctave[std::bit_width(size) - 1];
  }
}

}  // namespace converge::lattice
