#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "lab/parameter.h"
#include "labs/shared/typed_objective.h"
#include "numerics/sampling/known_targets.h"

namespace converge::mcmc {

// A typed energy. Where it has no finite value, the probability is zero.
class TypedTarget : public sampling::KnownTarget {
 public:
  enum class Flaw { None, Improper, HeavyTails, Unresolved };

  struct Mode {
    optimization::Basin basin;
    // Its share of the probability, were each mode a Gaussian.
    double share = 0;
  };

  // What a search and quadrature say of the target at one temperature, in the formula's units.
  struct Analysis {
    double temperature = 1;
    // The likeliest first.
    std::vector<Mode> modes;
    std::vector<sampling::Grid> windows;
    // Exact only in one and two dimensions.
    std::vector<sampling::Marginal> marginals;
    Flaw flaw = Flaw::None;
    // Along which the flaw shows.
    std::size_t flawedAxis = 0;
  };

  // Throws an InputError if no place is found where the formula has a value.
  explicit TypedTarget(std::string_view text);

  // These five are in units of the target's width, so that ordinary step sizes suit any formula.
  std::size_t dimension() const override { return units_.size(); }
  double energy(std::span<const double> at) const override;
  void gradient(std::span<const double> at, std::span<double> slope) const override;
  sampling::Marginal marginal(std::size_t axis, double temperature) const override;
  sampling::Grid window(std::size_t axis, double temperature) const override;

  const TypedObjective& objective() const { return objective_; }
  const Numbers& units() const { return units_; }
  Vector inFormulaUnits(std::span<const double> at) const;
  // Valid until the next call.
  const Analysis& analysis(double temperature) const;
  // Draws a start towards the chain's own mode until it is no longer hopelessly high.
  sampling::Position usableStart(sampling::Position start, std::size_t chain,
                                 double temperature) const;

 private:
  std::span<const double> unscaled(std::span<const double> at) const;

  TypedObjective objective_;
  Numbers units_;
  mutable Numbers point_;
  mutable std::deque<Analysis> recent_;
};

TypedTarget::Analysis analyse(const TypedObjective& energy, double temperature);

}  // namespace converge::mcmc
