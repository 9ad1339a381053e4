#include "labs/fitting/regression/intake.h"

#include <algorithm>
#include <cmath>

namespace converge::regression {
namespace {

constexpr double kStepsToWatch = 40;
// In multiplications of wide numbers: about 15 ms.
constexpr double kWorkPerStep = 2e6;
// Solving costs terms³, so a larger model is solved only once all its rows are in.
constexpr std::size_t kMostTermsFollowed = 32;

}  // namespace

Intake::Intake(const Inputs& inputs)
    : fit_{std::make_shared<const Problem>(inputs), inputs.settings.number("lambda")},
      factor_(fit_.problem->basis) {
  const auto rows = static_cast<double>(fit_.problem->rows.size());
  batch_ = static_cast<std::size_t>(
      std::ceil(std::min(rows / kStepsToWatch, kWorkPerStep / workPerRow())));
}

double Intake::workPerRow() const { return std::pow(fit_.problem->terms.size() + 3, 2); }

bool Intake::isQuick() const {
  const auto& problem = *fit_.problem;
  return problem.terms.size() <= kMostTermsFollowed &&
         workPerRow() * static_cast<double>(problem.rows.size()) <= 2 * kWorkPerStep;
}

std::size_t Intake::followedTerm() const {
  const auto& problem = *fit_.problem;
  const auto last = problem.terms.size() - 1;
  return problem.hasOneX() ? last : std::min(problem.firstSlope(), last);
}

void Intake::step() {
  const auto& problem = *fit_.problem;
  const auto waiting = std::span(problem.rows).subspan(fit_.rows);
  const auto sample = problem.gather(waiting.first(std::min(batch_, waiting.size())));
  factor_.add(sample.x, sample.y, sample.sigma);
  fit_.rows = factor_.rows();
  if (problem.terms.size() > kMostTermsFollowed && !fit_.isComplete()) return;

  fit_.solution.emplace(factor_, fit_.lambda);
  if (!fit_.solution->isAccurate()) fit_.solution.reset();
  const auto term = followedTerm();
  const bool isSettled = fit_.isDetermined(term) || fit_.rows >= problem.terms.size();
  history_.add(static_cast<std::int64_t>(fit_.rows),
               {isSettled ? fit_.coefficient(term) : NAN, fit_.error(term)});
}

}  // namespace converge::regression
