#pragma once

#include <memory>
#include <vector>

#include "numerics/fitting/family.h"
#include "numerics/fitting/fit_problem.h"

namespace converge::fitting {

// ρ = f(θ, x)/Z(θ) for any curve f, with Z from a quadrature rule that is the same for every θ.
// Where f is not a positive number, the density is zero.
class NormalisedFamily : public Family {
 public:
  // The rule is finest among the landmarks, which are sorted values of x that span the bulk of the
  // density. Either end may be infinite.
  NormalisedFamily(std::shared_ptr<const Curve> curve, int dimension, double low, double high,
                   std::span<const double> landmarks);

  int dimension() const override { return dimension_; }
  double logLikelihood(const Theta& theta, Sample sample) const override;
  Score score(const Theta& theta, Sample sample) const override;
  void densities(const Theta& theta, std::span<double> places) const override;
  double normaliser(const Theta& theta) const;
  const Curve& curve() const { return *curve_; }

 private:
  struct Node {
    double place, weight;
  };

  void addPanel(double from, double to);
  void addTail(double from, double end, double scale);
  double height(const Theta& theta, double x) const;
  // The gradient of log f by θ, where f has this height.
  Theta logSlopes(const Theta& theta, double x, double height) const;

  std::shared_ptr<const Curve> curve_;
  int dimension_;
  std::vector<Node> nodes_;
};

}  // namespace converge::fitting
