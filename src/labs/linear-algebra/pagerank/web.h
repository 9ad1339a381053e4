#pragma once

#include <memory>
#include <optional>

#include "lab/graph_input.h"
#include "lab/lab.h"
#include "numerics/graphs/spring_layout.h"
#include "numerics/graphs/traps.h"

namespace converge::pagerank {

inline constexpr std::size_t kMostDrawnNodes = 1'000;
inline constexpr std::size_t kMostDrawnLinks = 20'000;

// The graph that is ranked, and all about it that stays the same through a run.
struct Web {
  Names names;
  std::shared_ptr<const Graph> graph;
  Traps traps;
  // Within the square from −1 to 1, or just outside for added nodes. Empty if too large to draw.
  Places places;
  Notices notices;
  std::vector<ControlHint> hints;

  bool drawn() const { return !places.empty(); }
};

// Reads, edits and lays out a graph, a slice at a time. The layout is that of the graph before its
// edits, so that an edit moves no other node.
class WebBuilder {
 public:
  explicit WebBuilder(const Inputs& inputs);

  // Returns the share that is done; at 1, the web can be taken.
  double advance();
  Web release() && { return std::move(web_); }

 private:
  enum Stage : int { Read, LayOut, Edit, Link, FindTraps, Done };

  double workOnStage();
  void startLayout();
  double layOut();
  void edit();
  void finishGraph();

  Settings settings_;
  Stage stage_ = Read;
  std::optional<GraphInput> input_;
  std::optional<SpringLayout> layout_;
  std::optional<GraphBuilder> graphBuilder_;
  std::optional<TrapFinder> trapFinder_;
  Web web_;
};

}  // namespace converge::pagerank
