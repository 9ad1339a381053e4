#include <algorithm>

#include "lab/wording.h"
#include "labs/linear-algebra/pagerank/keys.h"
#include "labs/linear-algebra/pagerank/state.h"
#include "labs/shared/graph_gestures.h"

namespace converge::pagerank {
namespace {

using Verdict = PageRankMonitor::Verdict;

std::string stepsTaken(const State& state) {
  return formatCount(state.monitor.steps(), "step") +
         (state.monitor.steps() < state.steps ? " at this ε" : "");
}

std::string lead(const State& state) {
  const auto& leaders = state.leaders;
  const auto score = formatPercent(state.scores()[leaders[0].node]);
  const std::size_t tied = std::ranges::count(leaders, 1, &RankedNode::rank);
  if (tied == 1) return quoted(state.web->names[leaders[0].node]) + " leads with " + score;
  const bool moreUnseen = tied == leaders.size() && tied < state.scores().size();
  return (moreUnseen ? "many nodes" : formatCount(tied, "node")) + " share the lead with " + score +
         " each";
}

std::string sentenceWhileMoving(const State& state) {
  if (state.steps == 0) {
    return "Every node starts with the same score, 1/" + formatCount(state.scores().size()) + ".";
  }
  if (state.monitor.steps() == 0) return "ε has changed: the scores go on from where they are.";
  const auto moved = formatNumber(state.monitor.residual(), 2);
  if (state.status() == Status::Finished) {
    return "Not converged: after " + stepsTaken(state) + ", the last still moved the scores by " +
           moved + ". Raise ε or allow more steps.";
  }
  return "Score is flowing along the links: the last step moved it by " + moved + ", and " +
         lead(state) + ".";
}

std::string sentence(const State& state) {
  const auto after = " after " + stepsTaken(state);
  switch (state.verdict()) {
    case Verdict::Moving:
      return sentenceWhileMoving(state);
    case Verdict::Proven:
      return "Converged" + after + ": " + lead(state) + ", and the scores are right to " +
             formatNumber(state.tolerance(), 2) + " in total.";
    case Verdict::Settled:
      return "Converged" + after + ": the scores no longer move, and " + lead(state) + ".";
    case Verdict::Rounding:
      return "Stopped" + after + ": only rounding still moves the scores, but at this ε that " +
             "may leave an error above the tolerance of " + formatNumber(state.tolerance(), 2) +
             ".";
    case Verdict::Oscillating:
      return "Never converges: with no jumps, the score goes round in a cycle and repeats every " +
             formatCount(state.web->traps.period, "step") + ". Any ε above 0 cures that.";
  }
}

std::string trappedNames(const Web& web) {
  constexpr std::size_t kListed = 5;
  const Nodes& members = web.traps.members;
  if (members.size() > kListed) return formatCount(members.size(), "node");
  Names names;
  for (const Node node : members) names.push_back(quoted(web.names[node]));
  return formatList(names);
}

void explainNoJumps(const Web& web, Notices& notices) {
  const Traps& traps = web.traps;
  if (traps.count > 0 && traps.members.size() < web.names.size()) {
    notices.push_back(
        {"trap",
         "No link leads away from " + trappedNames(web) +
             ". At ε = 0 all score is trapped there, and every other node tends to 0.",
         true});
  }
  if (traps.count > 1) {
    notices.push_back(
        {"not-unique",
         "The graph has " + formatCount(traps.count) +
             " parts that no link leaves. At ε = 0 the ranking is not unique: it depends on where "
             "the score starts, and the surfer stays for ever in one part.",
         true});
  }
}

void explainVerdict(const State& state, Notices& notices) {
  const Verdict verdict = state.verdict();
  if (verdict == Verdict::Oscillating) {
    notices.push_back({"periodic",
                       "The scores oscillate, so the table shows one moment of the cycle and is "
                       "no ranking. The surfer's visits, which average over time, do settle.",
                       true});
  } else if (verdict == Verdict::Settled) {
    notices.push_back({"no-error-bound",
                       "With so few jumps, theory cannot bound the error by the tolerance, so the "
                       "run went on until only rounding moved the scores."});
  } else if (state.status() == Status::Finished) {
    notices.push_back({"not-converged", "The scores may be off by more than the tolerance.", true});
  }
}

void describeSearch(const State& state, Notices& notices) {
  const auto& wanted = state.settings.text(kSearchKey);
  if (wanted.find_first_not_of(' ') == std::string::npos) return;
  if (state.matches.empty()) {
    notices.push_back({"search", "No name holds " + quoted(wanted) + "."});
    return;
  }
  const auto [node, rank] = state.bestMatches.front();
  auto message = quoted(state.web->names[node]) + " has rank " + formatCount(rank) + " of " +
                 formatCount(state.scores().size()) + ", with a score of " +
                 formatNumber(state.scores()[node], 4) + ".";
  if (state.matches.size() > 1) {
    message += " In all, " + formatCount(state.matches.size()) + " names match.";
  }
  notices.push_back({"search", message});
}

std::vector<Metric> metrics(const State& state) {
  const Graph& graph = *state.web->graph;
  const auto real = [](auto count) { return static_cast<double>(count); };
  return {
      {"residual", "Residual", state.monitor.residual(),
       "How far the last step moved the scores, summed over all nodes."},
      {"error_bound", "Error at most", state.monitor.errorBound(),
       "Residual × (1 − ε)/ε: the scores' errors add up to no more. At ε = 0 there is no bound."},
      {"rate", "Rate per step", state.monitor.rate(),
       "The factor by which a step has lately shrunk the residual. It tends to the size of the "
       "second eigenvalue, which is at most 1 − ε."},
      {.key = "bound_rate",
       .label = "Bound 1 − ε",
       .value = 1 - state.settings.number(kEpsilonKey),
       .help = "No step shrinks the residual by less.",
       .quiet = true},
      {.key = "top_score",
       .label = "Top score",
       .value = *std::ranges::max_element(state.scores()),
       .help = "The score of the node that leads.",
       .quiet = true},
      {.key = "surfer_moves",
       .label = "Surfer's moves",
       .value = real(state.surfer.moves()),
       .help = "Counted since ε last changed.",
       .quiet = true},
      {"surfer_error", "Surfer's error", state.surferDistance.actual,
       "The difference between the share of visits and the score, summed over all nodes."},
      {"nodes", "Nodes", real(graph.size()), "The pages, people or places that are ranked."},
      {"links", "Links", real(graph.linkCount()), "Repeated and undirected links count once."},
      {.key = "dangling",
       .label = "Dangling nodes",
       .value = real(graph.dangling.size()),
       .help = "Nodes with no link out.",
       .quiet = true},
      {.key = "traps",
       .label = "Traps",
       .value = real(state.web->traps.count),
       .help = "Parts of the graph that no link leaves, even if one is the whole graph.",
       .quiet = true}};
}

ResultTable tableOf(const char* key, const char* title, const State& state,
                    std::span<const RankedNode> rows) {
  const auto numbers = [&](auto cell) {
    Numbers cells(rows.size());
    std::ranges::transform(rows, cells.begin(), cell);
    return cells;
  };
  Names names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.push_back(state.web->names[row.node]);
  const Graph& graph = *state.web->graph;
  ResultTable table{key, title};
  const auto add = [&](ResultColumn column) { table.columns.push_back(std::move(column)); };
  add({"rank", "Rank", numbers([](auto row) { return row.rank; })});
  add({"node", "Node", std::move(names)});
  add({"score", "Score", numbers([&](auto row) { return state.scores()[row.node]; })});
  if (state.settings.number(kSurferMovesKey) > 0) {
    add({"visits", "Surfer's share",
         numbers([&](auto row) { return state.surfer.share(row.node); })});
  }
  add({"links_in", "Links in", numbers([&](auto row) { return graph.in.degree(row.node); })});
  add({"links_out", "Links out", numbers([&](auto row) { return graph.out.degree(row.node); })});
  return table;
}

}  // namespace

Report reportOf(const State& state) {
  Report report{
      sentence(state), metrics(state), {}, state.web->hints, restoringSuggestions(state.settings)};
  describeSearch(state, report.notices);
  if (state.epsilon() == 0) explainNoJumps(*state.web, report.notices);
  explainVerdict(state, report.notices);
  report.notices.insert(report.notices.end(), state.web->notices.begin(), state.web->notices.end());
  return report;
}

std::vector<ResultTable> tablesOf(const State& state, std::size_t maxRows) {
  std::vector<ResultTable> tables;
  if (!state.bestMatches.empty()) {
    tables.push_back(tableOf("matches", "Best matches", state, state.bestMatches));
  }
  const auto count = std::min(maxRows, state.scores().size());
  const Ranking rows = count > state.leaders.size() ? state.ranking(count) : state.leaders;
  tables.push_back(tableOf("ranking", "Ranking", state, std::span(rows).first(count)));
  if (count < state.scores().size()) tables.back().totalRows = state.scores().size();
  return tables;
}

}  // namespace converge::pagerank
