#pragma once

#include <memory>

#include "numerics/classification/cholesky.h"
#include "numerics/classification/losses.h"

namespace converge::classification {

// Rows in the coordinates of a Basis.
struct Examples {
  Matrix rows;
  Labels labels;
};

// The weights c, a column for each score, and what follows from them.
struct Iterate {
  Matrix weights, scores, gradient;
  double value = 0;
};

// L(c) = (Σ ℓ + λ‖w‖²)/n, where w = Tc are the weights of the features in the data's units.
class Risk {
 public:
  // The rows are those from which the basis with the transform T was made.
  Risk(std::shared_ptr<const Examples> examples, const Matrix& transform, Loss loss, Index scores,
       double lambda);

  Loss loss() const { return loss_; }
  Index scores() const { return scores_; }
  const Examples& examples() const { return *examples_; }

  Iterate at(Matrix weights) const;
  double value(const Matrix& weights, const Matrix& scores) const;

  // B⁻¹g, for a matrix B that the Hessian never exceeds, and that is the square loss's Hessian.
  Matrix boundedStep(const Matrix& gradient) const { return bound_.solve(gradient); }

  struct NewtonStep {
    Matrix step;  // H⁻¹g
    bool resolved;
  };
  NewtonStep newtonStep(const Iterate& at) const;
  // The operations that one such step takes.
  double newtonWork() const;
  // For the logistic loss with a single score.
  Matrix hessian(const Iterate& at) const;

 private:
  Matrix weightedGram(const Vector& weights) const;
  NewtonStep softmaxStep(const Iterate& at) const;

  std::shared_ptr<const Examples> examples_;
  Loss loss_;
  Index scores_;
  Matrix penalty_;  // the Hessian of λ‖w‖²/n
  Cholesky bound_;
};

}  // namespace converge::classification
