#pragma once

#include <array>
#include <vector>

#include "labs/fitting/curve-fit/scene.h"
#include "numerics/fitting/minimiser.h"
#include "numerics/fitting/profile.h"

namespace converge::curve_fit {

// The rises of χ² that enclose 68.3 % and 95.4 % of a Gaussian in two variables.
inline constexpr std::array kRises{2.2957, 6.1801};

// What can be said once the minimiser has stopped.
struct Outcome {
  bool converged = false;
  // The search before the fit found a lower minimum, and a far lower one.
  bool beaten = false;
  bool farBeaten = false;
  // Counts only: the curve is held up by zero in some empty bin.
  bool touchesZero = false;
  double degrees = 0;
  // The rise of the cost at one standard error. NaN where the data gives no noise level.
  double unit = NAN;
  // The chance of a greater cost, if the model and the error bars are right.
  double pValue = NAN;
  // Scaled to the noise level.
  fitting::Uncertainty uncertainty;
  // Whether the cost can be followed upwards: it is above rounding, and the points are not too
  // many.
  bool traceable = false;
  // For the first so many free parameters.
  std::vector<fitting::Limits> limits;
  // One for each of kRises, or none where the points are too many.
  std::vector<fitting::Contour> contours;
  Indexes contouredPair;
  Notices notices;

  bool isDetermined(Index parameter) const {
    return std::ranges::count(uncertainty.undetermined, parameter) == 0;
  }
  bool hasErrors() const { return converged && !std::isnan(unit); }
  bool isSound() const { return converged && uncertainty.undetermined.empty() && !farBeaten; }
};

Outcome outcomeOf(const Scene& scene, const fitting::Minimiser& minimiser, bool converged,
                  const fitting::Point& lowest);

// NaN stands for whatever is not known.
struct Estimate {
  double value = NAN;
  double error = NAN;
  double low = NAN;
  double high = NAN;
};

std::vector<Estimate> estimatesOf(const Scene& scene, const Vector& at, const Outcome& outcome);

// Where the limits show that an error bar does not tell the whole story.
Notices noticesOnLimits(const Scene& scene, const Vector& at, const Outcome& outcome);

}  // namespace converge::curve_fit
