#include "labs/probability/distributions/one_law.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/distributions/experiments.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"

namespace converge::probability {
namespace {

Line generatingGraph(const StockLaw& law) {
  const auto [low, high] = windowOf(law);
  const double reach = 5 / std::max(std::abs(low), std::abs(high));
  return graphOf([&](double t) { return std::exp(law.logGenerating(t)); }, {-reach, reach}, 41);
}

std::string event(const char* relation, double x) {
  return std::string("P(X ") + relation + " " + formatNumber(x, 7) + ")";
}

std::optional<Notice> missingMoments(const LawMoments& moments) {
  if (moments.variance == 0) {
    return Notice{"constant-law",
                  "X always takes the same value, so it has no skewness or kurtosis."};
  }
  if (!std::isnan(moments.excessKurtosis)) return {};
  const std::string first = std::isnan(moments.mean)       ? "mean"
                            : std::isnan(moments.variance) ? "variance"
                            : std::isnan(moments.skewness) ? "skewness"
                                                           : "kurtosis";
  return Notice{"no-moment", "The tails are so heavy that this law has no finite " + first +
                                 ", nor any higher moment. A sample's " + first +
                                 " never settles, however large it grows."};
}

}  // namespace

OneLaw::OneLaw(const Inputs& inputs)
    : settings_(inputs.settings),
      law_(chosenLaw(settings_)),
      random_(inputs.seed, 0),
      histogram_(binsOver(*law_)),
      generating_(generatingGraph(*law_)),
      exponentials_(generating_.x.size()) {
  OneLaw::update(inputs.settings);
}

void OneLaw::update(const Settings& settings) {
  const double lower = tailEnd(settings, "lower", 0.025);
  upper_ = tailEnd(settings, "upper", 0.975);
  lower_ = lower;
  settings_ = settings;
  length_ = settings.integer("samples");
}

double OneLaw::tailEnd(const Settings& settings, const char* key, double probability) const {
  const auto& given = settings.numbers(key);
  if (given.size() > 1) {
    throw InputError("“" + settings.parameter(key).label + "” takes one number, such as 1.96.");
  }
  return given.empty() ? law_->quantile(probability) : given[0];
}

Values OneLaw::act(const Action& action) const {
  // Dragging gives round numbers: whole ones, or a tenth of a bin or so.
  const double digit = std::floor(std::log10(histogram_.width() / 5));
  const double perUnit = law_->isDiscrete() ? 1 : std::pow(10, -digit);
  const double x = std::round(action.arguments.at(0) * perUnit) / perUnit;
  if (action.name != "probability") return {{action.name, Numbers{x}}};
  return {
      {action.name, std::clamp(std::round(1000 * action.arguments.at(1)) / 1000, 0.001, 0.999)}};
}

int OneLaw::normalsNeeded() const {
  const auto& name = settings_.text(kLawKey);
  if (name == "chi-squared") return settings_.integer("df");
  if (name == "t") return settings_.integer("df") + 1;
  return name == "f" ? settings_.integer("df") + settings_.integer("df_2") : 0;
}

double OneLaw::draw() {
  if (!isBuilt()) return law_->draw(random_);
  const auto& name = settings_.text(kLawKey);
  const int degrees = settings_.integer("df");
  built_ = name == "f"   ? buildFisher(random_, degrees, settings_.integer("df_2"))
           : name == "t" ? buildStudent(random_, degrees)
                         : buildChiSquared(random_, degrees);
  return built_.value;
}

void OneLaw::step() {
  latest_ = draw();
  histogram_.add(latest_);
  sorted_.add(latest_);
  moments_.add(latest_);
  for (std::size_t i = 0; i < exponentials_.size(); ++i) {
    exponentials_[i] += std::exp(generating_.x[i] * latest_);
  }
}

Status OneLaw::status() const {
  return moments_.count() < length_ ? Status::Running : Status::Finished;
}

double OneLaw::pace() const { return quickeningPace(moments_.count(), length_); }

bool OneLaw::underflowsAt(double x) const {
  const double low = law_->quantile(0);
  const double high = law_->quantile(1);
  const bool possible = law_->isDiscrete() ? x >= low && x <= high : x > low && x < high;
  return possible && std::min(law_->atMost(x), law_->atLeast(x)) < kLeastTail;
}

double OneLaw::trusted(double (StockLaw::*function)(double) const, double x) const {
  const double value = (*law_.*function)(x);
  return value < kLeastTail && underflowsAt(x) ? NAN : value;
}

Notices OneLaw::notices() const {
  Notices notices;
  if (const auto missing = missingMoments(law_->moments())) notices.push_back(*missing);
  if (law_->isDiscrete()) {
    notices.push_back({"end-points", "Both tails count their end points. Without them, " +
                                         event("<", lower_) + " = " +
                                         formatNumber(trusted(&StockLaw::below, lower_), 6) +
                                         " and " + event(">", upper_) + " = " +
                                         formatNumber(trusted(&StockLaw::above, upper_), 6) + "."});
  }
  const double q = settings_.number("probability");
  if (underflowsAt(lower_) || underflowsAt(upper_) || (q > 0 && q < kLeastTail)) {
    notices.push_back(
        {"tail-underflow",
         "A tail is below 10⁻²⁴⁰, though not 0. Digits can be lost so far out, so the "
         "numbers that rest on it are not given."});
  }
  if (normalsNeeded() > kMostNormals) {
    notices.push_back(
        {"not-built", "A sample would take more than " + formatCount(kMostNormals) +
                          " normals, so it is drawn by a short cut with the same law."});
  }
  return notices;
}

Report OneLaw::report() const {
  const double q = settings_.number("probability");
  const double upperTail = trusted(&StockLaw::atLeast, upper_);
  const auto [mean, variance, skewness, kurtosis] = law_->moments();
  const double logGenerating = law_->logGenerating(settings_.number("t"));
  const auto count = sorted_.size();
  const double between = law_->between(lower_, upper_);
  const bool lostBetween =
      lower_ < upper_ && between < kLeastTail && (underflowsAt(lower_) || underflowsAt(upper_));
  const bool lostQuantile = q > 0 && q < kLeastTail;
  Report report{
      .sentence = std::isnan(upperTail)
                      ? event("≥", upper_) + " is below 10⁻²⁴⁰."
                      : event("≥", upper_) + " = " + formatNumber(upperTail, 5) + ". Of " +
                            formatCount(count, "sample") + ", that tail holds " +
                            formatCount(sorted_.countBetween(upper_, INFINITY)) + ", where " +
                            formatNumber(upperTail * static_cast<double>(count)) + " are expected.",
      .metrics = {{"lower_tail", "P(X ≤ a)", trusted(&StockLaw::atMost, lower_),
                   "The lower tail, with a included."},
                  {"between", "P(a < X < b)", lostBetween ? NAN : between,
                   "Without either end point."},
                  {"upper_tail", "P(X ≥ b)", upperTail, "The upper tail, with b included."},
                  {"quantile", "Quantile at q", lostQuantile ? NAN : law_->quantile(q),
                   "The least x with P(X ≤ x) ≥ q."},
                  {"mean", "Mean", mean, "Of the law, exactly."},
                  {"variance", "Variance", variance, "Of the law, exactly."}},
      .notices = notices(),
      .hints = {{.key = "lower", .chosen = Numbers{lower_}},
                {.key = "upper", .chosen = Numbers{upper_}}}};
  const double error = std::isnan(variance) ? NAN : walks::meanOf(moments_, skewness).error;
  addMetric(report,
            {"sample_mean", "Sample mean", moments_.mean(), "Of the samples so far.", error});
  addMetric(report, {"sample_variance", "Sample variance", std::pow(moments_.deviation(), 2),
                     "Divides by n − 1."});
  for (const auto& metric : std::vector<Metric>{
           {"skewness", "Skewness", skewness, "Of the law, exactly."},
           {"excess_kurtosis", "Excess kurtosis", kurtosis, "It is 0 for a normal law."},
           {"strict_lower_tail", "P(X < a)", trusted(&StockLaw::below, lower_), "Without a."},
           {"strict_upper_tail", "P(X > b)", trusted(&StockLaw::above, upper_), "Without b."},
           {"upper_quantile", "Upper quantile at q", lostQuantile ? NAN : law_->upperQuantile(q),
            "The least x with P(X > x) ≤ q."},
           {"mgf", "M(t)", logGenerating < -700 ? NAN : std::exp(logGenerating),
            "The expectation of exp(tX)."},
           {"log_mgf", "ln M(t)", logGenerating, "It stays in range where M(t) would overflow."}}) {
    addQuietMetric(report, metric);
  }
  return report;
}

std::vector<ResultTable> OneLaw::tables(std::size_t /*maxRows*/) const {
  const auto atEnds = [&](double (StockLaw::*function)(double) const) {
    return Numbers{trusted(function, lower_), trusted(function, upper_)};
  };
  const auto [mean, variance, skewness, kurtosis] = law_->moments();
  const double t = settings_.number("t");
  const double logGenerating = law_->logGenerating(t);
  const bool outOfRange = std::isfinite(logGenerating) && std::abs(logGenerating) > 700;
  const auto generatingName = (outOfRange ? "ln M(" : "M(") + formatNumber(t, 6) + ")";
  return {{"tails",
           "At the two ends",
           {{"x", "x", Numbers{lower_, upper_}},
            {"density", law_->isDiscrete() ? "P(X = x)" : "Density", atEnds(&StockLaw::density)},
            {"less_than", "P(X < x)", atEnds(&StockLaw::below)},
            {"at_most", "P(X ≤ x)", atEnds(&StockLaw::atMost)},
            {"at_least", "P(X ≥ x)", atEnds(&StockLaw::atLeast)},
            {"greater_than", "P(X > x)", atEnds(&StockLaw::above)}}},
          {"moments",
           "Moments of the law",
           {{"moment", "Moment",
             Names{"mean", "variance", "deviation", "skewness", "excess kurtosis", generatingName}},
            {"value", "Value",
             Numbers{mean, variance, std::sqrt(variance), skewness, kurtosis,
                     outOfRange ? logGenerating : std::exp(logGenerating)}}}}};
}

std::unique_ptr<Lab> startOneLaw(const Inputs& inputs) { return std::make_unique<OneLaw>(inputs); }

}  // namespace converge::probability
