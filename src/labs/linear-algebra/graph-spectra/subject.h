#pragma once

#include <memory>
#include <optional>

#include "lab/graph_input.h"
#include "labs/linear-algebra/graph-spectra/families.h"
#include "labs/shared/graph_gestures.h"
#include "numerics/graphs/anatomy.h"

namespace converge::spectra {

inline constexpr std::size_t kMostSubjectNodes = 500;
inline constexpr std::size_t kMostDrawnEdges = 20'000;

// A graph before the student's edits.
struct Draft {
  EdgeList edges;
  Places places;  // empty until it is laid out
  KnownSpectra known;
  Notices notices;
  std::vector<ControlHint> hints;

  // Its nodes are called 1, 2, 3 …, or else a, b, c …
  static Draft of(Family family, bool lettered = false);
  static Draft typed(const Names& items);
};

// The graph that is studied.
struct Subject {
  // Takes a draft that is laid out.
  static std::shared_ptr<const Subject> of(Draft draft, const Names& edits, bool complement);

  std::uint32_t size() const { return graph.size(); }
  double meanDegree() const { return 2.0 * graph.linkCount() / size(); }
  // The node that a parameter names, or the given one if it is empty.
  Node nodeNamedBy(const Settings& settings, const char* key, Node otherwise) const;
  Places placesIn(const Settings& settings, EditingKeys keys = {}) const;
  Values changesFor(const Action& gesture, const Settings& settings, EditingKeys keys = {}) const;

  Names names;
  // What the edits apply to. It differs from `graph` only where that is its complement.
  Graph edited;
  Graph graph;
  Anatomy anatomy;
  std::vector<std::uint32_t> degrees;  // falling
  Places places;
  KnownSpectra known;
  Notices notices;
  std::vector<ControlHint> hints;
};

using SharedSubject = std::shared_ptr<const Subject>;

// Reads or makes the chosen graph and lays it out, a slice at a time.
class DraftBuilder {
 public:
  explicit DraftBuilder(const Inputs& inputs);
  explicit DraftBuilder(Draft draft) : draft_(std::move(draft)) {}

  // Returns the share that is done; at 1, the draft can be taken.
  double advance();
  Draft release() && { return std::move(draft_); }

 private:
  void finishReading();

  std::optional<GraphInput> input_;
  std::optional<SpringLayout> layout_;
  Draft draft_;
};

}  // namespace converge::spectra
