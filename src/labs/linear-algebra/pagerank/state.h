#pragma once

#include <memory>
#include <vector>

#include "lab/history.h"
#include "labs/linear-algebra/pagerank/web.h"
#include "numerics/graphs/pagerank.h"
#include "numerics/graphs/pagerank_monitor.h"
#include "numerics/graphs/random_surfer.h"

namespace converge::pagerank {

struct RankedNode {
  Node node = 0;
  std::uint32_t rank = 0;
};

using Ranking = std::vector<RankedNode>;

struct StepRecord {
  double residual = NAN;
  double residualBound = NAN;
  // The step at which ε took the value that it had here.
  std::int64_t since = 0;
  Numbers watchedScores;
};

struct SurferRecord {
  double moves = 0;
  double distance = 0;
};

// A run on a prepared web. Whatever takes a pass over all nodes is worked out in step() and
// update(), so that a picture costs little however large the graph is.
class State {
 public:
  State(const std::shared_ptr<const Web>& prepared, const Inputs& inputs);

  void step();
  void update(const Settings& next);

  Status status() const;
  PageRankMonitor::Verdict verdict() const;
  double epsilon() const;
  double tolerance() const;
  const Numbers& scores() const { return pageRank.scores(); }
  Ranking ranking(std::size_t count) const;

  std::shared_ptr<const Web> web;
  Settings settings;
  std::int64_t steps = 0;
  PageRank pageRank;
  PageRankMonitor monitor;
  RandomSurfer surfer;

  // The nodes whose scores are recorded: those with the most links in.
  Nodes watched;
  History<StepRecord> history{512};
  std::vector<SurferRecord> surferHistory;
  RandomSurfer::Distance surferDistance{NAN, NAN};
  double danglingScore = 0;
  Ranking leaders;
  // The nodes whose names hold the search text, and the best few; a whole name comes first.
  Nodes matches;
  Ranking bestMatches;
  Places places;

 private:
  bool iterationEnded() const;
  void surf();
  void recordSurfer();
  void recordStep();
  void search();
  void rankMatches();

  Nodes wholeMatches_;
};

Report reportOf(const State& state);
std::vector<ResultTable> tablesOf(const State& state, std::size_t maxRows);
std::vector<Figure> figuresOf(const State& state);

}  // namespace converge::pagerank
