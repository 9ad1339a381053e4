#include "labs/shared/principal_plane.h"

#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "numerics/linear_algebra/eigen_iteration.h"
#include "numerics/optimization/design.h"

namespace converge {
namespace {

constexpr Index kMostSampledCells = 400'000;
constexpr Index kLeastSampledRows = 200;
// The cells visited while one axis is sought. Where variances nearly tie, either axis will do.
constexpr Index kMostVisits = 20'000'000;

// Power iteration on column j, kept orthogonal to the columns before it.
void findAxis(const Matrix& centred, Matrix& axes, Index j) {
  const Index most = std::clamp<Index>(kMostVisits / centred.size(), 10, 2000);
  // Where the rows lie on a line, this is all that is left of the second axis.
  const double shift = 1e-9 * (1 + centred.squaredNorm());
  for (Index step = 0; step < most; ++step) {
    const Vector before = axes.col(j);
    const Vector scores = centred * before;
    const Vector pulled = centred.transpose() * scores;
    axes.col(j) = pulled + shift * before;
    orthonormalise(axes, j);
    if ((axes.col(j) - before).norm() < 1e-10) break;
  }
  Index largest = 0;
  axes.col(j).cwiseAbs().maxCoeff(&largest);
  if (axes(largest, j) < 0) axes.col(j) *= -1;
}

}  // namespace

PrincipalPlane::PrincipalPlane(const Matrix& rows) : axes_(rows.cols(), 0) {
  const auto sampled = optimization::spreadRows(
      rows.rows(), std::max(kMostSampledCells / rows.cols(), kLeastSampledRows));
  Matrix centred = rows(sampled, Eigen::placeholders::all);
  mean_ = centred.colwise().mean();
  centred.rowwise() -= mean_.transpose();
  const double size = centred.cwiseAbs().maxCoeff();
  if (size > 0) centred /= size;

  const Index count = std::min<Index>(rows.cols(), 2);
  resizeIterate(axes_, count, 1);
  axes_.conservativeResizeLike(Matrix::Zero(rows.cols(), 2));
  for (Index j = 0; j < count; ++j) {
    findAxis(centred, axes_, j);
    const Vector scores = centred * axes_.col(j);
    shares_[j] = size > 0 ? scores.squaredNorm() / centred.squaredNorm() : 0;
  }
}

Matrix PrincipalPlane::project(const Matrix& rows) const {
  Matrix scores = Matrix::Zero(rows.rows(), 2);
  // Column by column, so that the mean comes off first without a copy of the rows.
  for (Index j = 0; j < rows.cols(); ++j) {
    for (Index axis = 0; axis < 2; ++axis) {
      scores.col(axis).array() += (rows.col(j).array() - mean_[j]) * axes_(j, axis);
    }
  }
  return scores;
}

std::string PrincipalPlane::axisLabel(Index axis) const {
  const double percent = std::round(100 * share(axis));
  return "PC" + std::to_string(axis + 1) + " (" + formatPercent(percent / 100) + ")";
}

}  // namespace converge
