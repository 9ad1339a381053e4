#pragma once

#include <span>

#include "numerics/graphs/graph.h"

namespace converge {

// The `count` nodes of highest score, best first; of equal scores, the lower node first.
Nodes bestNodes(std::span<const double> scores, std::size_t count);
// The same, among the candidates.
Nodes bestNodes(std::span<const double> scores, std::size_t count, const Nodes& candidates);

// Ranks count from 1, and scores that differ only by rounding share one: 1, 2, 2, 4.
std::uint32_t rankOf(std::span<const double> scores, Node node);
// The same ranks, in one pass, for a list from bestNodes that had no candidates.
std::vector<std::uint32_t> ranksOfBest(std::span<const double> scores, const Nodes& best);

}  // namespace converge
