#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numerics/graphs/disjoint_sets.h"

namespace converge::lattice {

// Of site percolation on the square lattice (Newman and Ziff).
inline constexpr double kPercolationThreshold = 0.592746;

enum class Touching { Sides, SidesAndCorners };

// The clusters of an L × L grid with open edges, as its sites are occupied. Site i is in row i / L.
class SiteClusters {
 public:
  SiteClusters(int size, Touching touching);

  // The site must be empty.
  void occupy(int site);
  // The same for each of many scattered sites, with less waiting for memory.
  void occupy(std::span<const int> scattered);

  int sites() const { return size_ * size_; }
  bool isOccupied(int site) const { return flags_[site] != 0; }
  // Whether some cluster joins the top row to the bottom row.
  bool spans() const { return spans_; }
  bool spans(int root) const { return flags_[root] == (kOccupied | kTop | kBottom); }
  int largest() const { return largest_; }
  int rootOf(int site) { return sets_.find(site); }
  // The size of the cluster of which this site is the root, or else 0.
  int sizeAt(int site) const { return isOccupied(site) ? sets_.sizeAt(site) : 0; }

 private:
  enum Flag : std::uint8_t { kOccupied = 1, kTop = 2, kBottom = 4 };

  int size_;
  Touching touching_;
  components::DisjointSets sets_;
  // A root has the flags of its whole cluster.
  std::vector<std::uint8_t> flags_;
  int largest_ = 0;
  bool spans_ = false;
};

}  // namespace converge::lattice
