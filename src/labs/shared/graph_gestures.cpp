#include "labs/shared/graph_gestures.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <numbers>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/graph_edits.h"

namespace converge {
namespace {

constexpr std::string_view kAt = " at ";

Place withinReach(double x, double y) {
  return {std::clamp(x, -kGraphReach, kGraphReach), std::clamp(y, -kGraphReach, kGraphReach)};
}

std::string nameIn(const std::string& place) { return place.substr(0, place.rfind(kAt)); }

Names withoutPlace(Names places, const std::string& name) {
  std::erase_if(places, [&](const std::string& place) { return nameIn(place) == name; });
  return places;
}

Names withPlace(const Names& places, const std::string& name, Place place) {
  std::array<char, 32> numbers{};
  std::snprintf(numbers.data(), numbers.size(), "%.3f %.3f", place.real(), place.imag());
  auto result = withoutPlace(places, name);
  result.push_back(name + std::string(kAt) + numbers.data());
  return result;
}

// The next number, as in "6" after five pages.
std::string unusedName(const Names& names) {
  for (auto number = names.size() + 1;; ++number) {
    auto name = std::to_string(number);
    if (std::ranges::find(names, name) == names.end()) return name;
  }
}

// The place on a circle around the graph that is furthest from any node.
Place emptiestPlace(const Places& taken) {
  constexpr int kCandidates = 60;
  Place best;
  double mostRoom = -1;
  for (int i = 0; i < kCandidates; ++i) {
    const Place candidate = std::polar(0.95, 2 * std::numbers::pi * i / kCandidates);
    double room = INFINITY;
    for (const Place place : taken) room = std::min(room, std::norm(place - candidate));
    if (room > mostRoom) best = candidate;
    mostRoom = std::max(mostRoom, room);
  }
  return best;
}

}  // namespace

Parameter editsParameter() {
  return {.key = kEditsKey,
          .label = "Edits to the graph",
          .help =
              "Made by clicking in the graph, or typed with commas between them: add A -> B, "
              "remove A -> B, add A, remove A.",
          .type = ParameterType::Texts,
          .initial = Names{},
          .tiedToData = true};
}

Parameter placesParameter() {
  return {.key = kPlacesKey,
          .label = "Moved nodes",
          .help = "Where nodes have been dragged to, each as NAME at X Y.",
          .type = ParameterType::Texts,
          .initial = Names{},
          .effect = Effect::View,
          .placement = Placement::Hidden,
          .tiedToData = true};
}

Places placesAfterEdits(Places former, const Nodes& formerNodes) {
  while (former.size() <= formerNodes.back()) former.push_back(emptiestPlace(former));
  Places places;
  for (const Node node : formerNodes) places.push_back(former[node]);
  return places;
}

Places shownPlaces(Places places, const Names& names, const Names& ownPlaces) {
  if (places.empty()) return places;
  for (const auto& place : ownPlaces) {
    const auto name = nameIn(place);
    const auto node = std::ranges::find(names, name);
    const auto at = place.find("at ", name.size());
    if (node == names.end() || at == std::string::npos) continue;
    char* afterX = nullptr;
    char* afterY = nullptr;
    const double x = std::strtod(place.c_str() + at + 2, &afterX);
    const double y = std::strtod(afterX, &afterY);
    if (afterY == afterX) continue;
    if (std::isfinite(x + y)) places[node - names.begin()] = withinReach(x, y);
  }
  return places;
}

Values gestureChanges(const Action& gesture, const Names& names, const Graph& graph,
                      const Settings& settings, EditingKeys keys) {
  const auto number = [&](std::size_t index) {
    if (index < gesture.arguments.size() && std::isfinite(gesture.arguments[index])) {
      return gesture.arguments[index];
    }
    throw InputError("The action " + quoted(gesture.name) + " lacks a number.");
  };
  const auto node = [&](std::size_t index) {
    if (number(index) >= 0 && number(index) < names.size()) return Node(number(index));
    throw InputError("That node is no longer in the graph.");
  };
  const auto edited = [&](const std::string& edit) {
    auto edits = settings.names(keys.edits);
    edits.push_back(edit);
    return edits;
  };
  const Names& places = settings.names(keys.places);

  if (gesture.name == network_action::kToggleLink) {
    const auto targets = graph.out.of(node(0));
    const bool absent = std::ranges::find(targets, node(1)) == targets.end();
    return {{keys.edits, edited(linkEdit(absent, names[node(0)], names[node(1)]))}};
  }
  if (gesture.name == network_action::kAddNode) {
    const auto name = unusedName(names);
    return {{keys.edits, edited(nodeEdit(true, name))},
            {keys.places, withPlace(places, name, withinReach(number(0), number(1)))}};
  }
  if (gesture.name == network_action::kRemoveNode) {
    if (names.size() == 1) throw InputError("A graph needs at least one node.");
    const auto& name = names[node(0)];
    return {{keys.edits, edited(nodeEdit(false, name))}, {keys.places, withoutPlace(places, name)}};
  }
  if (gesture.name == network_action::kMoveNode) {
    return {{keys.places, withPlace(places, names[node(0)], withinReach(number(1), number(2)))}};
  }
  throw InputError("This lab has no action " + quoted(gesture.name) + ".");
}

std::vector<Suggestion> restoringSuggestions(const Settings& settings, EditingKeys keys) {
  if (settings.names(keys.edits).empty() && settings.names(keys.places).empty()) return {};
  return {{.id = keys.restoring,
           .label = "Restore the graph",
           .help = "Drops all edits, and puts moved nodes back.",
           .after = keys.edits,
           .changes = {{keys.edits, Names{}}, {keys.places, Names{}}}}};
}

}  // namespace converge
