#include <algorithm>
#include <numeric>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/graph-spectra/presentation.h"
#include "labs/linear-algebra/graph-spectra/topics.h"
#include "numerics/graphs/isomorphism.h"
#include "numerics/graphs/spectrum.h"

namespace converge::spectra {
namespace {

constexpr std::uint32_t kMostComparedNodes = 80;
constexpr std::int64_t kMostSearchSteps = 500'000;
// The two graphs stand this far to the left and right of the middle.
constexpr double kApart = kGraphReach + 0.02;

using Verdict = IsomorphismSearch::Verdict;

void checkComparable(std::size_t nodes) {
  if (nodes <= kMostComparedNodes) return;
  throw InputError("Graphs of up to " + formatCount(kMostComparedNodes, "node") +
                   " can be compared, and this one has " + formatCount(nodes) + ".");
}

Draft shuffledCopy(const Graph& graph, std::uint32_t seed) {
  Random random(seed, 1);
  Nodes labels(graph.size());
  std::iota(labels.begin(), labels.end(), 0);
  for (Node node = 1; node < labels.size(); ++node)
    std::swap(labels[node], labels[random.below(node + 1)]);
  Family copy{onCircle(graph.size()), edgesOf(graph)};
  for (auto& edge : copy.edges) edge = {labels[edge.tail], labels[edge.head]};
  return Draft::of(std::move(copy), true);
}

Draft otherDraft(const Subject& first, const Inputs& inputs) {
  const auto& id = inputs.settings.text("other");
  if (id == "shuffled") return shuffledCopy(first.graph, inputs.seed);
  if (id == "complement")
    return Draft::of({first.places, edgesOf(complementOf(first.graph))}, true);
  if (id != "typed") return Draft::of(familyCalled(id, inputs.settings, inputs.seed), true);
  auto draft = Draft::typed(inputs.settings.names("other_edges"));
  checkComparable(draft.edges.nodes.size());
  DraftBuilder builder(std::move(draft));
  while (builder.advance() < 1) continue;
  return std::move(builder).release();
}

// The graphs here are small enough to take in one go.
Numbers eigenvaluesOf(const Graph& graph) {
  Spectrum spectrum(adjacencyMatrix(graph), Spectrum::Order::Falling);
  while (spectrum.advance() < 1) continue;
  return spectrum.values();
}

// One of the two graphs, with what a relabelling cannot change.
struct Side {
  explicit Side(const SharedSubject& graph)
      : subject(graph),
        degrees(graph->degrees.begin(), graph->degrees.end()),
        eigenvalues(eigenvaluesOf(graph->graph)) {}

  Numbers counts() const {
    const Anatomy& anatomy = subject->anatomy;
    return {1.0 * subject->size(), 1.0 * subject->graph.linkCount(), 1.0 * anatomy.components,
            1.0 * anatomy.triangles};
  }

  SharedSubject subject;
  Numbers degrees, eigenvalues;
};

Names countedThings() { return {"nodes", "edges", "components", "triangles"}; }

class Comparison : public CopyableLab<Comparison> {
 public:
  Comparison(const SharedSubject& first, const SharedSubject& second, Settings settings)
      : first_(first),
        second_(second),
        settings_(std::move(settings)),
        search_(first->graph, second->graph) {}

  void step() override {
    search_.step();
    ++steps_;
  }
  void update(const Settings& settings) override { settings_ = settings; }
  Status status() const override {
    if (search_.verdict() == Verdict::Found) return Status::Converged;
    return search_.verdict() == Verdict::Searching && steps_ < kMostSearchSteps ? Status::Running
                                                                                : Status::Finished;
  }
  double pace() const override { return std::max(1.5, 0.7 * steps_ - 4); }

