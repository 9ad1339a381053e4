#include <algorithm>
#include <optional>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "labs/linear-algebra/pagerank/keys.h"
#include "labs/linear-algebra/pagerank/state.h"
#include "labs/shared/graph_gestures.h"

namespace converge {
namespace pagerank {
namespace {

constexpr const char* kFivePages = "five-pages";

class PageRankLab final : public CopyableLab<PageRankLab> {
 public:
  explicit PageRankLab(const Inputs& inputs) : inputs_(inputs), builder_(inputs) {}

  double prepare() override {
    if (state_) return 1;
    const double share = builder_->advance();
    if (share < 1) return share;
    const auto web = std::make_shared<const Web>(std::move(*builder_).release());
    builder_.reset();
    state_.emplace(web, inputs_);
    return 1;
  }

  bool anticipate() override { return state_->pageRank.gather(); }
  void step() override { state_->step(); }
  void update(const Settings& settings) override { state_->update(settings); }
  Status status() const override { return state_ ? state_->status() : Status::Running; }

  // Graphs mostly take about a third of the steps that (1 − ε)ᵗ allows. A slower run gathers speed.
  double pace() const override {
    if (!state_) return 4;
    const double allowed = std::log(state_->tolerance()) / std::log1p(-state_->epsilon());
    const double usual = state_->epsilon() > 0 ? std::clamp(allowed / 32, 2.0, 15.0) : 8;
    return std::max(usual, static_cast<double>(state_->monitor.steps()) / 10);
  }

  Report report() const override { return reportOf(*state_); }
  std::vector<Figure> figures() const override { return figuresOf(*state_); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(*state_, maxRows);
  }

  Values act(const Action& action) const override {
    if (!state_) throw InputError("The graph is still being prepared.");
    return gestureChanges(action, state_->web->names, *state_->web->graph, state_->settings);
  }

 private:
  Inputs inputs_;
  std::optional<WebBuilder> builder_;
  std::optional<State> state_;
};

std::vector<Parameter> firstParameters() {
  return {datasetParameter({{kFivePages, "Five pages"},
                            {"les-miserables", "Les Misérables", {{kDirectedKey, false}}},
                            {"us-flights", "US flights, 2008"}}),
          {.key = kEpsilonKey,
           .label = "Chance of a jump",
           .symbol = "ε",
           .help = "How often the surfer jumps to a random node instead of following a link. The "
                   "damping factor is 1 − ε.",
           .initial = 0.15,
           .min = 0,
           .max = 1,
           .effect = Effect::Live},
          {.key = kToleranceKey,
           .label = "Tolerance",
           .symbol = "δ",
           .help = "The run stops when the errors of all the scores are sure to add up to less.",
           .initial = 1e-10,
           .min = 1e-14,
           .max = 0.1,
           .logFrom = 1e-14,
           .effect = Effect::Live},
          {.key = kSearchKey,
           .label = "Find a name",
           .help = "Marks the nodes whose names hold this text, and gives their rank and score.",
           .type = ParameterType::Text,
           .initial = "",
           .effect = Effect::View,
           .tiedToData = true},
          editsParameter()};
}

std::vector<Parameter> furtherParameters() {
  return {{.key = kSurferMovesKey,
           .label = "Surfer's moves",
           .symbol = "M",
           .help = "The surfer starts with one move a step and speeds up, to have made this many "
                   "when the scores converge. 0 leaves the surfer out.",
           .type = ParameterType::Integer,
           .initial = 1e6,
           .min = 0,
           .max = 1e7,
           .logFrom = 10,
           .effect = Effect::Live,
           .placement = Placement::More},
          {.key = kMaxStepsKey,
           .label = "Step limit",
           .help = "The run gives up after this many steps at one value of ε.",
           .type = ParameterType::Integer,
           .initial = 50'000,
           .min = 1,
           .max = 1e6,
           .logFrom = 1,
           .effect = Effect::Live,
           .placement = Placement::More},
          placesParameter(),
          excludeParameter()};
}

std::vector<Parameter> parameters() {
  const Condition hasColumns{kDatasetKey, {"les-miserables", "us-flights", kOwnData}};
  auto all = firstParameters();
  for (const auto& more : {graphParameters({hasColumns}), furtherParameters()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::vector<Preset> presets() {
  return {{kFivePages, "Five pages",
           "Score flows along the links until each page gets as much as it gives. Page 5 beats "
           "page 3 with the same single link in, because that link comes from a better page."},
          {"trap",
           "A trap at ε = 0",
           "Without the link from 4 to 1, pages 4 and 5 link only to each other. With no jumps "
           "they swallow all the score and pass it back and forth for ever. Raise ε to free it.",
           {{kEpsilonKey, 0}, {kEditsKey, Names{"remove 4 -> 1"}}}},
          {"les-miserables",
           "Les Misérables",
           "Characters are linked when they share a chapter. With undirected links and few jumps, "
           "a score is nearly proportional to the number of links.",
           {{kDatasetKey, "les-miserables"}, {kEpsilonKey, 0.05}}},
          {"us-flights",
           "US flights",
           "The routes between 305 airports in 2008, with Alaska, Hawaii and the Caribbean moved "
           "below the map. The hubs rise within a few steps; the surfer needs far longer.",
           {{kDatasetKey, "us-flights"}}}};
}

}  // namespace
}  // namespace pagerank

LabDeclaration pageRankDeclaration() {
  return {.id = "pagerank",
          .title = "PageRank",
          .summary =
              "Score flows along the links of a graph until it settles, and a random surfer finds "
              "the same ranking.",
          .parameters = pagerank::parameters(),
          .presets = pagerank::presets(),
          .lengthKey = pagerank::kMaxStepsKey,
          .start = [](const Inputs& inputs) -> std::unique_ptr<Lab> {
            if (!inputs.data && inputs.settings.text(kDatasetKey) != pagerank::kFivePages) {
              throw InputError("Load a file of links, or choose a built-in graph.");
            }
            return std::make_unique<pagerank::PageRankLab>(inputs);
          }};
}

}  // namespace converge
