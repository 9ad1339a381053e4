#pragma once

#include <memory>
#include <vector>

#include "numerics/fitting/local_model.h"

namespace converge::fitting {

// Looks for the lowest minimum. Each guess gets its linear parameters by least squares, and the few
// best are then followed downhill. The problem must outlive the search.
class StartSearch {
 public:
  StartSearch(const FitProblem& problem, Freedom freedom, std::vector<Vector> guesses);

  // Tries one guess, or follows one. If it is broken off in a Rehearsal, nothing has changed.
  void step();
  bool done() const { return next_ == guesses_.size() + followed_; }
  double progress() const { return static_cast<double>(next_) / (guesses_.size() + followed_); }
  // Its cost is infinite if the curve had a value at no guess.
  const Point& best() const { return best_; }

 private:
  Point withLinearSolved(const FitProblem& problem, Vector at) const;
  void follow(const Point& guess);

  const FitProblem* problem_;
  // The same data with fixed Gaussian errors, for which one step solves for the linear parameters.
  std::shared_ptr<const FitProblem> plain_;
  Freedom freedom_;
  std::vector<Point> guesses_;
  std::size_t followed_;
  std::size_t next_ = 0;
  Point best_;
};

}  // namespace converge::fitting
