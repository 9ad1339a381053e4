#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/function.h"
#include "numerics/optimization/survey.h"

namespace converge {

// A typed formula as a loss or an energy. Its facts are what a search from many places has found.
class TypedObjective : public optimization::Objective {
 public:
  // Throws an InputError if no place is found where the formula has a value.
  explicit TypedObjective(std::string_view text);

  double value(const Vector& w) const override;
  Vector gradient(const Vector& w) const override;
  // Zero in place of the infinite curvature of a cusp.
  Matrix hessian(const Vector& w) const override;

  const formula::Function& function() const { return function_; }
  // Lowest first.
  const std::vector<optimization::Rest>& rests() const { return rests_; }
  // The few that are closest to the usual start. The curvatures m and L describe them.
  std::vector<Vector> nearbyMinima() const;
  // Takes note of where going downhill from this point leads.
  void explore(const Vector& from);

  // "x = 1.5" or "(x, y) = (1.5, 2)"
  std::string describe(const Vector& w) const;
  // "at x = −1, log(x) takes the logarithm of a negative number", where f or its slope has no
  // value.
  std::string whyUndefined(const Vector& w) const;

 private:
  void chooseStart(std::vector<Vector> seeds);
  void measureCurvature(const Vector& from, const Vector& to);

  formula::Function function_;
  std::vector<optimization::Rest> rests_;
};

}  // namespace converge
