#include <utility>

#include "labs/foundations/counting/topics.h"
#include "labs/shared/catch_up.h"
#include "labs/shared/exact_counts.h"
#include "numerics/counting/limits.h"

namespace converge::counting {
namespace {

struct Comparison {
  double n, excess, log10OfFormula, log10OfFactorial;

  double predictedExcess() const { return 1 / (12 * n); }
  // Of the formula times 1 + 1/(12n).
  double correctedExcess() const { return (excess - predictedExcess()) / (1 + predictedExcess()); }

  double log10OfGap() const { return log10OfFormula + std::log10(excess); }
};

class Stirling : public CopyableLab<Stirling> {
 public:
  explicit Stirling(const Settings& settings) : last_(settings.integer("up_to")) { record(); }

  void step() override {
    sequence_.advance();
    record();
  }
  void update(const Settings& settings) override { *this = caughtUp(Stirling(settings), *this); }
  int progress() const { return sequence_.n(); }
  Status status() const override { return progress() < last_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(2.0, progress() / 2.0); }

  Report report() const override {
    const auto& now = comparisons_.back();
    Report report{.sentence = std::to_string(progress()) + "! is " +
                              formatExact(sequence_.factorial()) + ". That is " +
                              formatPercent(now.excess) + " above Stirling's " +
                              formatFromLog10(now.log10OfFormula) + "."};
    report.metrics = {
        {"n", "n", now.n, "How far the factorial has come."},
        {"ratio", "n!/formula", 1 + now.excess, "It tends to 1."},
        {"excess", "Ratio − 1", now.excess, "By what share n! exceeds the formula."},
        {"predicted_excess", "1/(12n)", now.predictedExcess(), "The first term that it omits."},
        {"corrected_excess", "After correcting", now.correctedExcess(),
         "The same share, with the formula multiplied by 1 + 1/(12n)."},
        {"log10_factorial", "log₁₀ n!", now.log10OfFactorial, "From the exact n!."},
        {"log10_formula", "log₁₀ formula", now.log10OfFormula, "Of √(2πn) (n/e)ⁿ."}};
    addCounts(report, counts());
    return report;
  }

  std::vector<Figure> figures() const override {
    return {ratioFigure(), errorFigure(), sizeFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    const auto excesses = along(&Comparison::excess);
    return {countsTable(counts()),
            {"ratios",
             "n! against the formula",
             {{"n", "n", excesses.x},
              {"log10_factorial", "log₁₀ n!", along(&Comparison::log10OfFactorial).y},
              {"excess", "Ratio − 1", excesses.y},
              {"corrected_excess", "After correcting", along(&Comparison::correctedExcess).y}}}};
  }

 private:
  void record() {
    comparisons_.push_back({1.0 * progress(), sequence_.excess(), sequence_.log10OfFormula(),
                            sequence_.factorial().log10()});
  }

  ExactCounts counts() const {
    return {{"factorial", "Factorial n!", sequence_.factorial(), "1 × 2 × … × n."}};
  }

  Line along(const std::function<double(const Comparison&)>& quantity) const {
    Line line;
    for (const auto& comparison : comparisons_) append(line, comparison.n, quantity(comparison));
    return line;
  }

  Axis logAxis() const { return {"n", Interval{0.9, 1.1 * std::max(last_, 10)}, true}; }

  Figure ratioFigure() const {
    const auto ratios = along([](const auto& at) { return 1 + at.excess; });
    return {.id = "ratio",
            .title = "n! over Stirling's formula",
            .description = "The ratio of n! to √(2πn) (n/e)ⁿ falls to 1, nearly as 1 + 1/(12n).",
            .x = logAxis(),
            .y = {"ratio", Interval{0.995, 1.09}},
            .layers = {{"ratio", Points{ratios.x, ratios.y}},
                       {"1 + 1/(12n)",
                        along([](const auto& at) { return 1 + at.predictedExcess(); }), kTheory},
                       {"", Rule{1}, kTheory}}};
  }

  Figure errorFigure() const {
    const auto next = along([](const auto& at) { return 1 / (288 * at.n * at.n); });
    return {.id = "error",
            .title = "The relative error falls",
            .description = "As 1/(12n) for the formula, and as 1/(288n²) once it is corrected.",
            .x = logAxis(),
            .y = {.label = "ratio − 1", .log = true},
            .layers = {{"formula", along(&Comparison::excess)},
                       {"corrected", along(&Comparison::correctedExcess), {Ink::Green}},
                       {"1/(12n), 1/(288n²)", along(&Comparison::predictedExcess), kTheory},
                       {"", next, kTheory}}};
  }

  Figure sizeFigure() const {
    const auto bound = [&](double base) {
      return along(
          [&](const auto& at) { return std::log10(base) + at.n * std::log10(at.n / base); });
    };
    return {.id = "size",
            .title = "The difference grows",
            .description =
                "n! lies between 3(n/3)ⁿ and 2(n/2)ⁿ. Its difference from the formula has almost "
                "as many digits as n! itself.",
            .x = {.label = "n", .integer = true},
            .y = {.label = "log₁₀"},
            .layers = {{"n!", along(&Comparison::log10OfFactorial)},
                       {"n! − formula", along(&Comparison::log10OfGap), {Ink::Orange}},
                       {"bounds on n!", bound(2), kTheory},
                       {"", bound(3), kTheory}}};
  }

  int last_;
  StirlingSequence sequence_;
  std::vector<Comparison> comparisons_;
};

}  // namespace

std::unique_ptr<Lab> startStirling(const Settings& settings) {
  return std::make_unique<Stirling>(settings);
}

}  // namespace converge::counting
