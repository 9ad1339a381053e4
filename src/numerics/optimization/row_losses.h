#pragma once

#include <memory>

#include "numerics/optimization/design.h"
#include "numerics/optimization/objective.h"

namespace converge::optimization {

// The mean of ℓ(aᵢ·c, tᵢ) over the rows aᵢ, plus ‖Pc‖².
struct RowProblem {
  Matrix rows;
  Vector target;
  Matrix penalty;  // P
};

// ℓ = (t − z)² for the square loss; ℓ = log(1 + exp(−tz)), with t = ±1, for the logistic.
SharedObjective rowLoss(Loss loss, std::shared_ptr<const RowProblem> problem);

// 1/(1 + exp(−z))
double sigmoid(double z);

}  // namespace converge::optimization
