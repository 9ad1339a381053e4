#include "labs/probability/entropy/surprise.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::entropy_lab {
namespace {

using information::Distribution;

const Numbers& outcomesOf(const Settings& settings, const std::string& key) {
  const auto& numbers = settings.numbers(key);
  if (numbers.size() >= 2 && numbers.size() <= 26) return numbers;
  throw InputError("Give from 2 to 26 numbers for " + key + ", one for each outcome.");
}

Distribution distributionOf(const Settings& settings, const std::string& key) {
  const auto& weights = outcomesOf(settings, key);
  if (std::ranges::max(weights) == 0) throw InputError("The weights of " + key + " are all zero.");
  return information::normalised(weights);
}

// Numbers below 1 are meant as probabilities, so a sum other than 1 may be a slip.
void noteScaling(const Settings& settings, const std::string& key, Notices& notices) {
  const auto& weights = settings.numbers(key);
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (weights.empty() || std::ranges::max(weights) >= 1 || std::abs(sum - 1) < 0.005) return;
  notices.push_back({"probabilities-scaled", "The numbers of " + key + " add up to " +
                                                 formatNumber(sum) +
                                                 ", and have been scaled to add up to 1."});
}

// One outcome gets this probability, and the others share the rest as they did.
Numbers withProbability(Distribution p, std::size_t outcome, double probability) {
  p[outcome] = 0;
  if (std::ranges::max(p) == 0) std::ranges::fill(p, 1);
  p[outcome] = 0;
  p = information::normalised(p);
  for (double& share : p) share *= 1 - probability;
  p[outcome] = probability;
  for (double& share : p) share = std::round(1e4 * share) / 1e4;
  return p;
}

// The scatter of the draws would give too small an error until the rare outcomes have come up.
void addMean(Report& report, const std::string& key, const std::string& label, double mean,
             const Surprise& surprise, const Distribution& belief) {
  const auto draws = static_cast<double>(surprise.underP.count());
  const double deviation =
      information::surpriseDeviation(surprise.p, belief) * surprise.unit.perNat;
  const double error = draws > 0 ? deviation / std::sqrt(draws) : NAN;
  report.metrics.push_back({key, label, mean, "The mean of −log over the draws so far.", error});
  report.metrics.push_back({key + "_error",
                            label + ", error",
                            error,
                            "Its standard error, from p itself.",
                            {},
                            false,
                            true});
}

void addComparison(const Surprise& surprise, Report& report) {
  const auto& [p, q] = std::tie(surprise.p, surprise.q);
  const double forward = information::divergence(p, q) * surprise.unit.perNat;
  const double reverse = information::divergence(q, p) * surprise.unit.perNat;
  report.metrics.push_back({"cross_entropy", "Cross-entropy H(p, q)", surprise.crossEntropy(),
                            "The mean surprise of someone who believes q."});
  report.metrics.push_back({"kl", "Divergence D(p ‖ q)", forward, "Cross-entropy less entropy."});
  report.metrics.push_back(
      {"reverse_kl", "Reversed, D(q ‖ p)", reverse, "With the roles swapped."});
  addMean(report, "surprise_q", "Mean surprise under q", surprise.meanUnderQ(), surprise, q);
  report.sentence += " Believing q instead adds " + formatNumber(forward) + ".";
  if (std::isinf(forward) || std::isinf(reverse)) {
    report.notices.push_back(
        {"infinite-divergence",
         std::isinf(forward) ? "q rules out an outcome that p allows, so the cross-entropy and D(p "
                               "‖ q) are infinite."
                             : "p rules out an outcome that q allows, so D(q ‖ p) is infinite."});
  }
}

class SurpriseLab : public CopyableLab<SurpriseLab> {
 public:
  explicit SurpriseLab(const Inputs& inputs)
      : seed_(inputs.seed),
        surprise_(inputs.settings, seed_),
        length_(inputs.settings.integer("samples")) {}

  void step() override { surprise_.draw(); }

  // The same random numbers give the draws of the new distribution.
  void update(const Settings& settings) override {
    Surprise redrawn(settings, seed_);
    while (redrawn.underP.count() < surprise_.underP.count()) redrawn.draw();
    surprise_ = std::move(redrawn);
    length_ = settings.integer("samples");
  }

  Status status() const override {
    return surprise_.underP.count() < length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return std::max(length_ / 12.0, 2.0); }

