#include "numerics/linear_algebra/eigensystem.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/linear_algebra/power_iteration.h"
#include "numerics/linear_algebra/shaken_spectrum.h"
#include "numerics/optimization/factorizations.h"

namespace converge {
namespace {

constexpr Index kEntriesPerSlice = 8'000'000;
constexpr Index kValuesPerSlice = 100;
// Rounding splits three copies of an eigenvalue that has one vector by about 10⁻⁵.
constexpr double kWidestSplit = 1e-4;

optimization::SingularSystem shiftedSystem(Matrix a, double value) {
  a.diagonal().array() -= value;
  return optimization::singularSystem(a);
}

}  // namespace

bool isSymmetric(const Matrix& square) {
  for (Index j = 0; j < square.cols(); ++j) {
    for (Index i = 0; i < j; ++i) {
      const double beside = std::sqrt(std::abs(square(i, i) * square(j, j)));
      const double size = std::abs(square(i, j)) + beside;
      if (std::abs(square(i, j) - square(j, i)) > 1e-14 * size) return false;
    }
  }
  return true;
}

Eigensystem::Eigensystem(std::shared_ptr<const Matrix> square)
    : a_(std::move(square)), size_(std::sqrt(a_->cwiseProduct(a_->transpose()).cwiseAbs().sum())) {
  if (a_->rows() > 1 && isSymmetric(*a_)) reduction_.emplace(*a_);
}

double Eigensystem::advance() {
  const bool small = a_->rows() <= kMostWithVectors;
  Eigenvalues values;
  const double share = reduction_ ? advanceSymmetric(values) : advanceGeneral(values);
  if (share < 1) return share;
  for (const auto& value : values) modes_.push_back({value});
  for (std::size_t j = 0; small && !reduction_ && j < modes_.size(); ++j) mergeSplitCopies(j);
  for (auto& [value, vector, defective] : modes_) {
    if (std::abs(value.imag()) <= resolution()) value = value.real();
    if (std::abs(value) <= resolution() / 100) value = 0;
  }
  if (small) findVectors();
  reduction_.reset();
  generalSearch_.reset();
  return 1;
}

// These two fill the values when they return 1.
double Eigensystem::advanceSymmetric(Eigenvalues& values) {
  for (Index i = 0; i <= kEntriesPerSlice / a_->size() && !reduction_->done(); ++i) {
    reduction_->step();
  }
  if (!reduction_->done()) return 0.99 * reduction_->progress();
  if (!symmetricSearch_) symmetricSearch_.emplace(reduction_->tridiagonal());
  for (Index i = 0; i < kValuesPerSlice && !symmetricSearch_->done(); ++i) symmetricSearch_->step();
  if (!symmetricSearch_->done()) return 0.99;
  for (const double value : symmetricSearch_->values()) values.emplace_back(value);
  sortByModulus(values);
  return 1;
}

double Eigensystem::advanceGeneral(Eigenvalues& values) {
  if (!generalSearch_) generalSearch_.emplace(*a_);
  // A sweep costs some ten times as much as a reflection of a symmetric matrix.
  for (Index i = 0; i <= kEntriesPerSlice / 10 / a_->size() && !generalSearch_->done(); ++i) {
    generalSearch_->step();
  }
  if (!generalSearch_->done()) return generalSearch_->progress();
  values = generalSearch_->values();
  return 1;
}

// The copies of a split eigenvalue lie in a ring, and its centre is right to the last digits.
void Eigensystem::mergeSplitCopies(std::size_t first) {
  std::vector<Mode*> ring;
  std::complex<double> centre = 0;
  for (auto& mode : modes_) {
    if (std::abs(mode.value - modes_[first].value) > kWidestSplit * size_) continue;
    ring.push_back(&mode);
    centre += mode.value;
  }
  centre /= static_cast<double>(ring.size());
  if (ring.size() < 2 || std::abs(centre.imag()) > resolution()) return;
  const double radius = std::abs(modes_[first].value - centre);
  for (const Mode* mode : ring) {
    if (std::abs(std::abs(mode->value - centre) - radius) > radius / 2) return;
  }
  if (radius > 10 * size_ * std::pow(1e-16, 1.0 / static_cast<double>(ring.size()))) return;
  if (shiftedSystem(*a_, centre.real()).values.minCoeff() > resolution()) return;
  // In a badly scaled matrix, distinct values may pass all those tests. But they stay put.
  const ShakenSpectrum shaken(*a_);
  const auto isSound = [&](const Mode* mode) {
    return std::abs(mode->value - centre) >
           1e-6 * std::abs(centre) + resolution() + 100 * shaken.distanceFrom(mode->value);
  };
  if (std::ranges::all_of(ring, isSound)) return;
  for (Mode* mode : ring) mode->value = centre.real();
}

// The eigenvectors are the right singular vectors of A − λI that belong to 0.
void Eigensystem::findVectors() {
  for (auto& mode : modes_) {
    if (mode.value.imag() != 0) continue;
    Index copies = 0;
    Index earlier = 0;
    for (const auto& other : modes_) {
      if (std::abs(other.value - mode.value) > resolution()) continue;
      ++copies;
      earlier += &other < &mode ? 1 : 0;
    }
    const auto [values, vectors] = shiftedSystem(*a_, mode.value.real());
    const Index n = values.size();
    const double zero = 1e-9 * std::max(size_, values[0]);
    mode.defective = copies > 1 && values[n - copies] > zero;
    if (earlier > 0 && values[n - 1 - earlier] > zero) continue;
    mode.vector = vectors.col(n - 1 - earlier);
    mode.vector *= leadingSign(mode.vector);
  }
}

}  // namespace converge
