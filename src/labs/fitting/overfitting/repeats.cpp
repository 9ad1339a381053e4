#include "labs/fitting/overfitting/repeats.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/fitting/overfitting/pictures.h"

namespace converge::overfitting {
namespace {

constexpr std::size_t kCurvesKept = 30;

}  // namespace

Repeats::Repeats(SharedDesign design, const Settings& settings, std::uint32_t seed)
    : design_(std::move(design)),
      shownDegree_(settings.integer("degree")),
      lambda_(settings.number("lambda")),
      wanted_(settings.integer("draws")),
      random_(seed, 1),
      sum_{Vector::Zero(shownDegree_)} {
  if (!design_->isWave()) {
    throw InputError(
        "Bias is measured against the true curve, so this experiment needs the simulated wave.");
  }
  const Matrix x = design_->xOf(design_->rows[Training]);
  features_ = design_->powers->of(x);
  truth_ = x.col(0);
  for (double& value : truth_) value = wave(value);
  std::vector<least_squares::Ridge> ridges;
  for (int degree = 1; degree <= design_->degree; ++degree) {
    ridges.push_back(design_->ridgeOf(features_.leftCols(degree)));
  }
  ridges_ = std::make_shared<const decltype(ridges)>(std::move(ridges));
  exact_ = predicted();
  fitted_.assign(design_->degree + 1, std::vector<RunningMoments>(truth_.size()));
}

Repeats::Fit Repeats::fit(int degree, const Vector& y) const {
  const double mean = y.mean();
  if (degree == 0) return {{}, mean};
  return {(*ridges_)[degree - 1].solve(y.array() - mean, lambda_), mean};
}

Vector Repeats::valuesOf(const Fit& fit) const {
  Vector values = Vector::Constant(truth_.size(), fit.intercept);
  for (Index j = 0; j < fit.weights.size(); ++j) values += fit.weights[j] * features_.col(j);
  return values;
}

void Repeats::step() {
  latestY_ = truth_;
  for (double& y : latestY_) y += design_->simulation->noise * random_.normal();
  for (int degree = 0; degree <= design_->degree; ++degree) {
    const auto drawn = fit(degree, latestY_);
    const Vector values = valuesOf(drawn);
    for (Index i = 0; i < values.size(); ++i) fitted_[degree][i].add(values[i]);
    if (degree == shownDegree_) recent_.push_back(drawn);
  }
  sum_ = {sum_.weights + recent_.back().weights, sum_.intercept + recent_.back().intercept};
  if (recent_.size() > kCurvesKept) recent_.erase(recent_.begin());
  varianceSoFar_.push_back(measured().variance[shownDegree_]);
}

void Repeats::add(Budget& budget, double bias, double variance) const {
  const auto n = static_cast<double>(truth_.size());
  budget.degree.push_back(static_cast<double>(budget.degree.size()));
  budget.bias.push_back(bias / n);
  budget.variance.push_back(variance / n);
  budget.total.push_back((bias + variance) / n + std::pow(design_->simulation->noise, 2));
}

Repeats::Budget Repeats::measured() const {
  Budget budget;
  for (const auto& values : fitted_) {
    double offset = 0;
    double variance = 0;
    for (Index i = 0; i < truth_.size(); ++i) {
      offset += std::pow(values[i].mean() - truth_[i], 2);
      variance += std::pow(values[i].deviation(), 2);
    }
    // The mean of the draws still wanders, which would pass for bias.
    add(budget, std::max(offset - variance / static_cast<double>(draws()), 0.0), variance);
  }
  return budget;
}

// The fit is linear in y. Its mean is the fit to the truth, and each singular direction lets
// through the share s²/(s² + λ) of the noise.
Repeats::Budget Repeats::predicted() const {
  Budget budget;
  for (int degree = 0; degree <= design_->degree; ++degree) {
    double directions = 1;
    for (const double value : degree > 0 ? (*ridges_)[degree - 1].singularValues() : Vector()) {
      directions += std::pow(value * value / (value * value + lambda_), 2);
    }
    add(budget, (valuesOf(fit(degree, truth_)) - truth_).squaredNorm(),
        directions * std::pow(design_->simulation->noise, 2));
  }
  return budget;
}

Report Repeats::report() const {
  const auto found = measured();
  const double bias = found.bias[shownDegree_];
  const double variance = found.variance[shownDegree_];
  Report report{
      draws() < 2 ? "Each draw measures the same wave with fresh noise, and is fitted anew."
                  : "Over " + formatCount(draws(), "draw") + ", the fits of degree " +
                        std::to_string(shownDegree_) + " lose more by " +
                        (bias > variance ? "bias: they agree with each other, and miss the truth."
                                         : "variance: they follow the noise of each draw."),
      {{"bias_squared", "Bias²", bias, "The mean squared gap between the mean fit and the truth."},
       {"exact_bias_squared", "Exact bias²", exact_.bias[shownDegree_],
        "That of the fit to data without noise."},
       {"variance", "Variance", variance, "Of the fitted values from draw to draw."},
       {"exact_variance", "Exact variance", exact_.variance[shownDegree_],
        "At λ = 0 it is σ²(p + 1)/n."},
       {"expected_error", "Error on new data", found.total[shownDegree_],
        "Bias² + variance + σ², for new measurements at the same x."}}};
  const auto least = std::ranges::min_element(found.total) - found.total.begin();
  report.metrics.push_back({"best_degree", "Best degree", draws() < 2 ? NAN : found.degree[least],
                            "Where that error is least."});
  return report;
}

std::vector<ResultTable> Repeats::tables(std::size_t) const {
  const auto found = measured();
  return {{"bias_variance",
           "Bias and variance",
           {{"degree", "Degree", found.degree},
            {"bias_squared", "Bias²", found.bias},
            {"exact_bias_squared", "Exact bias²", exact_.bias},
            {"variance", "Variance", found.variance},
            {"exact_variance", "Exact variance", exact_.variance},
            {"total", "Both + σ²", found.total}}}};
}

}  // namespace converge::overfitting
