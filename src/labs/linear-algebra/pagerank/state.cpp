#include "labs/linear-algebra/pagerank/state.h"

#include <algorithm>
#include <utility>

#include "labs/linear-algebra/pagerank/keys.h"
#include "labs/shared/graph_gestures.h"
#include "numerics/graphs/ranking.h"

namespace converge::pagerank {
namespace {

using Verdict = PageRankMonitor::Verdict;

constexpr std::size_t kWatched = 64;
constexpr std::size_t kLeaders = 200;
constexpr std::size_t kBestMatches = 8;
// A move costs ten times as much once the graph has outgrown the processor's cache.
constexpr double kMostMovesInAStep = 1e6;
constexpr std::size_t kMostCachedLinks = 200'000;
// For this share of a run the surfer makes one move a step, so that the eye can follow it.
constexpr double kStroll = 0.2;

Nodes mostLinked(const Graph& graph) {
  Numbers degrees(graph.size());
  for (Node node = 0; node < graph.size(); ++node) degrees[node] = graph.in.degree(node);
  return bestNodes(degrees, kWatched);
}

bool sameLetter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

}  // namespace

State::State(const std::shared_ptr<const Web>& prepared, const Inputs& inputs)
    : web(prepared),
      settings(inputs.settings),
      pageRank(web->graph),
      monitor(epsilon(), web->traps.period),
      surfer(web->graph, Random(inputs.seed, 0)),
      watched(mostLinked(*web->graph)),
      places(shownPlaces(web->places, web->names, settings.names(kPlacesKey))) {
  recordStep();
  search();
}

double State::epsilon() const { return settings.number(kEpsilonKey); }
double State::tolerance() const { return settings.number(kToleranceKey); }
Verdict State::verdict() const { return monitor.verdict(tolerance()); }

bool State::iterationEnded() const {
  return verdict() != Verdict::Moving || monitor.steps() >= settings.integer(kMaxStepsKey);
}

Status State::status() const {
  if (!iterationEnded() || surfer.moves() < settings.integer(kSurferMovesKey)) {
    return Status::Running;
  }
  const bool converged = verdict() == Verdict::Proven || verdict() == Verdict::Settled;
  return converged ? Status::Converged : Status::Finished;
}

void State::step() {
  ++steps;
  const double residual = pageRank.step(epsilon());
  monitor.observe(residual, scores());
  surf();
  recordStep();
  rankMatches();
}

// The surfer's moves grow geometrically, in time with the digits that the scores gain. So it makes
// all of them however short the run is, and is always measured against far better scores.
void State::surf() {
  const double all = settings.number(kSurferMovesKey);
  if (all == 0) return;
  const double progress =
      std::max(monitor.progress(tolerance()),
               std::min(1.0, static_cast<double>(monitor.steps()) / settings.number(kMaxStepsKey)));
  const auto moves = [&] { return static_cast<double>(surfer.moves()); };
  const double due = progress < 1 ? std::pow(all, (progress - kStroll) / (1 - kStroll)) : all;
  const double most = kMostMovesInAStep / (web->graph->linkCount() > kMostCachedLinks ? 10 : 1);
  const double goal = std::clamp(std::floor(due), moves() + 1, moves() + most);
  const double jumpChance = epsilon();
  while (moves() < goal) {
    const double pause = std::min(goal, 2 * moves() + 1);
    while (moves() < pause) surfer.move(jumpChance);
    recordSurfer();
  }
}

// The records lie at least 10 % apart, but for the latest.
void State::recordSurfer() {
  surferDistance = surfer.distanceFrom(scores());
  const auto count = surferHistory.size();
  if (count >= 2 && surferHistory[count - 1].moves < 1.1 * surferHistory[count - 2].moves) {
    surferHistory.pop_back();
  }
  surferHistory.push_back({static_cast<double>(surfer.moves()), surferDistance.actual});
}

void State::recordStep() {
  StepRecord record{monitor.residual(), monitor.residualBound(), steps - monitor.steps()};
  for (const Node node : watched) record.watchedScores.push_back(scores()[node]);
  history.add(steps, std::move(record));
  danglingScore = pageRank.danglingScore();
  leaders = ranking(kLeaders);
}

Ranking State::ranking(std::size_t count) const {
  const Nodes best = bestNodes(scores(), count);
  const auto ranks = ranksOfBest(scores(), best);
  Ranking result(best.size());
  for (std::size_t i = 0; i < best.size(); ++i) result[i] = {best[i], ranks[i]};
  return result;
}

void State::update(const Settings& next) {
  const Settings before = std::exchange(settings, next);
  const bool otherChain = epsilon() != before.number(kEpsilonKey);
  if (otherChain) monitor = PageRankMonitor(epsilon(), web->traps.period);
  if (otherChain || settings.number(kSurferMovesKey) == 0) {
    surfer.forgetVisits();
    surferHistory.clear();
    surferDistance = {NAN, NAN};
  }
  if (settings.text(kSearchKey) != before.text(kSearchKey)) search();
  places = shownPlaces(web->places, web->names, settings.names(kPlacesKey));
}

void State::search() {
  std::string wanted = settings.text(kSearchKey);
  wanted.erase(0, wanted.find_first_not_of(' '));
  wanted.erase(wanted.find_last_not_of(' ') + 1);
  matches.clear();
  wholeMatches_.clear();
  for (Node node = 0; !wanted.empty() && node < web->names.size(); ++node) {
    const std::string& name = web->names[node];
    if (std::ranges::search(name, wanted, sameLetter).empty()) continue;
    matches.push_back(node);
    if (name.size() == wanted.size()) wholeMatches_.push_back(node);
  }
  rankMatches();
}

void State::rankMatches() {
  Nodes best = bestNodes(scores(), kBestMatches, wholeMatches_);
  for (const Node node : bestNodes(scores(), kBestMatches, matches)) {
    if (best.size() < kBestMatches && std::ranges::count(best, node) == 0) best.push_back(node);
  }
  bestMatches.clear();
  for (const Node node : best) bestMatches.push_back({node, rankOf(scores(), node)});
}

}  // namespace converge::pagerank
