#include <algorithm>
#include <array>
#include <cmath>

#include "lab/wording.h"
#include "labs/inference/bayes/experiments.h"
#include "labs/inference/bayes/rate_trace.h"
#include "labs/shared/graphed_function.h"
#include "numerics/inference/bayes_rule.h"
#include "numerics/random/generator.h"

namespace converge::bayes {
namespace {

using inference::GaussianPair;

GaussianPair pairOf(const Settings& settings) {
  const double share = settings.number("p_class_b");
  return {{1 - share, settings.number("mean_a"), settings.number("sd_a")},
          {share, settings.number("mean_b"), settings.number("sd_b")}};
}

class TwoClasses : public CopyableLab<TwoClasses> {
 public:
  explicit TwoClasses(const Inputs& inputs)
      : seed_(inputs.seed),
        random_(seed_, 0),
        pair_(pairOf(inputs.settings)),
        range_{std::min(pair_.a.mean - 3.5 * pair_.a.deviation,
                        pair_.b.mean - 3.5 * pair_.b.deviation),
               std::max(pair_.a.mean + 3.5 * pair_.a.deviation,
                        pair_.b.mean + 3.5 * pair_.b.deviation)},
        length_(inputs.settings.integer("samples")) {}

  void step() override {
    const bool isB = random_.uniform() < pair_.b.share;
    const auto& source = isB ? pair_.b : pair_.a;
    const double x = source.mean + source.deviation * random_.normal();
    const double bin = (x - range_.low) / binWidth();
    if (bin >= 0 && bin < kBins) bins_[static_cast<std::size_t>(bin)].add(isB);
    mistakes_.tally.add((pair_.logOdds(x) > 0) != isB);
    mistakes_.record(++cases_);
    if (cases_ > kMostDrawn) return;
    cloud_.x.push_back(x);
    cloud_.y.push_back((isB ? 1.03 : -0.09) + 0.06 * std::fmod(0.618034 * cases_, 1));
    cloud_.groups.push_back(isB ? 1 : 0);
  }

  // The same random numbers give the cases of the new classes.
  void update(const Settings& settings) override {
    TwoClasses redrawn({settings, nullptr, seed_});
    while (redrawn.cases_ < cases_) redrawn.step();
    *this = std::move(redrawn);
  }

  Status status() const override { return cases_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(length_ / 12.0, 2.0); }

  Report report() const override {
    const bool logistic = pair_.curvature == 0;
    Names boundaries;
    for (const double x : pair_.boundaries()) boundaries.push_back(formatNumber(x));
    Report report{
        std::string(logistic ? "The log-odds are a straight line, so P(B | x) is a logistic curve"
                             : "The log-odds are a parabola") +
            (boundaries.empty()
                 ? ", and the better guess is the same at every x."
                 : ", and the better guess changes at x = " + formatList(boundaries) + "."),
        mistakes_.metrics("error_rate", "Wrong guesses",
                          "How often the more probable class was not the true one.")};
    auto& metrics = report.metrics;
    metrics.push_back({"exact_error_rate",
                       "Bayes error",
                       pair_.bayesError(),
                       "The overlap of the two classes. No rule does better.",
                       {},
                       true});
    metrics.push_back({"slope", "Slope w", pair_.slope, "The factor of x in the log-odds."});
    metrics.push_back({"intercept", "Intercept b", pair_.intercept, "The log-odds at x = 0."});
    metrics.push_back({"curvature", "Curvature c", pair_.curvature, "The factor of x² in them."});
    if (!logistic) {
      report.notices.push_back({"not-logistic",
                                "The deviations differ, so no logistic curve in x is right: far "
                                "out on both sides, the wider class wins."});
    }
    return report;
  }

  std::vector<Figure> figures() const override {
    return {curveFigure(), densitiesFigure(), logOddsFigure(),
            mistakes_.figure("Wrong guesses", "share", pair_.bayesError())};
  }
  std::vector<ResultTable> tables(std::size_t) const override { return {}; }

 private:
  double binWidth() const { return (range_.high - range_.low) / kBins; }
  double centre(std::size_t bin) const {
    return range_.low + (static_cast<double>(bin) + 0.5) * binWidth();
  }

  Figure curveFigure() const {
    ErrorBars shares;
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      if (bins_[bin].trials < 5) continue;
      shares.x.push_back(centre(bin));
      shares.y.push_back(bins_[bin].rate());
      shares.error.push_back(bins_[bin].error());
    }
    const auto curve = graphOf([&](double x) { return pair_.posterior(x); }, range_);
    return {.id = "class-posterior",
            .title = "Which class, given x?",
            .description =
                "Simulated cases of both classes, the share of B among those near each "
                "x, and the curve that Bayes' rule gives.",
            .x = {"x", range_},
            .y = {"P(B | x)", Interval{-0.12, 1.12}},
            .layers = {{"", cloud_, {.opacity = 0.5F}},
                       {"Bayes' rule", curve, kInTheory},
                       {"share of B", shares, {Ink::Green}}}};
  }

  Figure densitiesFigure() const {
    const Graphed ofA = [&](double x) { return pair_.a.jointDensity(x); };
    const Graphed ofB = [&](double x) { return pair_.b.jointDensity(x); };
    const auto overlap = areaUnder([&](double x) { return std::min(ofA(x), ofB(x)); }, range_);
    return {.id = "classes",
            .title = "The two classes",
            .description =
                "Each class's density times its prior probability. The area under both "
                "is the Bayes error.",
            .x = {"x", range_},
            .y = {"prior × density"},
            .layers = {{"Bayes error", overlap, {Ink::Red, 2, 0.4F}},
                       {"A", graphOf(ofA, range_)},
                       {"B", graphOf(ofB, range_), {Ink::Orange}}}};
  }

  Figure logOddsFigure() const {
    ErrorBars counted;
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      const double ofB = bins_[bin].hits;
      const double ofA = bins_[bin].trials - ofB;
      if (std::min(ofA, ofB) < 2) continue;
      counted.x.push_back(centre(bin));
      counted.y.push_back(std::log(ofB / ofA));
      counted.error.push_back(std::sqrt(1 / ofA + 1 / ofB));
    }
    const auto curve = graphOf([&](double x) { return pair_.logOdds(x); }, range_);
    return {.id = "log-odds",
            .title = "Log-odds",
            .description =
                "The logarithm of the odds of B: a line if the classes are equally "
                "wide, and otherwise a parabola.",
            .x = {"x", range_},
            .y = {"ln P(B | x)/P(A | x)", Interval{-8, 8}},
            .layers = {{"Bayes' rule", curve, kInTheory}, {"counted", counted, {Ink::Green}}}};
  }

  static constexpr std::size_t kBins = 32;
  static constexpr int kMostDrawn = 800;
  std::uint32_t seed_;
  Random random_;
  GaussianPair pair_;
  Interval range_;
  int length_;
  int cases_ = 0;
  std::array<inference::Tally, kBins> bins_{};
  RateTrace mistakes_;
  Points cloud_{.radius = 2, .groupNames = {"class A", "class B"}};
};

}  // namespace

std::unique_ptr<Lab> startClasses(const Inputs& inputs) {
  return std::make_unique<TwoClasses>(inputs);
}

}  // namespace converge::bayes
