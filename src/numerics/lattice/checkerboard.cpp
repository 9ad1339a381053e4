#include "numerics/lattice/checkerboard.h"

#include <cmath>

#include "numerics/lattice/spin_updates.h"

namespace converge::lattice {
namespace {

using Word = SpinLattice::Word;
using ByCount = std::array<Word, 5>;

// Each bit is set with probability 7/8.
Word offers(Random& random) { return random.bits() | random.bits() | random.bits(); }

// For each count from 0 to 4, the places at which so many of the four words have a one.
ByCount countOnes(Word a, Word b, Word c, Word d) {
  const Word odd = a ^ b ^ c ^ d;
  const Word twoOrMore = (a & b) | (c & d) | ((a | b) & (c | d));
  const Word all = a & b & c & d;
  return {~(a | b | c | d), odd & ~twoOrMore, twoOrMore & ~odd & ~all, odd & twoOrMore, all};
}

// At each place, the bit of the choice that belongs to the count there.
Word choose(const ByCount& counts, const ByCount& choices) {
  return (counts[0] & choices[0]) | (counts[1] & choices[1]) | (counts[2] & choices[2]) |
         (counts[3] & choices[3]) | (counts[4] & choices[4]);
}

}  // namespace

CheckerboardMetropolis::CheckerboardMetropolis(Conditions conditions) : conditions_(conditions) {
  for (int up = 0; up <= 4; ++up) {
    const double pull = 2 * up - 4 + conditions.field;
    const double chance = std::exp(-2 * std::abs(pull) / conditions.temperature);
    if (chance >= 1) continue;
    (pull > 0 ? holdsUp_ : holdsDown_)[up] = ~Word{0};
    const auto fraction = static_cast<Word>(std::ldexp(chance, 64));
    for (int place = 0; place < 64; ++place) digits_[place][up] = -(fraction >> (63 - place) & 1);
  }
}

// A uniform number is compared with the probability digit by digit, and the first difference
// decides. Each digit settles half of the spins, so about seven random words serve for 64.
inline Word CheckerboardMetropolis::flipsOf(Word spins, Word offered, const ByCount& counts,
                                            Random& random) const {
  const Word uphill = (spins & choose(counts, holdsUp_)) | (~spins & choose(counts, holdsDown_));
  Word flips = offered & ~uphill;
  Word undecided = offered & uphill;
  for (int place = 0; undecided != 0 && place < 64; ++place) {
    const Word digit = choose(counts, digits_[place]);
    const Word decided = undecided & (digit ^ random.bits());
    flips |= decided & digit;
    undecided ^= decided;
  }
  return flips;
}

void CheckerboardMetropolis::sweepPlane(SpinLattice& spins, int y, int parity,
                                        Random& random) const {
  // A copy cannot alias the spins, so it stays in registers.
  Random stream = random;
  Word* own = spins.plane(y, parity);
  const Word* above = spins.plane(spins.before(y), parity);
  const Word* below = spins.plane(spins.after(y), parity);
  const Word* beside = spins.plane(y, 1 - parity);
  for (int word = 0; word < spins.planeWords(); ++word) {
    const auto counts =
        countOnes(above[word], below[word], beside[word], spins.shiftedNeighbours(y, parity, word));
    const Word offered = offers(stream) & spins.pairedBits(word);
    own[word] ^= flipsOf(own[word], offered, counts, stream);
  }
  random = stream;
}

void CheckerboardMetropolis::sweep(SpinLattice& spins, Random& random) const {
  const int size = spins.size();
  for (int colour = 0; colour < 2; ++colour) {
    for (int y = 0; y < size; ++y) sweepPlane(spins, y, (y + colour) % 2, random);
  }
  if (size % 2 == 0) return;
  // The last column of an odd lattice touches the first, which has the same colour.
  for (int y = 0; y < size; ++y) {
    if (offers(random) & 1) offerFlip(spins, {size - 1, y}, conditions_, random);
  }
}

}  // namespace converge::lattice