  Report report() const override {
    Report report{
        "A draw from p brings " + formatNumber(surprise_.entropy()) + " " + surprise_.unit.name +
            " of surprise on average.",
        {{"entropy", "Entropy H(p)", surprise_.entropy(), "The mean surprise, in theory."}},
        surprise_.notices};
    if (surprise_.isSoftmax()) {
      report.metrics.push_back({"perplexity", "Perplexity",
                                std::exp(information::entropy(surprise_.p)),
                                "The number of equally likely outcomes with this entropy."});
      report.metrics.push_back({"top_probability", "Greatest probability",
                                std::ranges::max(surprise_.p), "That of the top score."});
    } else {
      addComparison(surprise_, report);
    }
    addMean(report, "surprise_p", "Mean surprise under p", surprise_.underP.mean(), surprise_,
            surprise_.p);
    return report;
  }

  std::vector<Figure> figures() const override { return figuresOf(surprise_); }

  std::vector<ResultTable> tables(std::size_t) const override {
    ResultTable table{"outcomes",
                      "Outcomes",
                      {{"outcome", "Outcome", outcomeNames(surprise_.p.size())},
                       {"p", "p", surprise_.p},
                       {"count", "Draws", surprise_.counts}}};
    table.columns.insert(table.columns.begin() + 2,
                         surprise_.isSoftmax() ? ResultColumn{"score", "Score", surprise_.scores}
                                               : ResultColumn{"q", "q", surprise_.q});
    return {table};
  }

  Values act(const Action& action) const override {
    const auto& given = action.arguments;
    if (given.size() < 3 ||
        !(given[0] >= 0 && given[0] < static_cast<double>(surprise_.p.size()))) {
      return {};
    }
    const auto outcome = static_cast<std::size_t>(given[0]);
    if (surprise_.isSoftmax()) {
      constexpr double kLimit = Surprise::kGreatestScore;
      auto scores = surprise_.scores;
      scores[outcome] = std::clamp(std::round(100 * given[2]) / 100, -kLimit, kLimit);
      return {{"scores", scores}};
    }
    return {{action.name, withProbability(action.name == "p" ? surprise_.p : surprise_.q, outcome,
                                          std::clamp(given[2], 0.0, 1.0))}};
  }

 private:
  std::uint32_t seed_;
  Surprise surprise_;
  int length_;
};

}  // namespace

Surprise::Surprise(const Settings& settings, std::uint32_t seed)
    : unit(settings), temperature(settings.number("temperature")), random(seed, 0) {
  if (settings.text("experiment") == "softmax") {
    scores = outcomesOf(settings, "scores");
    p = q = information::softmax(scores, temperature);
  } else {
    p = distributionOf(settings, "p");
    q = settings.numbers("q").empty() ? information::normalised(Numbers(p.size(), 1))
                                      : distributionOf(settings, "q");
    for (const char* key : {"p", "q"}) noteScaling(settings, key, notices);
  }
  if (p.size() != q.size()) {
    throw InputError("p has " + formatCount(p.size(), "outcome") + ", but q has " +
                     formatCount(q.size()) +
                     ". Give both as many, or leave q empty for equal ones.");
  }
  counts.resize(p.size());
}

void Surprise::draw() {
  const auto outcome = information::outcomeAt(p, random.uniform());
  ++counts[outcome];
  underP.add(-std::log(p[outcome]) * unit.perNat);
  const auto draws = static_cast<double>(underP.count());
  if (!refutedAt && q[outcome] == 0) refutedAt = draws;
  if (!refutedAt) underQ.add(-std::log(q[outcome]) * unit.perNat);
  const auto& kept = means.entries();
  if (!kept.empty() && draws < 1.01 * static_cast<double>(kept.back().step)) return;
  means.add(underP.count(), {underP.mean(), meanUnderQ()});
}

double Surprise::entropy() const { return information::entropy(p) * unit.perNat; }

double Surprise::crossEntropy() const { return information::crossEntropy(p, q) * unit.perNat; }

double Surprise::meanUnderQ() const { return refutedAt ? INFINITY : underQ.mean(); }

std::unique_ptr<Lab> startSurprise(const Inputs& inputs) {
  return std::make_unique<SurpriseLab>(inputs);
}

}  // namespace converge::entropy_lab
