#include "numerics/lattice/spin_lattice.h"

#include <bit>

namespace converge::lattice {

SpinLattice::SpinLattice(int size)
    : size_(size), planeWords_((size + 127) / 128), words_(planeStart(size, 0)) {}

void SpinLattice::flipAll() {
  for (int y = 0; y < size_; ++y) {
    for (int word = 0; word < planeWords_; ++word) {
      plane(y, 0)[word] ^= lowBits((size_ + 1) / 2 - 64 * word);
      plane(y, 1)[word] ^= pairedBits(word);
    }
  }
}

int SpinLattice::spinSum() const {
  int up = 0;
  for (const Word word : words_) up += std::popcount(word);
  return 2 * up - sites();
}

int SpinLattice::bondSum() const {
  int unlike = 0;
  for (int y = 0; y < size_; ++y) {
    for (int word = 0; word < planeWords_; ++word) {
      const Word even = plane(y, 0)[word];
      const Word odd = plane(y, 1)[word];
      unlike += std::popcount(even ^ plane(after(y), 0)[word]) +
                std::popcount(odd ^ plane(after(y), 1)[word]) +
                std::popcount((even ^ odd) & pairedBits(word)) +
                std::popcount((odd ^ shiftedNeighbours(y, 1, word)) & pairedBits(word));
    }
    if (size_ % 2 == 1 && bit({size_ - 1, y}) != bit({0, y})) ++unlike;
  }
  return 2 * (sites() - unlike);
}

}  // namespace converge::lattice
