#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/entropy/experiments.h"
#include "labs/shared/graphed_function.h"
#include "numerics/information/entropy.h"

namespace converge::entropy_lab {
namespace {

double coinEntropy(double share) { return information::entropy(information::coin(share)); }

// The sequences of n tosses whose number of heads is nearest a given share.
struct Census {
  double tosses, heads, count;

  double entropy() const { return coinEntropy(heads / tosses); }
  double crude() const { return std::exp(tosses * entropy()); }
  // Stirling's formula has nothing to say where the tosses are all alike.
  double refined() const {
    const double variance = heads * (1 - heads / tosses);
    return variance > 0 ? crude() / std::sqrt(2 * std::numbers::pi * variance) : NAN;
  }
};

class Counting : public CopyableLab<Counting> {
 public:
  explicit Counting(const Inputs& inputs)
      : unit_(inputs.settings),
        share_(inputs.settings.number("share")),
        length_(inputs.settings.integer("length")) {
    addToss();
  }

  void step() override { addToss(); }
  void update(const Settings& settings) override {
    Counting recounted({settings});
    while (recounted.counts_.tosses() < std::min(counts_.tosses(), recounted.length_)) {
      recounted.addToss();
    }
    *this = std::move(recounted);
  }
  Status status() const override {
    return counts_.tosses() < length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return std::max(length_ / 12.0, 1.0); }

  Report report() const override {
    const auto& now = censuses_.back();
    return {
        "The number of sequences of length " + formatNumber(now.tosses) + " with " +
            formatCount(static_cast<std::size_t>(now.heads), "head") + " is " +
            formatNumber(now.count) + ", and exp(nH) is " + formatNumber(now.crude()) + ".",
        {{"sequences", "Sequences", now.count, "With the whole number of heads nearest the share."},
         {"bound_sequences", "exp(nH)", now.crude(), "Always at least the count."},
         {"predicted_sequences", "With Stirling's factor", now.refined(),
          "exp(nH) over √(2πn f (1 − f)). Undefined with no heads or no tails."},
         {"growth", "log(count)/n", std::log(now.count) / now.tosses * unit_.perNat,
          "It tends to the entropy."},
         {"entropy", "Entropy H", now.entropy() * unit_.perNat,
          "Of a coin with the share of heads that was counted."}}};
  }

  std::vector<Figure> figures() const override {
    return {profileFigure(), countFigure(), ratioFigure()};
  }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

  Values act(const Action& action) const override {
    if (action.arguments.empty()) return {};
    return {{"share", std::round(100 * std::clamp(action.arguments[0], 0.0, 1.0)) / 100}};
  }

 private:
  void addToss() {
    counts_.addToss();
    const double tosses = counts_.tosses();
    const double heads = std::round(share_ * tosses);
    censuses_.push_back({tosses, heads, counts_.withHeads(static_cast<int>(heads))});
  }

  Line along(const std::function<double(const Census&)>& quantity) const {
    Line line;
    for (const auto& census : censuses_) {
      line.x.push_back(census.tosses);
      line.y.push_back(quantity(census));
    }
    return line;
  }

  Figure profileFigure() const {
    const double tosses = counts_.tosses();
    Points counted{.radius = tosses < 60 ? 4.0F : 2.0F};
    for (int heads = 0; heads <= counts_.tosses(); ++heads) {
      counted.x.push_back(heads / tosses);
      counted.y.push_back(std::log(counts_.withHeads(heads)) / tosses * unit_.perNat);
    }
    const Graphed entropy = [&](double share) { return coinEntropy(share) * unit_.perNat; };
    return {.id = "profile",
            .title = "Counting gives the entropy",
            .description =
                "For each share of heads, the logarithm of the number of sequences, "
                "per toss. It rises to the entropy as the sequences grow.",
            .hint = "Drag the share.",
            .x = {"share of heads f", Interval{-0.02, 1.02}},
            .y = {unit_.name + " per toss", Interval{0, 0.76 * unit_.perNat}},
            .layers = {{"H(f)", graphOf(entropy, {0, 1}), kTheory},
                       {"log(count)/n", counted},
                       {"", Handle{share_, entropy(share_), "share", "f"}, {Ink::Orange}}}};
  }

  Figure countFigure() const {
    const auto all = along([](const Census& at) { return std::exp2(at.tosses); });
    return {.id = "count",
            .title = "Sequences with that share",
            .description = "Their number grows as exp(nH), beside the 2ⁿ sequences in all.",
            .x = {.label = "tosses n", .integer = true},
            .y = {.label = "sequences", .log = true},
            .layers = {{"all, 2ⁿ", all, {Ink::Muted, 1}},
                       {"counted", along(&Census::count)},
                       {"exp(nH)", along(&Census::crude), kTheory}}};
  }

  Figure ratioFigure() const {
    const auto crude = along([](const Census& at) { return at.count / at.crude(); });
    const auto refined = along([](const Census& at) { return at.count / at.refined(); });
    return {.id = "ratio",
            .title = "Count over estimate",
            .description =
                "exp(nH) has the right exponent, but is too large by a growing factor, "
                "which Stirling's formula supplies.",
            .x = {.label = "tosses n", .integer = true},
            .y = {"ratio", Interval{0, 1.1}},
            .layers = {{"exp(nH)", crude, {Ink::Orange}},
                       {"with Stirling's factor", refined, {Ink::Green}},
                       {"", Rule{1}, kTheory}}};
  }

  Unit unit_;
  double share_;
  int length_;
  information::SequenceCounts counts_;
  std::vector<Census> censuses_;
};

}  // namespace

std::unique_ptr<Lab> startCounting(const Inputs& inputs) {
  return std::make_unique<Counting>(inputs);
}

}  // namespace converge::entropy_lab
