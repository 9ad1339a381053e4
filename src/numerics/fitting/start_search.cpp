#include "numerics/fitting/start_search.h"

#include <algorithm>
#include <utility>

#include "numerics/fitting/minimiser.h"

namespace converge::fitting {
namespace {

constexpr std::size_t kMostFollowed = 8;

Observations withPlainErrors(Observations data) {
  if (std::exchange(data.counts, false)) {
    for (const double count : data.y) data.errors.push_back(std::sqrt(count + 1));
  }
  data.errorsOfX.clear();
  return data;
}

Point descended(const FitProblem& problem, const Vector& from, const Freedom& freedom) {
  Minimiser minimiser(problem, from, freedom, {.firstDamping = 0.01, .plainSteps = 0});
  minimiser.run(30, 1e-3);
  return minimiser.point();
}

}  // namespace

StartSearch::StartSearch(const FitProblem& problem, Freedom freedom, std::vector<Vector> guesses)
    : problem_(&problem),
      plain_(std::make_shared<FitProblem>(problem.on(withPlainErrors(problem.observations())))),
      freedom_(std::move(freedom)),
      followed_(std::min(kMostFollowed, guesses.size())),
      best_{guesses.front()} {
  for (auto& guess : guesses) guesses_.push_back({std::move(guess)});
}

void StartSearch::step() {
  if (next_ < guesses_.size()) {
    guesses_[next_] = withLinearSolved(*plain_, guesses_[next_].at);
  } else {
    const auto lowest = std::ranges::min_element(guesses_, {}, &Point::cost);
    if (std::isfinite(lowest->cost)) follow(*lowest);
    lowest->cost = INFINITY;
  }
  ++next_;
}

// From zero, so that no digits are lost to a guess of the wrong size.
Point StartSearch::withLinearSolved(const FitProblem& problem, Vector at) const {
  for (const Index k : freedom_.linear) at[k] = 0;
  return refitted(problem, at, freedom_.linear);
}

void StartSearch::follow(const Point& guess) {
  Vector at = descended(*plain_, guess.at, freedom_).at;
  // Least squares can take a background below zero, where no count can come from. Lift it.
  auto lifted = plain_->observations();
  for (int round = 0; round < 10 && std::isinf(problem_->cost(at)); ++round) {
    for (double& y : lifted.y) y += std::pow(3, round) / 2;
    at = withLinearSolved(plain_->on(lifted), at).at;
  }
  const auto& data = problem_->observations();
  const bool isPlain = !data.counts && data.errorsOfX.empty();
  const auto end = isPlain ? Point{at, problem_->cost(at)} : descended(*problem_, at, freedom_);
  // Of equal minima, the one from the best guess is kept.
  if (end.cost < (1 - 1e-5) * best_.cost) best_ = end;
}

}  // namespace converge::fitting
