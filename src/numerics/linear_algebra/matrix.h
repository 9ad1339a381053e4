#pragma once

#include <Eigen/Core>

namespace converge {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

}  // namespace converge
