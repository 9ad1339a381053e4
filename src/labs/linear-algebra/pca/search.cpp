#include "labs/linear-algebra/pca/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::pca {
namespace {

// Past either of these, plain subspace iteration is not worth the wait.
constexpr double kMostPlainSteps = 2000;
constexpr double kMostPlainWork = 5e7;

// With this, the default seed happens to start far from the answer, which is worth watching.
constexpr std::uint32_t kSeedOffset = 481;

}  // namespace

Search::Search(std::shared_ptr<const Analysis> analysis, std::uint32_t seed)
    : analysis_(std::move(analysis)),
      seed_(seed + kSeedOffset),
      vectors_(analysis_->covariance().reduced().size(), 0) {}

void Search::configure(const Settings& settings) {
  const auto& spectrum = analysis_->spectrum();
  tolerance_ = settings.number("tolerance");
  mostSteps_ = settings.integer("max_steps");
  kept_ = std::min<Index>(settings.integer("components"), spectrum.rank());
  const Index wanted =
      settings.text("view") == "space" ? std::clamp<Index>(3, kept_, spectrum.rank()) : kept_;
  const auto method = chooseMethod(settings.text("method"), wanted);
  if (wanted == count() && method == method_) return;

  method_ = method;
  resizeIterate(vectors_, wanted, seed_);
  if (wanted > exact_.cols()) {
    exact_ = eigenvectors(analysis_->covariance().reduced(), spectrum, wanted);
  }
  traced_.clear();
  for (Index j = 0; j < std::min<Index>(wanted, kMostTraced); ++j) {
    traced_.push_back(j + 1 < Index{kMostTraced} ? j : slowestFrom(j));
  }
  history_ = History<TracedErrors>();
  measure();
}

void Search::step() {
  iterate(method_, analysis_->covariance().reduced(), analysis_->spectrum(), vectors_);
  ++steps_;
  measure();
}

Status Search::status() const {
  const auto& spectrum = analysis_->spectrum();
  for (Index j = 0; j < count(); ++j) {
    // Rounding in the matrix leaves its eigenvectors uncertain by this much.
    const double attainable = spectrum.resolution / spectrum.gap(j);
    if (errors_[j] <= std::max(tolerance_, attainable)) continue;
    return steps_ < mostSteps_ ? Status::Running : Status::Finished;
  }
  return Status::Converged;
}

Matrix Search::axes(Index count) const {
  return analysis_->oriented(analysis_->covariance().toAxes(vectors_.leftCols(count)));
}

double Search::capturedShare(Index j) const {
  const Vector axis = vectors_.col(j);
  return axis.dot(analysis_->covariance().reduced().times(axis)) /
         analysis_->spectrum().values.sum();
}

double Search::error() const { return count() > 0 ? errors_.maxCoeff() : NAN; }

double Search::expectedSteps() const {
  return std::min(stepsNeeded(method_, count()), static_cast<double>(mostSteps_));
}

Index Search::slowestFrom(Index first) const {
  Index slowest = first;
  for (Index j = first; j < count(); ++j) {
    if (rate(j) > rate(slowest)) slowest = j;
  }
  return slowest;
}

double Search::stepsNeeded(EigenMethod method, Index count) const {
  double steps = 1;
  for (Index j = 0; j < count; ++j) {
    const double rate = convergenceRate(method, analysis_->spectrum(), j);
    steps = std::max(steps, std::log(tolerance_) / std::log(rate));
  }
  return steps;
}

EigenMethod Search::chooseMethod(const std::string& name, Index count) const {
  if (name != "automatic") return name == "inverse" ? EigenMethod::Inverse : EigenMethod::Subspace;
  const double steps = stepsNeeded(EigenMethod::Subspace, count);
  const double work = steps * vectors_.rows() * count * count;
  return steps <= kMostPlainSteps && work <= kMostPlainWork ? EigenMethod::Subspace
                                                            : EigenMethod::Inverse;
}

void Search::measure() {
  errors_ = angleErrors(vectors_, exact_, analysis_->spectrum());
  TracedErrors record{};
  for (std::size_t i = 0; i < traced_.size(); ++i) record[i] = errors_[traced_[i]];
  history_.add(steps_, record);
}

}  // namespace converge::pca
