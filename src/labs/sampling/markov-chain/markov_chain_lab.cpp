#include <algorithm>
#include <optional>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/sampling/markov-chain/walk.h"
#include "labs/shared/matrix_input.h"

namespace converge::markov {
namespace {

class MarkovChainLab : public CopyableLab<MarkovChainLab> {
 public:
  explicit MarkovChainLab(Inputs inputs) : inputs_(std::move(inputs)) {}

  double prepare() override {
    walk_.emplace(std::make_shared<const Theory>(modelOf(inputs_)), inputs_.seed);
    return 1;
  }

  void step() override { walk_->step(); }
  void update(const Settings& settings) override { inputs_.settings = settings; }

  Status status() const override {
    return walk_->steps < inputs_.settings.integer("length") ? Status::Running : Status::Finished;
  }
  // Single hops while π spreads, and then ever faster while the histogram fills.
  double pace() const override { return std::max(2.5, static_cast<double>(walk_->steps) - 7); }

  Report report() const override { return reportOf(*walk_, status() == Status::Finished); }
  std::vector<Figure> figures() const override { return figuresOf(*walk_); }
  std::vector<ResultTable> tables(std::size_t) const override { return tablesOf(*walk_); }

 private:
  Inputs inputs_;
  std::optional<Walk> walk_;
};

Parameter chains() {
  auto choice = datasetParameter({{"board", "Board, ¼ to each neighbour", {{"side", 3}}},
                                  {"asymmetric", "Asymmetric board", {{"side", 3}}},
                                  {"king", "Chess king", {{"side", 8}}},
                                  {"metropolis", "Metropolis chain"},
                                  {"typed", "Typed matrix"}});
  choice.label = "Chain";
  choice.help = "A walk on a board, a chain built for given energies, or any transition matrix.";
  return choice;
}

Parameter transitions() {
  auto matrix = matrixParameter(
      "The transition matrix. Column b holds the chances of going from state b, and sums "
      "to 1. If the rows sum to 1 instead, it is transposed. Fractions such as 1/3 work.",
      "0.2,0.1,0.7;0.7,0.3,0.1;0.1,0.6,0.2", 12);
  matrix.label = "Matrix T (columns sum to 1)";
  matrix.symbol = "";
  matrix.min = 2;
  return matrix;
}

std::vector<Parameter> parameters() {
  const Condition isMetropolis{kDatasetKey, {"metropolis"}};
  return {
      chains(),
      {.key = "side",
       .label = "Squares a side",
       .help = "The squares are numbered row by row, from the bottom left.",
       .type = ParameterType::Integer,
       .initial = 3,
       .min = 2,
       .max = 10,
       .shownWhen = {{kDatasetKey, {"board", "asymmetric", "king"}}}},
      {.key = "sideways",
       .label = "Chance to go left",
       .symbol = "p",
       .help = "Left and right each have this chance; up and down each have ½ − p.",
       .initial = 0.4,
       .min = 0,
       .max = 0.5,
       .shownWhen = {{kDatasetKey, {"asymmetric"}}}},
      transitions(),
      {.key = "rescale",
       .label = "Rescale",
       .help = "For counts or weights: divide each column, or each row, by its sum. That also says "
               "which of the two holds the moves from a state.",
       .type = ParameterType::Choice,
       .initial = "none",
       .options = {{"none", "Nothing"}, {"columns", "Columns to sum 1"}, {"rows", "Rows to sum 1"}},
       .shownWhen = {{kDatasetKey, {"typed", kOwnData}}}},
      {.key = "energies",
       .label = "Energies",
       .symbol = "E",
       .help = "One for each state, in a row.",
       .type = ParameterType::Numbers,
       .initial = Numbers{2, 0.5, 1, 2.5, 1.5, 0, 1},
       .min = -1e9,
       .max = 1e9,
       .shownWhen = {isMetropolis}},
      {.key = "temperature",
       .label = "Temperature",
       .symbol = "θ",
       .help = "In the units of the energies. The target is exp(−E/θ)/Z.",
       .initial = 1,
       .min = 0.01,
       .max = 1000,
       .logFrom = 0.01,
       .shownWhen = {isMetropolis}},
      {.key = "proposal",
       .label = "Proposal",
       .help = "Where the walker tries to go. A step off either end of the row is rejected.",
       .type = ParameterType::Choice,
       .initial = "neighbour",
       .options = {{"neighbour", "Left or right"}, {"any", "Any other state"}},
       .shownWhen = {isMetropolis}},
      {.key = "rejected",
       .label = "After a rejected move",
       .help = "A move is rejected if it leaves the board or fails the Metropolis test. Staying, "
               "and counting the state again, keeps detailed balance with the target.",
       .type = ParameterType::Choice,
       .initial = "stay",
       .options = {{"stay", "Stay"}, {"redraw", "Draw again (wrong)"}},
       .shownWhen = {{kDatasetKey, {"board", "asymmetric", "king", "metropolis"}}}},
      {.key = "start",
       .label = "Starting state",
       .help = "Where the walker, and all of the probability, begin.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 1,
       .max = kMostStates,
       .tiedToData = true},
      {.key = "length",
       .label = "Steps",
       .help = "The length of the walk.",
       .type = ParameterType::Integer,
       .initial = 20'000,
       .min = 10,
       .max = 1e7,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More},
      matrixColumnsParameter({kOwnData}),
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"board", "Nine squares",
       "From a corner, the exact distribution is flat within a dozen steps. One walker needs "
       "thousands to show it."},
      {"asymmetric",
       "An asymmetric board",
       "Sideways moves are four times as likely as vertical ones. The limit is still flat, but the "
       "rows take longer to even out.",
       {{kDatasetKey, "asymmetric"}}},
      {"king",
       "A chess king",
       "Eight directions on 64 squares. The king stays put whenever he would fall off the board.",
       {{kDatasetKey, "king"}, {"length", 50'000}}},
      {"restless-king",
       "A king who always moves",
       "Choosing among the legal moves seems harmless, but it favours the middle over the corners "
       "by 8 to 3.",
       {{kDatasetKey, "king"}, {"rejected", "redraw"}, {"length", 50'000}}},
      {"metropolis",
       "Two valleys",
       "The Metropolis rule builds a chain that settles on Boltzmann's distribution. Cool it, and "
       "the barrier makes τ soar.",
       {{kDatasetKey, "metropolis"}}},
      {"circulating",
       "Your own matrix",
       "This chain goes round more often one way than the other. It has no detailed balance and "
       "its eigenvalues are complex, yet it converges.",
       {{kDatasetKey, "typed"}}},
      {"periodic",
       "A periodic chain",
       "The walker is on an odd state at every other step, so π swings for ever. An eigenvalue "
       "sits at −1.",
       {{kDatasetKey, "typed"}, {"matrix", "0,1/2,0,1/2;1/2,0,1/2,0;0,1/2,0,1/2;1/2,0,1/2,0"}}},
      {"reducible",
       "A reducible chain",
       "Without vertical moves, detailed balance still holds, but the walker never leaves its row.",
       {{kDatasetKey, "asymmetric"}, {"sideways", 0.5}}},
  };
}

}  // namespace
}  // namespace converge::markov

namespace converge {

LabDeclaration markovChainLab() {
  return {.id = "markov-chain",
          .title = "Markov chains",
          .summary =
              "A walker hops among a few states while the exact distribution forgets where "
              "it began.",
          .parameters = markov::parameters(),
          .presets = markov::presets(),
          .lengthKey = "length",
          .start = [](const Inputs& inputs) {
            return std::make_unique<markov::MarkovChainLab>(inputs);
          }};
}

}  // namespace converge
