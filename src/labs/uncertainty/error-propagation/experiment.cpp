#include "labs/uncertainty/error-propagation/experiment.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::propagation {
namespace {

double finiteOrUndefined(double value) { return std::isfinite(value) ? value : NAN; }

double kurtosisOf(const SortedSample& sample, double mean, double sigma) {
  double sum = 0;
  for (const double value : sample.sorted()) {
    const double z = (value - mean) / sigma;
    sum += z * z * z * z;
  }
  return sum / static_cast<double>(sample.size());
}

// Compares the ends of the central 95 %, and the deviation, allowing four standard errors each.
bool departsFromGaussian(const SortedSample& sample, const Spread& spread, Estimate linear) {
  constexpr double kZ = 1.959964;
  constexpr double kErrorOfEnd = 2.67;
  const double rounding = 1e-14 * std::abs(linear.value);
  const double chance = 4 * kErrorOfEnd / std::sqrt(static_cast<double>(sample.size()));
  const double miss = std::max(std::abs(sample.quantile(0.025) - linear.value + kZ * linear.sigma),
                               std::abs(sample.quantile(0.975) - linear.value - kZ * linear.sigma));
  return miss > (0.25 + chance) * linear.sigma + rounding ||
         std::abs(spread.sigma - linear.sigma) >
             0.1 * linear.sigma + 4 * spread.sigmaError + rounding;
}

}  // namespace

Experiment::Experiment(const Inputs& inputs)
    : settings_(inputs.settings),
      seed_(inputs.seed),
      length_(settings_.number("draws")),
      problem_(std::make_shared<const Problem>(inputs)),
      result_(problem_->formula, problem_->table),
      random_(seed_, 0) {}

double Experiment::errorScale() const {
  return problem_->rows.empty() ? settings_.number("error_scale") : 1;
}

Estimate Experiment::linearise(std::uint32_t row) {
  result_.goTo(row);
  errors_.clear();
  contributions_.clear();
  const double scale = errorScale();
  for (const auto& term : result_.terms()) {
    errors_.push_back(scale * term.error);
    contributions_.push_back(scale * term.contribution());
  }
  if (!std::isfinite(result_.value())) return {NAN, NAN, NAN};
  return {result_.value(), finiteOrUndefined(problem_->errors->combined(contributions_)),
          finiteOrUndefined(worstCaseError(contributions_))};
}

double Experiment::prepare() {
  constexpr std::size_t kRowsAtOnce = 4000;
  const Rows& rows = problem_->rows;
  auto& [estimates, remarks, missing] = *rowResults_;
  const auto end = std::min(estimates.size() + kRowsAtOnce, rows.size());
  for (auto i = estimates.size(); i < end; ++i) {
    estimates.push_back(linearise(rows[i]));
    remarks.check(result_, rows[i]);
    if (std::isnan(estimates.back().value)) missing.push_back(rows[i]);
  }
  if (end < rows.size()) return static_cast<double>(end) / static_cast<double>(rows.size());
  beginDrawing();
  return 1;
}

// The row that was asked for, or the nearest that has a result, and best one with an error too.
void Experiment::chooseRow() {
  const Rows& rows = problem_->rows;
  const double wanted = settings_.number("row") - 1;
  std::pair<int, double> best = {3, 0};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Estimate& estimate = rowResults_->estimates[i];
    const std::pair rank = {std::isnan(estimate.value) + std::isnan(estimate.sigma),
                            std::abs(rows[i] - wanted)};
    if (rank >= best) continue;
    best = rank;
    row_ = rows[i];
  }
}

void Experiment::beginDrawing() {
  chooseRow();
  estimate_ = linearise(row_);
  if (std::isnan(estimate_.value)) {
    const auto fault = result_.fault();
    throw InputError((problem_->rows.empty() ? "The formula has no value at these inputs: "
                                             : "The formula has no value in any row: ") +
                     (fault ? fault->part + " " + fault->reason : "an input is missing") + ".");
  }
  for (std::size_t i = 0; i < errors_.size() && problem_->rows.empty(); ++i) {
    if (std::isfinite(errors_[i])) continue;
    throw InputError("The error of " + quoted(result_.readings()[i].name) +
                     " must be a number, and cannot be negative.");
  }
  shifts_.resize(errors_.size());
  survey();
  random_ = Random(seed_, 0);
  draws_ = 0;
  sample_ = {};
  moments_ = {};
  trace_ = {};
  spread_.reset();
}

