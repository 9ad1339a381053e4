#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/entropy/experiments.h"
#include "labs/shared/graphed_function.h"
#include "numerics/information/entropy.h"
#include "numerics/information/large_deviation.h"

namespace converge::entropy_lab {
namespace {

class Deviations : public CopyableLab<Deviations> {
 public:
  explicit Deviations(const Inputs& inputs)
      : unit_(inputs.settings),
        event_{inputs.settings.number("bias"), inputs.settings.number("threshold")},
        tosses_(inputs.settings.integer("tosses")),
        tilted_(inputs.settings.flag("tilted")),
        sampler_(event_, tosses_, tilted_ ? event_.threshold : event_.bias),
        random_(inputs.seed, 0),
        length_(inputs.settings.integer("samples")),
        withHeads_(tosses_ + 1) {
    const int stride = (tosses_ + 19) / 20;
    for (int n = (tosses_ - 1) % stride + 1; n <= tosses_; n += stride) {
      exact_.x.push_back(n);
      exact_.y.push_back(event_.probability(n));
    }
  }

  void step() override {
    const int heads = sampler_.step(random_);
    ++withHeads_[heads];
    ++sequences_;
    if (event_.happens(heads, tosses_)) ++hits_;
  }
  void update(const Settings& settings) override {
    unit_ = Unit(settings);
    length_ = settings.integer("samples");
  }
  Status status() const override {
    return sequences_ < length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return std::max(length_ / 12.0, 2.0); }

  Report report() const override {
    // Without a single case, 0 ± 0 would be a claim that the run cannot make.
    const double estimate = hits_ > 0 ? sampler_.estimate(tosses_) : NAN;
    const double error = hits_ > 0 ? sampler_.error(tosses_) : NAN;
    Report report{
        formatCount(hits_) + " of " +
            formatCount(sequences_, tilted_ ? "tilted sequence" : "simulated sequence") + " had " +
            (event_.isUpward() ? "at least " : "at most ") +
            formatCount(event_.edge(tosses_), "head") + " in " + formatCount(tosses_) +
            ". For the true coin the exact chance is " + formatNumber(exact_.y.back()) + ".",
        {{"probability", "Simulated chance", estimate, "Of a share at or past the threshold.",
          error},
         {"probability_error", "Its error", error, "One standard error.", {}, false, true},
         {"exact_probability", "Exact chance", exact_.y.back(), "The tail of the binomial law."},
         {"bound_probability", "exp(−nD)", event_.bound(tosses_), "Chernoff's upper bound."},
         {"decay", "−log(chance)/n", decayOf(exact_.y.back(), tosses_),
          "Of the exact chance. It tends to D."},
         {"kl", "Divergence D", event_.rate() * unit_.perNat, "Of the threshold from the bias."}}};
    if (status() == Status::Finished && hits_ < 10) {
      report.notices.push_back({"too-rare",
                                "Fewer than ten sequences reached the threshold, which is too few "
                                "for an estimate. Toss a tilted coin, or more sequences.",
                                true});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    return {chanceFigure(), sharesFigure(), rateFigure()};
  }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

 private:
  double decayOf(double chance, int tosses) const {
    return -std::log(chance) / tosses * unit_.perNat;
  }

  Figure chanceFigure() const {
    ErrorBars simulated;
    for (const double length : exact_.x) {
      const auto n = static_cast<int>(length);
      if (!(sampler_.estimate(n) > 0 && sequences_ > 1)) continue;
      simulated.x.push_back(n);
      simulated.y.push_back(sampler_.estimate(n));
      simulated.error.push_back(sampler_.error(n));
    }
    const Line bound{{0, exact_.x.back()}, {1, event_.bound(tosses_)}};
    return {.id = "chance",
            .title = "A lasting deviation is exponentially rare",
            .description =
                "The chance that the share of heads is at or past the threshold after n "
                "tosses: simulated, exact, and Chernoff's bound.",
            .x = {"tosses n", Interval{0, tosses_ * 1.03}},
            .y = {"chance", Interval{std::ranges::min(exact_.y) / 10, 1.5}, true},
            .layers = {{"exact", exact_, kTheory},
                       {"exp(−nD)", bound, {.ink = Ink::Orange, .theory = true}},
                       {"simulated", simulated}}};
  }

  Figure sharesFigure() const {
    Bars usual{.width = 0.9 / tosses_};
    Bars deviant = usual;
    for (int heads = 0; heads <= tosses_; ++heads) {
      auto& bars = event_.happens(heads, tosses_) ? deviant : usual;
      bars.position.push_back(static_cast<double>(heads) / tosses_);
      bars.length.push_back(withHeads_[heads]);
    }
    return {.id = "shares",
            .title = "The sequences that were tossed",
            .description = "How many sequences ended with each share of heads.",
            .x = {"share of heads", Interval{-0.02, 1.02}},
            .y = {.label = "sequences", .integer = true},
            .layers = {{"", usual},
                       {"deviations", deviant, {Ink::Orange}},
                       {"", Rule{event_.threshold, true, "threshold"}, {Ink::Muted, 1}}}};
  }

  Figure rateFigure() const {
    const Graphed rate = [&](double share) {
      return information::LargeDeviation{event_.bias, share}.rate() * unit_.perNat;
    };
    const Points simulated{
        .x = {event_.threshold}, .y = {decayOf(sampler_.estimate(tosses_), tosses_)}, .radius = 5};
    return {.id = "rate",
            .title = "The rate is a divergence",
            .description =
                "The divergence of each share from the coin's bias, and the rate of "
                "decay that the simulation gives at the threshold.",
            .x = {"share of heads f", Interval{0, 1}},
            .y = {unit_.name + " per toss"},
            .layers = {{"D(f ‖ bias)", graphOf(rate, {0, 1}), kTheory},
                       {"simulated −log(chance)/n", simulated}}};
  }

  Unit unit_;
  information::LargeDeviation event_;
  int tosses_;
  bool tilted_;
  information::DeviationSampler sampler_;
  Random random_;
  int length_;
  Numbers withHeads_;
  Line exact_;
  int sequences_ = 0;
  int hits_ = 0;
};

}  // namespace

std::unique_ptr<Lab> startDeviations(const Inputs& inputs) {
  return std::make_unique<Deviations>(inputs);
}

}  // namespace converge::entropy_lab
