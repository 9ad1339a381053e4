#include "numerics/counting/selections.h"

#include <algorithm>
#include <numeric>

namespace converge::counting {
namespace {

// Raises the last member that can still rise. Returns false after the last combination.
bool nextCombination(Selection& members, int n) {
  int largest = n;
  for (auto member = members.end(); member != members.begin(); --largest) {
    if (*--member == largest) continue;
    std::iota(member, members.end(), *member + 1);
    return true;
  }
  return false;
}

}  // namespace

BigInteger permutations(int n, int k) {
  if (k > n) return 0;
  BigInteger product = 1;
  for (int taken = 0; taken < k; ++taken) product *= n - taken;
  return product;
}

BigInteger factorial(int n) { return permutations(n, n); }

BigInteger combinations(int n, int k) { return permutations(n, k) / factorial(k); }

PascalRow rowBelow(const PascalRow& row) {
  PascalRow below = row;
  below.emplace_back(0);
  for (std::size_t k = 1; k < below.size(); ++k) below[k] += row[k - 1];
  return below;
}

std::vector<Selection> firstSelections(int n, int k, bool ordered, std::size_t most) {
  std::vector<Selection> list;
  Selection selection(k);
  std::iota(selection.begin(), selection.end(), 1);
  for (bool more = k <= n; more && list.size() < most;) {
    list.push_back(selection);
    // After the last rearrangement, the members are back in rising order.
    more = (ordered && std::next_permutation(selection.begin(), selection.end())) ||
           nextCombination(selection, n);
  }
  return list;
}

}  // namespace converge::counting
