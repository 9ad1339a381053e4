#pragma once

#include <Eigen/SparseCore>

#include "numerics/linear_algebra/matrix.h"

namespace converge::imaging {

using SparseMatrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;

// The loss ‖y − Xw‖² + λ‖Pw‖². The matrices must outlive whatever works on it.
struct PenalisedSystem {
  const SparseMatrix* x = nullptr;
  const SparseMatrix* penalty = nullptr;
  Vector y;
  double lambda = 0;
};

}  // namespace converge::imaging
