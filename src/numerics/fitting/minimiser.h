#pragma once

#include "numerics/fitting/local_model.h"

namespace converge::fitting {

struct MarquardtOptions {
  double firstDamping = 1;
  // After so many steps, or once no step helps, the linear parameters are solved for at every
  // trial (variable projection). That straightens the long, bent valleys of exponential models.
  int plainSteps = 60;
};

// Lowers the cost of a fit, a step at a time. The problem must outlive it.
class Minimiser {
 public:
  Minimiser(const FitProblem& problem, const Vector& start, Freedom freedom,
            MarquardtOptions options = {});

  // Levenberg–Marquardt: raises the damping λ until a step lowers the cost, and takes that step.
  void marquardtStep();
  // Gradient descent, with a rate in units of one over the greatest curvature.
  void descentStep(double rate);
  // Marquardt steps, until it has converged, has stalled or has taken so many.
  void run(int mostSteps, double tolerance);

  // What is left of the way is under `tolerance` standard errors, or is lost in rounding.
  bool hasConverged(double tolerance) const;
  // No Marquardt step lowers the cost.
  bool hasStalled() const { return stalled_; }
  const LocalModel& model() const { return model_; }
  const Point& point() const { return model_.point(); }
  double damping() const { return damping_; }
  int steps() const { return steps_; }

 private:
  bool searchDamping();
  bool tryStep(const LocalModel::Step& step);

  const FitProblem* problem_;
  Freedom freedom_;
  LocalModel model_;
  Vector scales_;
  double damping_;
  int plainSteps_;
  int steps_ = 0;
  bool stalled_ = false;
  // The latest step of descent was too short to change any digit.
  bool resting_ = false;
};

}  // namespace converge::fitting