  Report report() const override {
    auto report = reportOn(*first_.subject, settings_, {});
    const auto verdict = search_.verdict();
    const auto flag = [](bool holds) { return holds ? 1.0 : 0.0; };
    report.sentence = sentence();
    report.metrics.insert(
        report.metrics.begin(),
        {{"isomorphic", "Isomorphic (1 = yes)",
          verdict == Verdict::Searching ? NAN : flag(verdict == Verdict::Found),
          "1 for yes and 0 for no; undefined until the search has settled it."},
         {"same_degrees", "Same degrees (1 = yes)", flag(sameDegrees()),
          "1 if the degree sequences agree."},
         {"same_spectrum", "Same spectrum (1 = yes)", flag(sameSpectrum()),
          "1 if the eigenvalues of A agree to nine decimals."},
         {"paired", "Nodes paired", 1.0 * search_.paired(), "With every edge among them matched."},
         {"retreats", "Pairs taken back", 1.0 * search_.retreats(),
          "The dead ends of the search."}});
    for (const auto& notice : second_.subject->notices) {
      report.notices.push_back({notice.code, "Second graph: " + notice.message});
    }
    for (auto& button : restoringSuggestions(settings_, kOtherKeys))
      report.suggestions.push_back(std::move(button));
    if (verdict == Verdict::Searching && status() == Status::Finished) {
      report.notices.push_back(
          {"undecided", "The search was cut short, so the graphs may or may not be isomorphic.",
           true});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    const double most = std::max(first_.degrees.front(), second_.degrees.front());
    const Axis degree{
        .label = "degree", .range = Interval{-0.1 * most - 0.2, 1.1 * most + 0.2}, .integer = true};
    return {pairFigure(), redrawnFigure(),
            invariantFigure("spectra", "The two spectra", {"eigenvalue of A"}, &Side::eigenvalues),
            invariantFigure("degrees", "The two degree sequences", degree, &Side::degrees)};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    Names nodes, partners;
    for (Node node = 0; node < first_.subject->size(); ++node) {
      if (search_.partners()[node] == kUnreached) continue;
      nodes.push_back(first_.subject->names[node]);
      partners.push_back(second_.subject->names[search_.partners()[node]]);
    }
    Names tails, heads;
    for (const auto [tail, head] : edgesOf(second_.subject->graph)) {
      tails.push_back(second_.subject->names[tail]);
      heads.push_back(second_.subject->names[head]);
    }
    return {{"relabelling",
             search_.verdict() == Verdict::Found ? "The relabelling" : "Pairs so far",
             {{"first", "First graph", std::move(nodes)},
              {"second", "Second graph", std::move(partners)}}},
            {"invariants",
             "What a relabelling keeps",
             {{"count", "Number of", countedThings()},
              {"first", "First graph", first_.counts()},
              {"second", "Second graph", second_.counts()}}},
            {"other_edges",
             "Edges of the second graph",
             {{"source", "One end", std::move(tails)}, {"target", "Other end", std::move(heads)}}}};
  }

  // Both graphs are one network, whose gestures are handed to the graph that they fall on.
  Values act(const Action& action) const override {
    Action own = action;
    auto& numbers = own.arguments;
    const bool adds = action.name == network_action::kAddNode;
    const bool toggles = action.name == network_action::kToggleLink;
    const bool moves = action.name == network_action::kMoveNode;
    numbers.resize(3, NAN);
    const double firstNodes = first_.subject->size();
    const bool second = numbers[0] >= (adds ? 0 : firstNodes);
    if (toggles && second != (numbers[1] >= firstNodes))
      throw InputError("An edge cannot join the two graphs.");
    if (adds || moves) numbers[adds ? 0 : 1] -= second ? kApart : -kApart;
    if (!second) return first_.subject->changesFor(own, settings_);
    if (!adds) numbers[0] -= firstNodes;
    if (toggles) numbers[1] -= firstNodes;
    return second_.subject->changesFor(own, settings_, kOtherKeys);
  }

 private:
  bool sameDegrees() const { return first_.degrees == second_.degrees; }
  bool sameSpectrum() const {
    return std::ranges::equal(first_.eigenvalues, second_.eigenvalues,
                              [](double a, double b) { return std::abs(a - b) < 1e-9; });
  }

  std::string difference() const {
    if (search_.verdict() == Verdict::Exhausted) return "every pairing of their nodes fails";
    const auto ours = first_.counts();
    const auto theirs = second_.counts();
    for (std::size_t i = 0; i < ours.size(); ++i) {
      if (ours[i] == theirs[i]) continue;
      return "their numbers of " + countedThings()[i] + " are " + formatNumber(ours[i], 6) +
             " and " + formatNumber(theirs[i], 6);
    }
    if (!sameDegrees()) return "their degrees differ";
    return sameSpectrum() ? "their nodes' surroundings differ" : "their spectra differ";
  }

  std::string sentence() const {
    if (search_.verdict() == Verdict::Found)
      return "The graphs are isomorphic: a relabelling turns one into the other.";
    if (search_.verdict() == Verdict::Searching) {
      return "The search has paired " + formatCount(search_.paired()) + " of " +
             formatCount(first_.subject->size(), "node") + ".";
    }
    Names alike;
    if (sameDegrees()) alike.emplace_back("degrees");
    if (sameSpectrum()) alike.emplace_back("spectra");
    return (alike.empty() ? "The" : "The " + formatList(alike) + " agree, but the") +
           " graphs are not isomorphic: " + difference() + ".";
  }

  Figure pairFigure() const {
    auto left = first_.subject->placesIn(settings_);
    auto right = second_.subject->placesIn(settings_, kOtherKeys);
    for (auto& place : left) place -= kApart;
    for (auto& place : right) place += kApart;
    auto network = editableNetwork(*first_.subject, left);
    addGraph(network, *second_.subject, right);
    const bool crowded = network.x.size() > 24;
    for (auto& radius : network.radii) radius = crowded ? std::min(radius, 6.0F) : 10;
    Points paired{.radius = crowded ? 10.0F : 16.0F};
    for (Node node = 0; node < left.size(); ++node) {
      if (search_.partners()[node] == kUnreached) continue;
      append(paired, left[node]);
      append(paired, right[search_.partners()[node]]);
    }
    // Only so many names are drawn, and some without the rest would mislead.
    for (std::size_t node = 0; crowded && node < network.names.size(); ++node) {
      network.details[node] = std::exchange(network.names[node], "") + " " + network.details[node];
    }
    auto figure = graphFrame("Are they the same graph?",
                             "The search pairs nodes of the first graph, on the left, with nodes "
                             "of the second, so that edges match.");
    figure.x.range = Interval{-2 * kApart, 2 * kApart};
    figure.layers = {{"", Line{{0, 0}, {-kApart, kApart}}, {Ink::Muted, 1, 0.5F}},
                     {"paired", std::move(paired), {.ink = Ink::Green, .opacity = 0.5F}},
                     {"", std::move(network), kNodes}};
    return figure;
  }

  Figure redrawnFigure() const {
    auto places = second_.subject->placesIn(settings_, kOtherKeys);
    const auto targets = first_.subject->placesIn(settings_);
    for (Node node = 0; node < targets.size(); ++node) {
      if (search_.partners()[node] != kUnreached) places[search_.partners()[node]] = targets[node];
    }
    Network network;
    addGraph(network, *second_.subject, places);
    auto figure = graphFrame("The second graph, rearranged",
                             "Each paired node moves to the place of its partner. If all do, the "
                             "two drawings are the same.");
    figure.id = "rearranged";
    figure.hint = "";
    figure.layers = {{"", std::move(network), {.ink = kNodes.ink, .glide = true}}};
    return figure;
  }

  Figure invariantFigure(const char* id, const char* title, Axis y, Numbers Side::* values) const {
    const double nodes = std::max(first_.subject->size(), second_.subject->size());
    return {
        .id = id,
        .title = title,
        .description =
            "Isomorphic graphs must agree in this, but graphs that agree need not be isomorphic.",
        .x = {.label = "place, largest first",
              .range = Interval{0.3, nodes + 0.7},
              .integer = true},
        .y = std::move(y),
        .layers = {{"first", inOrder(first_.*values)},
                   {"second", inOrder(second_.*values, Shape::Ring), {Ink::Orange}}}};
  }

  Side first_, second_;
  Settings settings_;
  IsomorphismSearch search_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Lab> startComparison(const SharedSubject& subject, const Inputs& inputs) {
  checkComparable(subject->size());
  const auto other =
      Subject::of(otherDraft(*subject, inputs), inputs.settings.names(kOtherKeys.edits), false);
  checkComparable(other->size());
  return std::make_unique<Comparison>(subject, other, inputs.settings);
}

}  // namespace converge::spectra
