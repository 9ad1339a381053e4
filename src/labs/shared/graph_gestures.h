#pragma once

#include "lab/lab.h"
#include "numerics/graphs/spring_layout.h"

// A graph that the student edits by hand. Two parameters hold what was done: a list of edits (see
// graph_edits.h), and a list of the places to which nodes were dragged.

namespace converge {

inline constexpr const char* kEditsKey = "edits";
inline constexpr const char* kPlacesKey = "places";

// No node can be moved further from the middle than this, along either axis.
inline constexpr double kGraphReach = 1.18;

struct EditingKeys {
  const char* edits = kEditsKey;
  const char* places = kPlacesKey;
  const char* restoring = "restore-graph";  // the id of the button
};

Parameter editsParameter();
Parameter placesParameter();

// Nodes that remain keep their places, and added ones go where there is room.
Places placesAfterEdits(Places former, const Nodes& formerNodes);

// The places, with the student's own over them. Each of those reads "NAME at X Y"; one that does
// not, or that names no node, is passed over.
Places shownPlaces(Places places, const Names& names, const Names& ownPlaces);

// The parameter changes that one of the network_action gestures stands for.
Values gestureChanges(const Action& gesture, const Names& names, const Graph& graph,
                      const Settings& settings, EditingKeys keys = {});

// A button that undoes all editing, if there has been any.
std::vector<Suggestion> restoringSuggestions(const Settings& settings, EditingKeys keys = {});

}  // namespace converge