// Draws of another stream place the histogram, so that its axes stand still while it fills.
void Experiment::survey() {
  constexpr int kDraws = 4000;
  Random random(seed_, 1);
  SortedSample pilot;
  for (int i = 0; i < kDraws; ++i) {
    if (const double value = drawValue(random); std::isfinite(value)) pilot.add(value);
  }
  const auto [value, sigma, worstCase] = estimate_;
  const double low = pilot.quantile(kOneSigmaTail);
  const double high = pilot.quantile(1 - kOneSigmaTail);
  const double reach = 2.5 * (high - low);
  // fmin and fmax pass over what is undefined.
  range_ = {std::fmin(std::fmax(pilot.quantile(0.002), low - reach), value - 4 * sigma),
            std::fmax(std::fmin(pilot.quantile(0.998), high + reach), value + 4 * sigma)};
  if (!(range_.high - range_.low > 1e-13 * std::abs(value))) {
    const double margin = value == 0 ? 1 : 0.1 * std::abs(value);
    range_ = {value - 1.01 * margin, value + margin};
  }
  const double width = (range_.high - range_.low) / kBins;
  std::size_t tallest = 1;
  for (int bin = 0; bin < kBins; ++bin) {
    const double from = range_.low + bin * width;
    tallest = std::max(tallest, pilot.countBetween(from, from + width));
  }
  tallestShare_ = static_cast<double>(tallest) / kDraws;
}

double Experiment::drawValue(Random& random) {
  problem_->errors->draw(random, shifts_);
  for (std::size_t i = 0; i < shifts_.size(); ++i) {
    shifts_[i] = contributions_[i] == 0 && std::isnan(errors_[i]) ? 0 : shifts_[i] * errors_[i];
  }
  return result_.valueWith(shifts_);
}

void Experiment::step() {
  constexpr std::size_t kDrawsShown = 1500;
  const double value = drawValue(random_);
  spread_.reset();
  if (++draws_ <= kDrawsShown)
    trace_.inputs.insert(trace_.inputs.end(), shifts_.begin(), shifts_.end());
  if (!std::isfinite(value)) return;
  const double width = range_.high - range_.low;
  sample_.add(value);
  moments_.add((value - estimate_.value) / width);
  const auto count = static_cast<double>(draws_);
  if (count < (trace_.draws.empty() ? 5 : 1.03 * trace_.draws.back())) return;
  trace_.draws.push_back(count);
  trace_.sigma.push_back(width * moments_.deviation());
}

// The same random numbers are drawn again, so the histogram bends smoothly under a slider.
void Experiment::update(const Settings& settings) {
  const auto differs = [&](const char* key) {
    return settings.number(key) != settings_.number(key);
  };
  const bool otherInputs = differs("row") || differs("error_scale");
  settings_ = settings;
  length_ = settings.number("draws");
  if (!otherInputs) return;
  const auto count = draws_;
  beginDrawing();
  while (draws_ < count) step();
}

const Spread& Experiment::spread() const {
  constexpr double kWildKurtosis = 50;
  constexpr std::size_t kFewestJudged = 200;
  if (spread_) return *spread_;
  const auto [value, sigma, worstCase] = estimate_;
  const auto count = static_cast<double>(sample_.size());
  const auto all = static_cast<double>(draws_);
  const double width = range_.high - range_.low;
  Spread& spread = spread_.emplace(Spread{.mean = value + width * moments_.mean(),
                                          .sigma = width * moments_.deviation(),
                                          .undefined = 1 - count / all});
  const double kurtosis = spread.sigma > 0 ? kurtosisOf(sample_, spread.mean, spread.sigma) : 1;
  const double relativeError = std::sqrt(std::max(kurtosis - 1, 2.0) / (4 * count));
  spread.sigmaError = spread.sigma * relativeError;
  spread.covered =
      std::isnan(sigma) ? NAN : sample_.countBetween(value - sigma, value + sigma) / all;
  spread.heavyTails =
      std::isinf(spread.sigma) || (kurtosis > kWildKurtosis && relativeError > 0.05);
  spread.notLinear = sample_.size() >= kFewestJudged &&
                     (spread.heavyTails || departsFromGaussian(sample_, spread, estimate_));
  if (spread.heavyTails) spread.mean = spread.sigma = spread.sigmaError = NAN;
  return spread;
}

}  // namespace converge::propagation
