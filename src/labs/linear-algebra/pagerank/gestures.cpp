#include "labs/linear-algebra/pagerank/gestures.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/pagerank/edits.h"
#include "labs/linear-algebra/pagerank/keys.h"

namespace converge::pagerank {
namespace {

constexpr std::string_view kAt = " at ";

Place withinReach(double x, double y) {
  return {std::clamp(x, -kReach, kReach), std::clamp(y, -kReach, kReach)};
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

}  // namespace

Places shownPlaces(const Web& web, const Names& ownPlaces) {
  Places places = web.places;
  if (!web.drawn()) return places;
  for (const auto& place : ownPlaces) {
    const auto name = nameIn(place);
    const auto node = std::ranges::find(web.names, name);
    const auto at = place.find("at ", name.size());
    if (node == web.names.end() || at == std::string::npos) continue;
    char* afterX = nullptr;
    char* afterY = nullptr;
    const double x = std::strtod(place.c_str() + at + 2, &afterX);
    const double y = std::strtod(afterX, &afterY);
    if (afterY == afterX) continue;
    if (std::isfinite(x + y)) places[node - web.names.begin()] = withinReach(x, y);
  }
  return places;
}

Values changesFor(const Action& gesture, const Web& web, const Settings& settings) {
  const auto number = [&](std::size_t index) {
    if (index < gesture.arguments.size() && std::isfinite(gesture.arguments[index])) {
      return gesture.arguments[index];
    }
    throw InputError("The action " + quoted(gesture.name) + " lacks a number.");
  };
  const auto node = [&](std::size_t index) {
    if (number(index) >= 0 && number(index) < web.names.size()) return Node(number(index));
    throw InputError("That node is no longer in the graph.");
  };
  const auto edited = [&](const std::string& edit) {
    auto edits = settings.names(kEditsKey);
    edits.push_back(edit);
    return edits;
  };
  const Names& places = settings.names(kPlacesKey);

  if (gesture.name == network_action::kToggleLink) {
    const auto targets = web.graph->out.of(node(0));
    const bool absent = std::ranges::find(targets, node(1)) == targets.end();
    return {{kEditsKey, edited(linkEdit(absent, web.names[node(0)], web.names[node(1)]))}};
  }
  if (gesture.name == network_action::kAddNode) {
    const auto name = unusedName(web.names);
    return {{kEditsKey, edited(nodeEdit(true, name))},
            {kPlacesKey, withPlace(places, name, withinReach(number(0), number(1)))}};
  }
  if (gesture.name == network_action::kRemoveNode) {
    if (web.names.size() == 1) throw InputError("A graph needs at least one node.");
    const auto& name = web.names[node(0)];
    return {{kEditsKey, edited(nodeEdit(false, name))}, {kPlacesKey, withoutPlace(places, name)}};
  }
  if (gesture.name == network_action::kMoveNode) {
    return {{kPlacesKey, withPlace(places, web.names[node(0)], withinReach(number(1), number(2)))}};
  }
  throw InputError("This lab has no action " + quoted(gesture.name) + ".");
}

}  // namespace converge::pagerank
