#include "numerics/optimization/factorizations.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>
#include <cmath>

namespace converge::optimization {

Vector eigenvalues(const Matrix& symmetric) {
  return Eigen::SelfAdjointEigenSolver<Matrix>(symmetric, Eigen::EigenvaluesOnly).eigenvalues();
}

Vector solveSymmetric(const Matrix& symmetric, const Vector& b) {
  // A unit diagonal keeps the units of the unknowns from deciding which directions vanish.
  const Vector scale = symmetric.diagonal().unaryExpr(
      [](double entry) { return entry == 0 ? 1 : 1 / std::sqrt(std::abs(entry)); });
  const Matrix balanced = scale.asDiagonal() * symmetric * scale.asDiagonal();
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(balanced);
  const double vanishing = 1e-14 * solver.eigenvalues().cwiseAbs().maxCoeff();
  Vector x = Vector::Zero(b.size());
  for (Index k = 0; k < b.size(); ++k) {
    const double value = solver.eigenvalues()[k];
    if (std::abs(value) <= vanishing) continue;
    const Vector direction = scale.cwiseProduct(solver.eigenvectors().col(k));
    x += direction * (direction.dot(b) / value);
  }
  return x;
}

Matrix triangularFactor(const Matrix& tall) {
  const Eigen::HouseholderQR<Matrix> qr(tall);
  return qr.matrixQR().topRows(tall.cols()).triangularView<Eigen::Upper>();
}

Matrix leastSquares(const Matrix& tall, const Matrix& b) {
  return Eigen::HouseholderQR<Matrix>(tall).solve(b);
}

SingularSystem singularSystem(const Matrix& square) {
  const Eigen::JacobiSVD<Matrix, Eigen::NoQRPreconditioner> svd(square, Eigen::ComputeFullV);
  return {svd.singularValues(), svd.matrixV()};
}

}  // namespace converge::optimization
