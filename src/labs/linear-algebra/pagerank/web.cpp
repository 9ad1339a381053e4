#include "labs/linear-algebra/pagerank/web.h"

#include <algorithm>
#include <array>
#include <utility>

#include "lab/wording.h"
#include "labs/shared/graph_edits.h"
#include "labs/shared/graph_gestures.h"

namespace converge::pagerank {
namespace {

// Repeated rows may hide a graph that is small enough to draw.
constexpr std::size_t kMostRowsToLayOut = 10 * kMostDrawnLinks;

SharedTable fivePages() {
  return std::make_shared<const Table>(
      Table{.columns = {{.name = "source", .cells = Numbers{2, 3, 4, 2, 2, 5, 4}},
                        {.name = "target", .cells = Numbers{1, 1, 1, 3, 4, 4, 5}}}});
}

}  // namespace

WebBuilder::WebBuilder(const Inputs& inputs)
    : settings_(inputs.settings),
      input_(std::in_place, inputs.data ? inputs.data : fivePages(), settings_) {}

double WebBuilder::advance() {
  constexpr std::array kShareBefore = {0.0, 0.5, 0.6, 0.62, 0.85, 1.0};
  const double share = workOnStage();
  if (share < 1) return std::lerp(kShareBefore[stage_], kShareBefore[stage_ + 1], share);
  stage_ = static_cast<Stage>(stage_ + 1);
  return kShareBefore[stage_];
}

double WebBuilder::workOnStage() {
  double share = 1;
  if (stage_ == Read) {
    share = input_->advance();
    if (share == 1) startLayout();
  } else if (stage_ == LayOut) {
    share = layOut();
  } else if (stage_ == Edit) {
    edit();
  } else if (stage_ == Link) {
    share = graphBuilder_->advance();
    if (share == 1) finishGraph();
  } else {
    share = trapFinder_->advance();
    if (share == 1) web_.traps = std::move(*trapFinder_).release();
  }
  return share;
}

void WebBuilder::startLayout() {
  const EdgeList& edges = input_->edges();
  if (edges.nodes.size() > kMostDrawnNodes || edges.from.size() > kMostRowsToLayOut) return;
  web_.places = input_->givenPlaces();
  if (web_.drawn()) return fitToSquare(web_.places);
  GraphBuilder builder(edges.nodes.size(), {edges.from, edges.to}, false);
  while (builder.advance() < 1) continue;
  Graph undirected = std::move(builder).release();
  if (undirected.linkCount() <= kMostDrawnLinks) layout_.emplace(std::move(undirected));
}

double WebBuilder::layOut() {
  if (!layout_) return 1;
  const double share = layout_->advance();
  if (share == 1) web_.places = layout_->places();
  return share;
}

void WebBuilder::edit() {
  web_.notices = input_->notices();
  web_.hints = input_->columns().hints();
  const bool directed = settings_.flag(kDirectedKey);
  auto edited =
      applyEdits(std::move(input_->edges()), settings_.names(kEditsKey), directed, web_.notices);
  input_.reset();
  if (web_.drawn()) web_.places = placesAfterEdits(std::move(web_.places), edited.formerNodes);
  web_.names = std::move(edited.names);
  graphBuilder_.emplace(web_.names.size(), std::move(edited.links), directed);
}

void WebBuilder::finishGraph() {
  web_.graph = std::make_shared<const Graph>(std::move(*graphBuilder_).release());
  graphBuilder_.reset();
  trapFinder_.emplace(web_.graph);
  if (web_.graph->linkCount() > kMostDrawnLinks) web_.places.clear();
  if (web_.drawn()) return;
  web_.notices.push_back(
      {"not-drawn", "The graph is ranked in full, but is too large to draw: the most is " +
                        formatCount(kMostDrawnNodes, "node") + " and " +
                        formatCount(kMostDrawnLinks, "link") + "."});
}

}  // namespace converge::pagerank
