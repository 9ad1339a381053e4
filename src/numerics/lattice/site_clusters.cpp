#include "numerics/lattice/site_clusters.h"

#include <algorithm>

namespace converge::lattice {

SiteClusters::SiteClusters(int size, Touching touching)
    : size_(size), touching_(touching), sets_(sites()), flags_(sites()) {}

void SiteClusters::occupy(int site) {
  const int x = site % size_;
  const bool left = x > 0;
  const bool right = x + 1 < size_;
  const bool above = site >= size_;
  const bool below = site + size_ < sites();
  int root = site;
  std::uint8_t flags = kOccupied | (above ? 0 : kTop) | (below ? 0 : kBottom);
  const auto join = [&](bool exists, int offset) {
    if (!exists || !isOccupied(site + offset)) return;
    const int other = sets_.find(site + offset);
    flags |= flags_[other];
    root = sets_.merge(root, other);
  };
  join(left, -1);
  join(right, 1);
  join(above, -size_);
  join(below, size_);
  if (touching_ == Touching::SidesAndCorners) {
    join(above && left, -size_ - 1);
    join(above && right, -size_ + 1);
    join(below && left, size_ - 1);
    join(below && right, size_ + 1);
  }
  flags_[site] = kOccupied;
  flags_[root] = flags;
  largest_ = std::max(largest_, sets_.sizeAt(root));
  spans_ = spans_ || spans(root);
}

void SiteClusters::occupy(std::span<const int> scattered) {
  while (!scattered.empty()) {
    const auto batch = scattered.first(std::min<std::size_t>(scattered.size(), 64));
    for (const int site : batch) {
      sets_.prefetch(std::max(site - size_, 0));
      sets_.prefetch(std::max(site - 1, 0));
      sets_.prefetch(std::min(site + size_, sites() - 1));
    }
    for (const int site : batch) occupy(site);
    scattered = scattered.subspan(batch.size());
  }
}

}  // namespace converge::lattice
