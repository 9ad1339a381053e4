#include "numerics/classification/basis.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/classification/cholesky.h"
#include "numerics/linear_algebra/graded_svd.h"

namespace converge::classification {
namespace {

// Files seldom carry more digits than this.
constexpr double kRounding = 1e-14;
constexpr Index kRowsPerStep = 128;

double medianOf(std::vector<double>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

Matrix columnsOf(const Matrix& matrix, const std::vector<Index>& chosen) {
  Matrix columns(matrix.rows(), chosen.size());
  for (Index j = 0; j < columns.cols(); ++j) columns.col(j) = matrix.col(chosen[j]);
  return columns;
}

}  // namespace

Basis::Basis(Index features) : spreads_(features), noise_(features), waiting_(features) {
  std::iota(waiting_.begin(), waiting_.end(), 0);
}

double Basis::step(const Matrix& x) {
  if (measured_ < x.cols()) {
    measure(x, measured_++);
    if (measured_ == x.cols()) startFactoring(x);
  } else if (absorbed_ < x.rows()) {
    const Index count = std::min(kRowsPerStep, x.rows() - absorbed_);
    absorbRows(factor_, x.middleRows(absorbed_, count).rowwise() - origin_.transpose());
    absorbed_ += count;
  } else {
    eliminate();
    if (waiting_.empty()) {
      shortenWeights();
      return 1;
    }
  }
  return 0.8 * absorbed_ / x.rows() + 0.2 * std::ssize(independent_) / (x.cols() + 1);
}

void Basis::measure(const Matrix& x, Index j) {
  if (j == 0) remoteness_ = Vector::Zero(x.rows());
  std::vector<double> values(x.col(j).begin(), x.col(j).end());
  const Vector distances = (x.col(j).array() - medianOf(values)).abs();
  values.assign(distances.begin(), distances.end());
  std::erase(values, 0.0);
  spreads_[j] = std::max(medianOf(values), 1e-9 * distances.maxCoeff());
  if (spreads_[j] > 0) remoteness_ += (distances / spreads_[j]).cwiseAbs2();
  // Under a huge offset, what variation there is must be meant.
  noise_[j] = std::min(kRounding * (x.col(j).norm() + distances.norm()), 1e-4 * distances.norm());
}

void Basis::startFactoring(const Matrix& x) {
  Index central = 0;
  remoteness_.minCoeff(&central);
  origin_ = x.row(central);
  factor_ = Matrix::Zero(x.cols(), x.cols());
  recipes_ = Matrix::Identity(x.cols(), x.cols());
}

// Taking the longest column first, in the data's units, lets the penalty ‖Tc‖² keep its digits
// however much the units differ.
void Basis::eliminate() {
  Index pivot = 0;
  double longest = 0;
  std::erase_if(waiting_, [&](Index j) {
    const double length = factor_.col(j).norm();
    if (length <= noise_[j]) {
      dependent_.push_back(j);
      return true;
    }
    if (length > longest) {
      longest = length;
      pivot = j;
    }
    return false;
  });
  if (waiting_.empty()) return;

  std::erase(waiting_, pivot);
  independent_.push_back(pivot);
  factor_.col(pivot) /= longest;
  recipes_.col(pivot) /= longest;
  for (const Index j : waiting_) {
    const double along = factor_.col(pivot).dot(factor_.col(j));
    factor_.col(j) -= along * factor_.col(pivot);
    recipes_.col(j) -= along * recipes_.col(pivot);
    noise_[j] = std::hypot(noise_[j], along / longest * noise_[pivot]);
  }
}

// The recipe of a dependent column changes no score, so T is made orthogonal to those.
void Basis::shortenWeights() {
  transform_ = columnsOf(recipes_, independent_) * std::sqrt(absorbed_);
  if (!dependent_.empty() && !independent_.empty()) {
    const Matrix idle = columnsOf(recipes_, dependent_);
    const Matrix shares = Cholesky(idle.transpose() * idle).solve(idle.transpose() * transform_);
    transform_.noalias() -= idle * shares;
  }
  factor_ = recipes_ = Matrix();
}

Matrix Basis::coordinatesOf(const Matrix& x) const {
  const Matrix centred = x.rowwise() - origin_.transpose();
  const Matrix product = centred * transform_;
  Matrix coordinates = Matrix::Ones(x.rows(), transform_.cols() + 1);
  coordinates.rightCols(product.cols()) = product;
  return coordinates;
}

Matrix Basis::inDataUnits(const Matrix& c) const {
  const Matrix slopes = transform_ * Matrix(c.bottomRows(transform_.cols()));
  Matrix weights(slopes.rows() + 1, c.cols());
  weights.bottomRows(slopes.rows()) = slopes;
  for (Index k = 0; k < c.cols(); ++k) weights(0, k) = c(0, k) - origin_.dot(slopes.col(k));
  return weights;
}

}  // namespace converge::classification
