#pragma once

#include "labs/linear-algebra/pagerank/web.h"

namespace converge::pagerank {

// No node can be moved further from the middle than this, along either axis.
inline constexpr double kReach = 1.18;

// The web's places, with the student's own over them. Each of those reads "NAME at X Y"; one that
// does not, or that names no node, is passed over.
Places shownPlaces(const Web& web, const Names& ownPlaces);

// The parameter changes that one of the network_action gestures stands for.
Values changesFor(const Action& gesture, const Web& web, const Settings& settings);

}  // namespace converge::pagerank
