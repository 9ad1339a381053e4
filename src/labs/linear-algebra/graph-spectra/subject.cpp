#include "labs/linear-algebra/graph-spectra/subject.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/typed_edges.h"
#include "labs/shared/graph_edits.h"

namespace converge::spectra {
namespace {

void checkOrder(std::size_t nodes) {
  if (nodes <= kMostSubjectNodes) return;
  throw InputError("This graph has more than " + formatCount(kMostSubjectNodes, "node") +
                   ", which is the limit here. The PageRank lab takes larger ones.");
}

std::string letterName(std::size_t node) {
  return (node < 26 ? "" : letterName(node / 26 - 1)) + static_cast<char>('a' + node % 26);
}

Edges pairsOf(const Nodes& from, const Nodes& to) {
  Edges edges;
  for (std::size_t link = 0; link < from.size(); ++link) edges.push_back({from[link], to[link]});
  return edges;
}

// Nodes that are called by numbers or single letters are put in that order, as a matrix is written.
void sortNodes(Names& names, Places& places, Edges& edges) {
  const auto sortable = [](const std::string& name) {
    return name.size() == 1 || name.find_first_not_of("0123456789") == std::string::npos;
  };
  if (!std::ranges::all_of(names, sortable)) return;
  Nodes order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](Node node) { return std::pair(names[node].size(), names[node]); });
  const Names formerNames = names;
  const Places formerPlaces = places;
  Nodes renumbered(order.size());
  for (Node node = 0; node < order.size(); ++node) {
    names[node] = formerNames[order[node]];
    places[node] = formerPlaces[order[node]];
    renumbered[order[node]] = node;
  }
  for (auto& edge : edges) edge = {renumbered[edge.tail], renumbered[edge.head]};
}

bool isRegular(const std::vector<std::uint32_t>& degrees) {
  return degrees.front() == degrees.back();
}

}  // namespace

Draft Draft::of(Family family, bool lettered) {
  Draft draft{.places = std::move(family.places), .known = std::move(family.known)};
  for (std::size_t node = 0; node < draft.places.size(); ++node) {
    draft.edges.nodes.findOrAdd(lettered ? letterName(node) : std::to_string(node + 1));
  }
  for (const auto [tail, head] : family.edges) {
    draft.edges.from.push_back(tail);
    draft.edges.to.push_back(head);
  }
  return draft;
}

Draft Draft::typed(const Names& items) {
  Draft draft{.edges = typedEdges(items)};
  if (draft.edges.nodes.size() == 0) throw InputError("Type some edges, such as 1-2, 2-3.");
  checkOrder(draft.edges.nodes.size());
  return draft;
}

SharedSubject Subject::of(Draft draft, const Names& edits, bool complement) {
  const auto readable = withArrows(edits, draft.edges.nodes);
  auto [names, links, formerNodes] =
      applyEdits(std::move(draft.edges), readable, false, draft.notices);
  checkOrder(names.size());
  Places places = placesAfterEdits(std::move(draft.places), formerNodes);
  Edges edges = pairsOf(links.from, links.to);
  sortNodes(names, places, edges);
  if (std::ranges::any_of(edges, [](Edge edge) { return edge.tail == edge.head; })) {
    draft.notices.push_back({"loops-dropped", "Edges from a node to itself are left out."});
  }
  Graph edited = simpleGraph(names.size(), edges);
  Graph graph = complement ? complementOf(edited) : edited;
  if (graph.linkCount() > kMostDrawnEdges) {
    draft.notices.push_back({"not-drawn", "Every edge counts, but more than " +
                                              formatCount(kMostDrawnEdges) + " cannot be drawn."});
  }
  Anatomy anatomy(graph);
  auto degrees = degreeSequence(graph);
  if (!edits.empty()) draft.known = {};
  if (complement) draft.known = draft.known.ofComplement(isRegular(degrees));
  return std::make_shared<const Subject>(Subject{
      std::move(names), std::move(edited), std::move(graph), std::move(anatomy), std::move(degrees),
      std::move(places), std::move(draft.known), std::move(draft.notices), std::move(draft.hints)});
}

Node Subject::nodeNamedBy(const Settings& settings, const char* key, Node otherwise) const {
  auto name = settings.text(key);
  name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
  if (name.empty()) return otherwise;
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw InputError(quoted(settings.parameter(key).label) + " is " + quoted(name) +
                   ", but the nodes are " + formatList(names) + ".");
}

Places Subject::placesIn(const Settings& settings, EditingKeys keys) const {
  return shownPlaces(places, names, settings.names(keys.places));
}

Values Subject::changesFor(const Action& gesture, const Settings& settings,
                           EditingKeys keys) const {
  return gestureChanges(gesture, names, edited, settings, keys);
}

DraftBuilder::DraftBuilder(const Inputs& inputs) {
  const auto& id = inputs.settings.text(kDatasetKey);
  if (inputs.data) {
    checkOrder(inputs.data->nodeCount.value_or(0));
    input_.emplace(inputs.data, inputs.settings);
  } else if (id == kOwnData) {
    throw InputError("Load a file of edges, or choose a built-in graph.");
  } else if (id == "typed") {
    draft_ = Draft::typed(inputs.settings.names("edges"));
  } else {
    draft_ = Draft::of(familyCalled(id, inputs.settings, inputs.seed));
  }
}

double DraftBuilder::advance() {
  if (input_) {
    const double share = input_->advance();
    checkOrder(input_->edges().nodes.size());
    if (share == 1) finishReading();
    return share / 2;
  }
  if (!draft_.places.empty()) return 1;
  if (!layout_) {
    const EdgeList& list = draft_.edges;
    const Graph graph = simpleGraph(list.nodes.size(), pairsOf(list.from, list.to));
    if (graph.size() == 1 || graph.linkCount() > kMostDrawnEdges) {
      draft_.places = onCircle(graph.size());
      return 1;
    }
    layout_.emplace(graph);
  }
  const double share = layout_->advance();
  if (share == 1) draft_.places = layout_->places();
  return (1 + share) / 2;
}

void DraftBuilder::finishReading() {
  draft_.places = input_->givenPlaces();
  if (!draft_.places.empty()) fitToSquare(draft_.places);
  draft_.notices = input_->notices();
  for (auto& notice : draft_.notices) {
    if (notice.code != "weights-ignored") continue;
    notice.message = input_->columns().matrix
                         ? "Every entry above 0 is one edge, whatever its size."
                         : "Every row is one edge, whatever its weight.";
  }
  draft_.notices.push_back(
      {"undirected", "Links are taken without direction, and repeats count once."});
  draft_.hints = input_->columns().hints();
  std::erase_if(draft_.hints, [](const ControlHint& hint) { return hint.idle; });
  draft_.edges = std::move(input_->edges());
  input_.reset();
}

}  // namespace converge::spectra
