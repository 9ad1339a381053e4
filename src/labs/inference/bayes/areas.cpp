#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/inference/bayes/experiments.h"
#include "labs/inference/bayes/rate_trace.h"
#include "labs/shared/graphed_function.h"
#include "numerics/inference/bayes_rule.h"
#include "numerics/random/generator.h"

namespace converge::bayes {
namespace {

using inference::posteriorProbability;

Polygons rectangle(Interval x, Interval y) {
  return {{x.low, x.high, x.high, x.low}, {y.low, y.low, y.high, y.high}};
}

// Cases fall evenly on a unit square. A is its left part, and B the lower part of either side.
class Areas : public CopyableLab<Areas> {
 public:
  explicit Areas(const Inputs& inputs)
      : seed_(inputs.seed),
        random_(seed_, 0),
        prior_(inputs.settings.number("p_a")),
        ifTrue_(inputs.settings.number("p_b_given_a")),
        ifFalse_(inputs.settings.number("p_b_given_not_a")),
        length_(inputs.settings.integer("samples")) {}

  void step() override {
    const double x = random_.uniform();
    const double y = random_.uniform();
    const bool a = x < prior_;
    const bool b = y < (a ? ifTrue_ : ifFalse_);
    ++counts_[(b ? 0 : 2) + (a ? 0 : 1)];
    if (b) aGivenB_.tally.add(a);
    aGivenB_.record(++cases_);
    if (cases_ > kMostDrawn) return;
    auto& points = b ? inB_ : outsideB_;
    points.x.push_back(x);
    points.y.push_back(y);
  }

  // The same cases are sorted afresh.
  void update(const Settings& settings) override {
    Areas sorted({settings, nullptr, seed_});
    while (sorted.cases_ < cases_) sorted.step();
    *this = std::move(sorted);
  }

  Status status() const override { return cases_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(length_ / 12.0, 2.0); }

  Report report() const override {
    const auto [hits, trials] = aGivenB_.tally;
    Report report{"B holds in " + formatCount(static_cast<std::size_t>(trials)) + " of " +
                      formatCount(cases_, "simulated case") + ", and A in " +
                      formatCount(static_cast<std::size_t>(hits)) +
                      " of those. By the areas, P(A | B) is " + formatPercent(exact()) + ".",
                  aGivenB_.metrics("posterior", "P(A | B), counted",
                                   "The share of A among the cases with B.")};
    const auto add = [&](const char* key, const char* label, double value, const char* help) {
      report.metrics.push_back({key, label, value, help, {}, true});
    };
    add("exact_posterior", "P(A | B), exact", exact(), "The blue area over both coloured areas.");
    add("evidence", "P(B)", areas()[0] + areas()[1], "Both coloured areas together.");
    add("posterior_without_b", "P(A | not B)",
        posteriorProbability(prior_, 1 - ifTrue_, 1 - ifFalse_), "If B is found not to hold.");
    if (std::isnan(exact())) {
      report.notices.push_back(
          {"impossible-condition", "B never happens, so P(A | B) is undefined.", true});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    return {squareFigure(),
            aGivenB_.figure("Counting A among the cases with B", "P(A | B)", exact()),
            priorFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    return {{"cases",
             "The four parts of the square",
             {{"part", "Part", Names{"A and B", "not A, and B", "A, and not B", "neither"}},
              {"probability", "Area", areas()},
              {"count", "Cases", counts_}}}};
  }

  Values act(const Action& action) const override {
    if (action.arguments.size() < 2) return {};
    const double place = action.arguments[action.name == "p_a" ? 0 : 1];
    return {{action.name, std::round(1000 * std::clamp(place, 0.0, 1.0)) / 1000}};
  }

 private:
  double exact() const { return posteriorProbability(prior_, ifTrue_, ifFalse_); }

  Numbers areas() const {
    return {prior_ * ifTrue_, (1 - prior_) * ifFalse_, prior_ * (1 - ifTrue_),
            (1 - prior_) * (1 - ifFalse_)};
  }

  Figure squareFigure() const {
    const Line outline{{0, 1, 1, 0, 0, NAN, prior_, prior_}, {0, 0, 1, 1, 0, NAN, 0, 1}};
    return {
        .id = "areas",
        .title = "Probability as area",
        .description =
            "A square of all cases, with A at the left and B coloured. Given B, "
            "only the coloured part is left, and P(A | B) is its blue share.",
        .hint = "Drag the three handles.",
        .equalScales = true,
        .x = {"A at the left, not A at the right", Interval{-0.04, 1.04}},
        .y = {"B below, not B above", Interval{-0.04, 1.08}},
        .layers = {{"A and B", rectangle({0, prior_}, {0, ifTrue_}), {.opacity = 0.45F}},
                   {"not A, and B", rectangle({prior_, 1}, {0, ifFalse_}), {Ink::Orange, 2, 0.45F}},
                   {"", outsideB_, {Ink::Muted, 2, 0.4F}},
                   {"", inB_, {Ink::Text}},
                   {"", outline, {Ink::Text, 1}},
                   {"", Handle{prior_, 1, "p_a", "P(A)"}, {Ink::Text}},
                   {"", Handle{prior_ / 2, ifTrue_, "p_b_given_a", "P(B | A)"}},
                   {"",
                    Handle{(1 + prior_) / 2, ifFalse_, "p_b_given_not_a", "P(B | not A)"},
                    {Ink::Orange}}}};
  }

  Figure priorFigure() const {
    const Graphed posterior = [&](double prior) {
      return posteriorProbability(prior, ifTrue_, ifFalse_);
    };
    return {.id = "base-rate",
            .title = "The prior matters",
            .description = "What the same evidence B would give for every prior probability of A.",
            .x = {"prior P(A)", Interval{0, 1}},
            .y = {"P(A | B)", Interval{0, 1.04}},
            .layers = {{"Bayes' rule", graphOf(posterior, {0, 1}), kInTheory},
                       {"now", Points{.x = {prior_}, .y = {exact()}, .radius = 5}}}};
  }

  static constexpr int kMostDrawn = 2000;
  std::uint32_t seed_;
  Random random_;
  double prior_, ifTrue_, ifFalse_;
  int length_;
  int cases_ = 0;
  Numbers counts_ = Numbers(4);  // in the order of the areas
  RateTrace aGivenB_;
  Points inB_{.radius = 1.5F};
  Points outsideB_{.radius = 1.5F};
};

}  // namespace

std::unique_ptr<Lab> startAreas(const Inputs& inputs) { return std::make_unique<Areas>(inputs); }

}  // namespace converge::bayes
