#include <algorithm>
#include <cmath>

#include "lab/history.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/inference/bayes/experiments.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/successes.h"
#include "numerics/inference/bayes_rule.h"
#include "numerics/random/generator.h"
#include "numerics/statistics/distributions.h"

namespace converge::bayes {
namespace {

using inference::BetaBelief;

struct Tosses {
  std::vector<bool> isHead;
  double bias = NAN;  // known only where they are simulated
  Notices notices;
  std::vector<ControlHint> hints;
};

// Counted heads come in a random order, on which the final posterior does not depend.
std::vector<bool> shuffled(double heads, double tosses, Random& random) {
  if (heads > tosses) throw InputError("There are more heads than tosses.");
  if (tosses > 1e6) throw InputError("Counts can add up to 1,000,000 tosses at most.");
  std::vector<bool> isHead;
  for (auto left = static_cast<int>(tosses); left > 0; --left) {
    isHead.push_back(random.uniform() < heads / left);
    if (isHead.back()) --heads;
  }
  return isHead;
}

Tosses tossesOf(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  Tosses tosses;
  Random random(inputs.seed, 0);
  if (inputs.data) {
    auto read = readSuccesses(*inputs.data, settings, tosses.notices);
    tosses.isHead = read.ofTrial.empty() ? shuffled(read.successes, read.trials, random)
                                         : std::move(read.ofTrial);
    tosses.hints.push_back({"x", read.column->name});
  } else if (settings.text("dataset") == "simulated") {
    tosses.bias = settings.number("bias");
    for (int left = settings.integer("tosses"); left > 0; --left) {
      tosses.isHead.push_back(random.uniform() < tosses.bias);
    }
  } else {
    tosses.isHead = shuffled(settings.number("heads"), settings.number("tosses"), random);
  }
  return tosses;
}

Line densityOf(const BetaBelief& belief) {
  // Fine where the belief is, however narrow, and clear of the poles that the ends may have.
  const Interval bulk{std::max(belief.mean() - 7 * belief.deviation(), 1e-9),
                      std::min(belief.mean() + 7 * belief.deviation(), 1 - 1e-9)};
  return graphOf([&](double p) { return belief.density(p); }, bulk);
}

class Coin : public CopyableLab<Coin> {
 public:
  explicit Coin(const Inputs& inputs) : tosses_(std::make_shared<const Tosses>(tossesOf(inputs))) {
    history_.add(0, {});
    believe(inputs.settings);
  }

  // A long record is taken in ever larger batches.
  void step() override {
    const auto end = std::min(seen_ + 1 + seen_ / 300, tosses_->isHead.size());
    for (; seen_ < end; ++seen_) ++(tosses_->isHead[seen_] ? heads_ : tails_);
    history_.add(++steps_, stageAfter(heads_, tails_));
  }
  void update(const Settings& settings) override { believe(settings); }
  Status status() const override {
    return seen_ < tosses_->isHead.size() ? Status::Running : Status::Finished;
  }
  double pace() const override {
    return std::clamp(static_cast<double>(tosses_->isHead.size()) / 12, 1.5, 150.0);
  }

