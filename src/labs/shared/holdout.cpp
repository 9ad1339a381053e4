#include "labs/shared/holdout.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/random/generator.h"

namespace converge {
namespace {

constexpr std::uint32_t kHoldoutStream = 2'000'003;

// How many rows each class gives. Rounding the running total keeps the whole share right.
Indices quotasOf(const Indices& classOfRow, double fraction) {
  Indices counts;
  for (const auto label : classOfRow) {
    if (label >= counts.size()) counts.resize(label + 1);
    ++counts[label];
  }
  double seen = 0;
  double given = 0;
  for (auto& countThenQuota : counts) {
    const double spare = std::max(countThenQuota - 1.0, 0.0);
    seen += countThenQuota;
    const double quota = std::clamp(std::round(fraction * seen) - given, 0.0, spare);
    given += quota;
    countThenQuota = static_cast<std::uint32_t>(quota);
  }
  return counts;
}

}  // namespace

HoldoutSplit splitRows(const Indices& classOfRow, double fraction, std::uint32_t seed) {
  // Shuffled from the front, so that a row added at the end disturbs the others little.
  Random random(seed, kHoldoutStream);
  Indices order(classOfRow.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    order[i] = i;
    std::swap(order[i], order[random.below(i + 1)]);
  }
  auto quotas = quotasOf(classOfRow, fraction);
  std::vector<bool> held(order.size());
  for (const auto i : order) {
    auto& quota = quotas[classOfRow[i]];
    held[i] = quota > 0;
    if (held[i]) --quota;
  }
  HoldoutSplit split;
  for (std::uint32_t i = 0; i < held.size(); ++i) {
    (held[i] ? split.heldOut : split.training).push_back(i);
  }
  return split;
}

}  // namespace converge
