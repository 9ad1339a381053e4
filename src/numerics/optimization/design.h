#pragma once

#include <vector>

#include "numerics/optimization/factorizations.h"

namespace converge::optimization {

enum class Loss { Square, Logistic };

// The data of a linear model, freed of its units.
struct Design {
  Loss loss = Loss::Square;
  // Z: each column of x, less its mean, over its root-mean-square deviation.
  Matrix columns;
  Vector means, scales;
  // y treated alike, or ±1 for the two classes.
  Vector target;
  double targetMean = 0, targetScale = 1;
  // The triangular R with RᵀR = ZᵀZ/n.
  Matrix root;
  // A singular value of R below this is rounding, and its direction is not determined.
  double resolution = 0;
  // Changes of the slopes, in the data's units, that leave the fit as it is: one in each column.
  Matrix undetermined;
};

// No column of x may be constant. For logistic loss, y is 0 or 1.
Design makeDesign(Loss loss, Matrix x, Vector y);

// Coordinates c in which the quadratic ‖Zv‖²/n + ‖ridge ∘ v‖² is the round ‖c‖².
struct Whitening {
  // Dividing v by these gives the quadratic a unit diagonal,
  Vector lengths;
  // and this symmetric pair takes c to those coordinates and back.
  Matrix fromRound, toRound;
  bool fullRank = true;
};

Whitening whiten(const Design& design, const Vector& ridge);

using RowIndices = std::vector<Index>;

// All the rows or, if there are too many, some from every part of the data.
RowIndices spreadRows(Index count, Index most);

}  // namespace converge::optimization