  Report report() const override {
    const auto now = posterior();
    const auto& stage = history_.entries().back().record;
    const auto end = [&](double value) { return formatWithin(value, now.deviation()); };
    Report report{
        "After " + formatCount(static_cast<std::size_t>(heads_), "head") + " and " +
            formatCount(static_cast<std::size_t>(tails_), "tail") + " the belief is Beta(" +
            formatNumber(now.a, 9) + ", " + formatNumber(now.b, 9) + "): with probability " +
            formatPercent(level_, 5) + ", the chance of heads lies between " + end(stage.low) +
            " and " + end(stage.high) + ".",
        {{"posterior_mean", "Posterior mean", now.mean(), "Also the chance of heads next."},
         {"posterior_sd", "Posterior deviation", now.deviation(), "The width of the belief."},
         {"credible_low", "Credible from", stage.low, "The interval leaves equal tails."},
         {"credible_high", "Credible to", stage.high, "The interval leaves equal tails."},
         {"share", "Share of heads", heads_ / (heads_ + tails_), "The likeliest p, with no prior."},
         {"above_half", "P(p > ½)", now.chanceAbove(0.5), "That the coin favours heads."}},
        tosses_->notices,
        tosses_->hints};
    const auto keep = [&](const char* key, const char* label, double value, const char* help) {
      report.metrics.push_back({key, label, value, help, {}, false, true});
    };
    keep("posterior_a", "Posterior a", now.a, "The prior's a, plus the heads.");
    keep("posterior_b", "Posterior b", now.b, "The prior's b, plus the tails.");
    keep("posterior_mode", "Posterior mode", now.mode(), "The most probable p.");
    keep("evidence", "Evidence", prior_.evidence(heads_, tails_), "The prior chance of the count.");
    if (prior_.a + prior_.b > std::max(heads_ + tails_, 2.0)) {
      report.notices.push_back({"prior-dominates", "The prior is worth " +
                                                       formatNumber(prior_.a + prior_.b) +
                                                       " tosses, so it still outweighs the data."});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    return {posteriorFigure(), intervalFigure(), widthFigure()};
  }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

 private:
  struct Stage {
    double heads = 0, tails = 0;
    double mean = 0, low = 0, high = 0;

    double tosses() const { return heads + tails; }
  };

  BetaBelief posterior() const { return prior_.after(heads_, tails_); }

  Stage stageAfter(double heads, double tails) const {
    const auto belief = prior_.after(heads, tails);
    return {heads, tails, belief.mean(), belief.quantile((1 - level_) / 2),
            belief.quantile((1 + level_) / 2)};
  }

  // Another prior changes the whole past too.
  void believe(const Settings& settings) {
    prior_ = {settings.number("prior_a"), settings.number("prior_b")};
    level_ = settings.number("level");
    History<Stage> revised(kStagesKept);
    for (const auto& [step, stage] : history_.entries()) {
      revised.add(step, stageAfter(stage.heads, stage.tails));
    }
    history_ = std::move(revised);
  }

  Figure posteriorFigure() const {
    const auto now = posterior();
    const auto& stage = history_.entries().back().record;
    const double top = std::max(4.0, 0.5 / now.deviation());
    const Graphed density = [&](double p) { return std::fmin(now.density(p), 2 * top); };
    Figure figure{
        .id = "posterior",
        .title = "Belief about the coin",
        .description =
            "The prior, the likelihood of the tosses so far, and the posterior that is "
            "their product, with its credible interval shaded.",
        .x = {"chance of heads p", Interval{0, 1}},
        .y = {"density", Interval{0, top}},
        .layers = {{"credible", areaUnder(density, {stage.low, stage.high}), {.opacity = 0.3F}},
                   {"prior", densityOf(prior_), {Ink::Green}},
                   {"posterior", densityOf(now), {Ink::Blue, 3}}}};
    // Under a flat prior, the likelihood is the posterior.
    if (prior_.a != 1 || prior_.b != 1) {
      figure.layers.push_back(
          {"likelihood", densityOf(BetaBelief{}.after(heads_, tails_)), {Ink::Orange}});
    }
    if (!std::isnan(tosses_->bias)) {
      figure.layers.push_back({"", Rule{tosses_->bias, true, "truth"}, kInTheory});
    }
    return figure;
  }

  Figure intervalFigure() const {
    const auto tosses = history_.series(&Stage::tosses);
    const auto shares = history_.series([](const Stage& at) { return at.heads / at.tosses(); });
    Figure figure{
        .id = "interval",
        .title = "Toss by toss",
        .description =
            "The posterior mean within its credible interval, beside the plain share "
            "of heads.",
        .x = {.label = "tosses n", .integer = true},
        .y = {"chance of heads p", Interval{0, 1}},
        .layers = {{"",
                    Band{tosses, history_.series(&Stage::low), history_.series(&Stage::high)},
                    {.opacity = 0.2F}},
                   {"share of heads", Line{tosses, shares}, {Ink::Orange, 1.5F}},
                   {"posterior mean", Line{tosses, history_.series(&Stage::mean)}}}};
    if (!std::isnan(tosses_->bias))
      figure.layers.push_back({"truth", Rule{tosses_->bias}, kInTheory});
    return figure;
  }

  Figure widthFigure() const {
    const double p = std::isnan(tosses_->bias) ? posterior().mean() : tosses_->bias;
    const double scale = 2 * normalQuantile((1 + level_) / 2) * std::sqrt(p * (1 - p));
    const Interval tosses{1, std::max(static_cast<double>(tosses_->isHead.size()), 2.0)};
    const auto widths = history_.series([](const Stage& at) { return at.high - at.low; });
    return {.id = "width",
            .title = "Width of the interval",
            .description =
                "Once the data outweighs the prior, the interval narrows as one over "
                "the root of the number of tosses.",
            .x = {"tosses n", tosses, true},
            .y = {.label = "width", .log = true},
            .layers = {
                {"credible interval", Line{history_.series(&Stage::tosses), widths}},
                {"2z √(p(1 − p)/n)",
                 graphOf([&](double n) { return scale / std::sqrt(n); }, tosses, 2), kInTheory}}};
  }

  static constexpr std::size_t kStagesKept = 256;
  std::shared_ptr<const Tosses> tosses_;
  BetaBelief prior_;
  double level_ = 0;
  std::size_t seen_ = 0;
  std::int64_t steps_ = 0;
  double heads_ = 0;
  double tails_ = 0;
  History<Stage> history_{kStagesKept};
};

}  // namespace

std::unique_ptr<Lab> startCoin(const Inputs& inputs) { return std::make_unique<Coin>(inputs); }

}  // namespace converge::bayes
