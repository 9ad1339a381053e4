#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace converge::lattice {

struct Site {
  int x, y;
};

// The energy is E = −Σ sᵢsⱼ − h Σ sᵢ, over neighbouring pairs, and a state's weight is exp(−E/T).
struct Conditions {
  double temperature = 1;
  double field = 0;
  bool operator==(const Conditions&) const = default;
};

// L × L spins of ±1 on a torus, a bit for each. A row is two planes of words, its even columns and
// its odd columns, so that a word holds 64 spins which do not touch.
class SpinLattice {
 public:
  using Word = std::uint64_t;

  // Every spin starts at −1. The size is 2 or more.
  explicit SpinLattice(int size);

  int size() const { return size_; }
  int sites() const { return size_ * size_; }
  int spin(Site site) const { return 2 * static_cast<int>(bit(site)) - 1; }
  void flip(Site site) { flipIf(true, site); }
  void flipIf(bool wanted, Site site) {
    words_[wordOf(site)] ^= Word{wanted} << (site.x >> 1 & 63);
  }
  void flipAll();

  int before(int index) const { return (index == 0 ? size_ : index) - 1; }
  int after(int index) const { return index + 1 == size_ ? 0 : index + 1; }
  std::array<Site, 4> neighbours(Site site) const {
    const auto [x, y] = site;
    return {{{before(x), y}, {after(x), y}, {x, before(y)}, {x, after(y)}}};
  }

  // Σ sᵢ
  int spinSum() const;
  // Σ sᵢsⱼ
  int bondSum() const;

  int planeWords() const { return planeWords_; }
  Word* plane(int y, int parity) { return &words_[planeStart(y, parity)]; }
  const Word* plane(int y, int parity) const { return &words_[planeStart(y, parity)]; }
  // The bits of a word that both planes use: all columns but the last of an odd lattice.
  Word pairedBits(int word) const { return lowBits(size_ / 2 - 64 * word); }
  // A paired spin has one neighbour at the same bit of the other plane. This gives the second: on
  // the left of an even column, and on the right of an odd one.
  Word shiftedNeighbours(int y, int parity, int word) const {
    const Word* other = plane(y, 1 - parity);
    if (parity == 0) {
      return other[word] << 1 | (word > 0 ? other[word - 1] >> 63 : bit({size_ - 1, y}));
    }
    if (word + 1 < planeWords_) return other[word] >> 1 | other[word + 1] << 63;
    return other[word] >> 1 | (size_ % 2 == 0 ? bit({0, y}) << ((size_ / 2 - 1) % 64) : 0);
  }

 private:
  static Word lowBits(int count) { return count >= 64 ? ~Word{0} : (Word{1} << count) - 1; }
  int planeStart(int y, int parity) const { return (2 * y + parity) * planeWords_; }
  int wordOf(Site site) const { return planeStart(site.y, site.x & 1) + (site.x >> 7); }
  Word bit(Site site) const { return words_[wordOf(site)] >> (site.x >> 1 & 63) & 1; }

  int size_;
  int planeWords_;
  // Bits past the end of a plane stay 0.
  std::vector<Word> words_;
};

}  // namespace converge::lattice
