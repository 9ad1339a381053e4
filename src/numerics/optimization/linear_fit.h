#pragma once

#include <functional>
#include <memory>

#include "numerics/optimization/row_losses.h"

namespace converge::optimization {

// The coordinates in which the optimiser moves. They change its path, never the minimiser.
enum class Scaling {
  None,         // the weights themselves
  Standardize,  // each column centred, and of unit curvature
  Whiten,       // the columns decorrelated as well
};

// (Σ ℓ + λ‖w‖²)/n for the model w₀ + x·w. The penalty is on the slopes, in the data's own units.
//
// Whatever the scaling, the sums are taken in whitened coordinates c, where nothing cancels, and
// the stopping test is applied there, where the data's units cannot make a gradient look small.
class LinearFit : public Objective {
 public:
  LinearFit(std::shared_ptr<const Design> design, double lambda, Scaling scaling);

  // One Newton step towards the optimum that a run is compared with; true when there is no more
  // to do. Until then, and if the loss has no minimum and this is never called, none is known.
  bool seekOptimum();

  double value(const Vector& u) const override;
  Vector gradient(const Vector& u) const override;
  Matrix hessian(const Vector& u) const override;
  Vector batchGradient(const Vector& u, int size, Random& random) const override;
  double slope(const Vector& gradient) const override;
  double gap(const Vector& u) const override;
  Vector nearestMinimum(const Vector& u) const override;
  // The largest relative error of a weight.
  double miss(const Vector& u) const override;

  // In the data's units, the intercept first. Of equally good weights, those of least norm.
  Vector weights(const Vector& u) const;
  // w₀ + x·w for these rows of the data.
  Vector predictions(const Vector& u, const RowIndices& rows) const;
  // Turns a value of this objective into the loss in the data's units.
  double lossUnit() const;
  // The point at which this objective has the weights that the other has at u.
  Vector pointFrom(const LinearFit& other, const Vector& u) const;
  // The objective from at most so many rows, tilted to have the true value and gradient at u.
  std::function<double(const Vector&)> sketch(const Vector& u, Index mostRows) const;

 private:
  void chooseCoordinates(const Whitening& whitening);
  void acceptOptimum();
  Vector whitened(const Vector& u) const { return toWhite_ * u + whiteOrigin_; }
  Vector pulledBack(const Vector& whiteGradient) const;

  std::shared_ptr<const Design> design_;
  Scaling scaling_;
  std::shared_ptr<const RowProblem> problem_;
  SharedObjective white_;
  // f(u) = unit × white(c), with c = toWhite·u + whiteOrigin.
  double unit_ = 1;
  Matrix toWhite_, fromWhite_;
  Vector whiteOrigin_;
  // Between c and the weights of the standardised columns; and from c to the data's units.
  Matrix toStandard_, fromStandard_, toWeights_;
  // How much the penalty holds back each weight: 1 for not at all.
  Vector shrinkage_;
  bool fullRank_ = true;
  Vector optimum_;  // in c
  double least_ = 0;
  int newtonSteps_ = 0;
  int smallSteps_ = 0;
};

}  // namespace converge::optimization
