#include "labs/probability/random-numbers/sampling.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/random-numbers/experiments.h"
#include "labs/probability/random-numbers/typed_law.h"
#include "labs/probability/random-numbers/uniformity_view.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"

namespace converge::probability {
namespace {

constexpr std::size_t kDrawsShown = 3000;
constexpr std::size_t kSamplesListed = 10'000;

std::shared_ptr<const Law> targetOf(const Settings& settings) {
  if (settings.text("method") == "box-muller") return normalLaw(0, 1);
  if (settings.text(kLawKey) == "typed") return typedLaw(settings);
  return chosenLaw(settings);
}

}  // namespace

Sampling::Sampling(const Inputs& inputs)
    : method_(inputs.settings.text("method") == "inverse"     ? Method::Inverse
              : inputs.settings.text("method") == "rejection" ? Method::Rejection
                                                              : Method::BoxMuller),
      law_(targetOf(inputs.settings)),
      random_(inputs.seed, 0),
      jitter_(inputs.seed, 1),
      histogram_(binsOver(*law_)),
      test_(inputs.settings.integer("bins")),
      length_(inputs.settings.integer("draws")) {
  if (method_ != Method::Rejection) return;
  envelopeTooLow_ = inputs.settings.number("envelope") < 1;
  if (!rejection_.emplace(law_, inputs.settings.number("envelope")).canCover()) {
    throw InputError(
        "No Cauchy envelope covers this density: it is infinite at 0, or its tail is heavier. Take "
        "more degrees of freedom, or the inverse transform.");
  }
}

Sampling::Draw Sampling::draw() {
  if (method_ == Method::Rejection) {
    const auto trial = rejection_->trial(random_);
    if (trial.accepted) keep(trial.sample);
    return {.point = trial.point, .accepted = trial.accepted};
  }
  const double u = Law::openUniform(random_);
  if (method_ == Method::Inverse) {
    const double x = law_->quantile(u);
    keep(x);
    return {.point = {x, u}};
  }
  const double v = Law::openUniform(random_);
  const auto normals = boxMuller(u, v);
  keep(normals.x);
  keep(normals.y);
  return {{u, v}, normals};
}

void Sampling::keep(double sample) {
  histogram_.add(sample);
  moments_.add(sample);
  const double upTo = law_->atMost(sample);
  test_.add(law_->isDiscrete() ? jitter_.uniform(law_->below(sample), upTo) : upTo);
  if (firstSamples_.size() < kSamplesListed) firstSamples_.push_back(sample);
}

void Sampling::step() {
  latest_ = draw();
  if (firstDraws_.size() < kDrawsShown) firstDraws_.push_back(latest_);
  ++taken_;
}

double Sampling::pace() const { return quickeningPace(taken_, length_); }

std::string Sampling::sentence() const {
  if (taken_ == 0) return "Nothing has been drawn yet.";
  const auto x = formatNumber(latest_.point.x, 4);
  const auto y = formatNumber(latest_.point.y, 4);
  if (method_ == Method::Inverse)
    return "Sample " + formatCount(taken_) + ": u = " + y + " became x = " + x + ".";
  if (method_ == Method::BoxMuller) {
    return "Pair " + formatCount(taken_) + ": u = " + formatNumber(latest_.uniforms.x) +
           " and v = " + formatNumber(latest_.uniforms.y) + " became the normals " + x + " and " +
           y + ".";
  }
  return "Accepted: " + formatCount(moments_.count()) + " of " + formatCount(taken_, "trial") +
         ". The latest, at x = " + x + ", fell " + (latest_.accepted ? "under" : "above") +
         " the density.";
}

Report Sampling::report() const {
  const auto exact = law_->moments();
  const auto count = static_cast<double>(moments_.count());
  Report report{.sentence = sentence()};
  addMetric(report,
            {"mean", "Sample mean", moments_.mean(), "Of the samples so far.",
             std::isnan(exact.variance) ? NAN : walks::meanOf(moments_, exact.skewness).error});
  addMetric(report, {"exact_mean", "Exact mean", exact.mean, "Of the law."});
  addMetric(report, {"variance", "Sample variance", std::pow(moments_.deviation(), 2),
                     "Divides by n − 1."});
  addMetric(report, {"exact_variance", "Exact variance", exact.variance, "Of the law."});
  addQuietMetric(report, {"samples", "Samples", count, "How many have been kept."});
  if (rejection_) {
    const double share = count / static_cast<double>(taken_);
    report.metrics.push_back({.key = "acceptance",
                              .label = "Accepted",
                              .value = share,
                              .help = "The share of trials that gave a sample.",
                              .percent = true});
    report.metrics.push_back(
        {.key = "predicted_acceptance",
         .label = "Expected to be",
         .value = rejection_->acceptance(),
         .help = "The share of the envelope's area that lies under the density.",
         .percent = true});
  }
  reportUniformity(report, test_, status() == Status::Finished);
  if (envelopeTooLow_) {
    report.notices.push_back({"envelope-too-low",
                              "The envelope dips below the density, so the samples there are too "
                              "few. They do not follow the law.",
                              true});
  }
  if (std::isnan(exact.variance)) {
    report.notices.push_back({"no-moment",
                              "This law has no finite variance, so the sample's never settles, and "
                              "its mean has no error bar."});
  }
  return report;
}

std::vector<ResultTable> Sampling::tables(std::size_t maxRows) const {
  auto listed = firstSamples_;
  listed.resize(std::min(listed.size(), maxRows));
  ResultTable table{"samples", "The first samples", {{"x", "x", listed}}};
  if (listed.size() < firstSamples_.size()) table.totalRows = firstSamples_.size();
  return {table};
}

std::unique_ptr<Lab> startSampler(const Inputs& inputs) {
  return std::make_unique<Sampling>(inputs);
}

}  // namespace converge::probability
