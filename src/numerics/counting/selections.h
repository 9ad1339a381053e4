#pragma once

#include <vector>

#include "numerics/counting/big_integer.h"

namespace converge::counting {

// P(n, k) = n (n − 1) … (n − k + 1), which is 0 for k > n.
BigInteger permutations(int n, int k);
BigInteger factorial(int n);
// C(n, k) = P(n, k)/k!
BigInteger combinations(int n, int k);

using PascalRow = std::vector<BigInteger>;

// C(n + 1, k) = C(n, k − 1) + C(n, k)
PascalRow rowBelow(const PascalRow& row);

using Selection = std::vector<int>;

// The first selections of k of the numbers 1 … n, in dictionary order. If ordered, each combination
// is followed by its rearrangements.
std::vector<Selection> firstSelections(int n, int k, bool ordered, std::size_t most);

}  // namespace converge::counting
