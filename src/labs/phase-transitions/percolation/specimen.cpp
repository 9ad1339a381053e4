#include <algorithm>
#include <cmath>

#include "labs/phase-transitions/percolation/scene.h"

namespace converge::percolation {

Specimen specimenOf(const Scene& scene) {
  const int size = scene.own().size;
  lattice::SiteClusters clusters(size, scene.touching);
  const int sites = clusters.sites();
  Random random(scene.seed, 0);
  std::vector<float> births(sites);
  for (int site = 0; site < sites; ++site) {
    const double u = random.uniform();
    births[site] = static_cast<float>(u);
    if (u < scene.p) clusters.occupy(site);
  }
  // A cluster takes its colour from its oldest site, and so keeps it while it grows.
  for (int site = 0; site < sites; ++site) {
    float& oldest = births[clusters.rootOf(site)];
    oldest = std::min(oldest, births[site]);
  }

  const Interval side = {0, static_cast<double>(size)};
  const Image blank = {.width = size,
                       .height = size,
                       .x = side,
                       .y = side,
                       .colormap = Colormap::Series,
                       .series = std::vector(sites, kNoSeries)};
  Specimen specimen = {blank, blank, clusters.spans()};
  for (int site = 0; site < sites; ++site) {
    if (!clusters.isOccupied(site)) continue;
    const int root = clusters.rootOf(site);
    if (specimen.spans ? clusters.spans(root) : clusters.sizeAt(root) == clusters.largest()) {
      specimen.leading.series[site] =
          static_cast<std::uint8_t>(specimen.spans ? Ink::Blue : Ink::Red);
    } else {
      const auto digits = static_cast<std::uint32_t>(static_cast<double>(births[root]) * 1e9);
      // Blue and red are the leading cluster's.
      const auto ink = 1 + digits % (kSeriesCount - 2);
      specimen.others.series[site] = ink + (ink >= static_cast<std::size_t>(Ink::Red));
    }
  }
  return specimen;
}

}  // namespace converge::percolation
