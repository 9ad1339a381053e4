#include "numerics/random/generator.h"

#include <gtest/gtest.h>

#include <cmath>

namespace converge {
namespace {

constexpr int kDraws = 2'000'000;

void expectShare(int hits, double probability) {
  EXPECT_NEAR(hits, kDraws * probability, 4 * std::sqrt(kDraws * probability * (1 - probability)));
}

TEST(Random, MatchesThePublishedXoshiroSequence) {
  Random random(Random::State{1, 2, 3, 4});
  for (const std::uint64_t expected : {41943041ULL, 58720359ULL, 3588806011781223ULL,
                                       3591011842654386ULL, 9228616714210784205ULL}) {
    EXPECT_EQ(random.bits(), expected);
  }
}

TEST(Random, NormalsFollowTheGaussianIntoTheTails) {
  for (const double edge : {-4.0, -3.0, -1.0, 0.0, 0.2, 2.0, 3.7}) {
    Random random(7, 0);
    int below = 0;
    for (int i = 0; i < kDraws; ++i) below += random.normal() < edge ? 1 : 0;
    expectShare(below, 0.5 * std::erfc(-edge / std::sqrt(2.0)));
  }
}

TEST(Random, BelowIsUnbiasedWhereARemainderWouldNotBe) {
  Random random(3, 0);
  int multiplesOfThree = 0;
  for (int i = 0; i < kDraws; ++i) multiplesOfThree += random.below(3U << 30) % 3 == 0 ? 1 : 0;
  expectShare(multiplesOfThree, 1.0 / 3);
}

TEST(Random, NeighbouringStreamsAndSeedsAreUncorrelated) {
  for (Random other : {Random(1, 1), Random(2, 0)}) {
    Random first(1, 0);
    int agreeing = 0;
    for (int i = 0; i < kDraws; ++i) {
      agreeing += (first.uniform() < 0.5) == (other.uniform() < 0.5) ? 1 : 0;
    }
    expectShare(agreeing, 0.5);
  }
}

}  // namespace
}  // namespace converge
