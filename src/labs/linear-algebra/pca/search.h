#pragma once

#include <array>
#include <memory>

#include "lab/history.h"
#include "labs/linear-algebra/pca/analysis.h"

namespace converge::pca {

// The iteration that turns random axes into the leading components, and its record.
class Search {
 public:
  // The first two components, and the slowest of the rest.
  static constexpr std::size_t kMostTraced = 3;
  using TracedErrors = std::array<double, kMostTraced>;

  Search(std::shared_ptr<const Analysis> analysis, std::uint32_t seed);

  // Axes that are already there go on from where they are.
  void configure(const Settings& settings);
  void step();
  Status status() const;

  const Analysis& analysis() const { return *analysis_; }
  EigenMethod method() const { return method_; }
  std::int64_t steps() const { return steps_; }
  // The components asked for, as far as the rank allows.
  Index kept() const { return kept_; }
  // One more may be needed for the view in space.
  Index count() const { return vectors_.cols(); }
  // The first so many of the present axes, over the varying columns.
  Matrix axes(Index count) const;
  // The share of all variance that lies along the present axis j.
  double capturedShare(Index j) const;

  // The tangent of the largest angle between an axis and its component. NaN without axes.
  double error() const;
  double rate(Index j) const { return convergenceRate(method_, analysis_->spectrum(), j); }
  Index slowest() const { return slowestFrom(0); }
  // How many steps the rates predict from a random start, up to the limit.
  double expectedSteps() const;

  // The record starts afresh when the method or the number of axes changes.
  const std::vector<Index>& traced() const { return traced_; }
  const History<TracedErrors>& history() const { return history_; }

 private:
  Index slowestFrom(Index first) const;
  double stepsNeeded(EigenMethod method, Index count) const;
  EigenMethod chooseMethod(const std::string& name, Index count) const;
  void measure();

  std::shared_ptr<const Analysis> analysis_;
  std::uint32_t seed_;
  EigenMethod method_ = EigenMethod::Subspace;
  double tolerance_ = 0;
  std::int64_t mostSteps_ = 0;
  Index kept_ = 0;
  // In the coordinates of the reduced covariance. The exact vectors only measure the error.
  Matrix vectors_;
  Matrix exact_;
  Vector errors_;
  std::int64_t steps_ = 0;
  std::vector<Index> traced_;
  History<TracedErrors> history_;
};

}  // namespace converge::pca
