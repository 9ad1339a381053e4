#pragma once

#include <array>
#include <span>
#include <string_view>

#include "data/table.h"
#include "numerics/random/generator.h"

// Simulated data in the square |x₁|, |x₂| ≤ 6.

namespace converge::neural_network {

inline constexpr double kPatternReach = 6;

struct Sample {
  double x1, x2, y;
};

struct Pattern {
  const char* id;
  const char* label;
  int classes;  // 0 for a number to be predicted
  // Without noise, y follows from the place. Classes take turns, to be equally common.
  Sample (*draw)(Random& random, int turn);
  // Set where y is a function of x₁ alone, and there is no x₂.
  double (*curve)(double x1) = nullptr;
};

// An input that is made from the two coordinates.
struct Term {
  const char* id;
  const char* name;
  double (*of)(double x1, double x2);
};

std::span<const Pattern> patterns();
std::span<const Term> terms();
// Null for real data.
const Pattern* findPattern(std::string_view id);

// A column for each term, and then y. Noise is the chance that a label is changed to another, or
// the deviation of what is added to a number.
SharedTable simulate(const Pattern& pattern, int rows, double noise, Random random);

}  // namespace converge::neural_network
