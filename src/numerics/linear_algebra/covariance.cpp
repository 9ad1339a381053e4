#include "numerics/linear_algebra/covariance.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numerics/linear_algebra/kernels.h"

namespace converge {
namespace {

// Entries visited in one step of a decomposition.
constexpr Index kEntriesPerStep = 4'000'000;

// Shares of λ₁. Through XᵀX, an eigenvalue below the first cannot be told from 0, and one below the
// second has fewer than five good digits.
constexpr double kResolution = 1e-14;
constexpr double kLeastTrusted = 1e-11;

bool isModest(double rows, double columns) {
  const double side = std::min(rows, columns);
  return side * side * columns <= 256.0 * 256 * 256 && side * side * rows <= 2e9;
}

}  // namespace

Covariance::Covariance(CentredData measured) : data_(std::move(measured)) {
  if (data_.cols() > 0) startReading(isModest(data_.rows(), data_.cols()));
}

void Covariance::step() {
  if (stage_ == Stage::Read) {
    sumsWholeNumbers() ? readWholeBlock() : readBlock();
    if (read_ == longSide()) startDecomposing();
  } else if (careful_) {
    stepSvd();
  } else {
    stepReduction();
  }
}

double Covariance::progress() const {
  if (done()) return 1;
  // What the decomposition costs, counted in rows read.
  const double decomposing = (careful_ ? 20.0 : 2.0) * shortSide();
  const double share = stage_ == Stage::Read ? 0 : svd_ ? svd_->progress() : reduction_->progress();
  return (read_ + share * decomposing) / (longSide() + decomposing + 1);
}

Matrix Covariance::toAxes(const Matrix& vectors) const {
  if (vectors.cols() == 0) return Matrix::Zero(data_.cols(), 0);
  if (careful_) return svd_->vectors() * vectors;
  if (!isWide()) return reduction_->rotate(vectors);
  // If u is an eigenvector of XXᵀ, then Xᵀu is one of XᵀX.
  Matrix axes = data_.transposeTimes(reduction_->rotate(vectors));
  for (Index j = 0; j < axes.cols(); ++j) orthonormalise(axes, j);
  return axes;
}

void Covariance::startReading(bool careful) {
  careful_ = careful;
  stage_ = Stage::Read;
  read_ = 0;
  reduction_.reset();
  gathered_.setZero(shortSide(), careful ? data_.cols() : shortSide());
}

void Covariance::readBlock() {
  const Index lines = (careful_ ? 4 : 40) * kEntriesPerStep / shortSide() / shortSide();
  const Index count = std::min(std::clamp<Index>(lines, 32, 256), longSide() - read_);
  const auto rows = data_.tableRows();
  Matrix block =
      isWide() ? data_.block(rows, read_, count) : data_.block(rows.subspan(read_, count));
  if (!careful_) {
    if (isWide()) block.transposeInPlace();
    addGram(gathered_, block);
  } else if (isWide()) {
    gathered_.middleCols(read_, count) = block;
  } else {
    absorbRows(gathered_, std::move(block));
  }
  read_ += count;
}

void Covariance::readWholeBlock() {
  const Index lines = 160 * kEntriesPerStep / shortSide() / shortSide();
  const Index count = std::min(std::clamp<Index>(lines, 128, kMostWholeRows), longSide() - read_);
  addWholeGram(gathered_, data_.wholeBlock(data_.tableRows().subspan(read_, count)));
  read_ += count;
  if (read_ == longSide()) data_.finishWholeGram(gathered_);
}

void Covariance::startDecomposing() {
  stage_ = Stage::Decompose;
  if (careful_) {
    svd_.emplace(std::move(gathered_), roundingNoise(), data_.rows() - 1);
  } else {
    gathered_ /= degreesOfFreedom();
    reduction_.emplace(std::move(gathered_));
  }
}

void Covariance::stepSvd() {
  const Index steps = kEntriesPerStep / shortSide() / data_.cols() + 1;
  for (Index i = 0; i < steps && !svd_->done(); ++i) svd_->step();
  if (!svd_->done()) return;
  spectrum_ = {.values = svd_->values().cwiseAbs2() / degreesOfFreedom()};
  reduced_ = {spectrum_.values, Vector::Zero(spectrum_.values.size() - 1)};
  stage_ = Stage::Done;
}

void Covariance::stepReduction() {
  if (!reduction_->done()) {
    const Index steps = 2 * kEntriesPerStep / shortSide() / shortSide() + 1;
    for (Index i = 0; i < steps && !reduction_->done(); ++i) reduction_->step();
    return;
  }
  reduced_ = reduction_->tridiagonal();
  if (!search_) search_.emplace(reduced_);
  const Index steps = kEntriesPerStep / 10 / shortSide() + 1;
  for (Index i = 0; i < steps && !search_->done(); ++i) search_->step();
  if (!search_->done()) return;
  const Vector values = search_->values();
  const double resolution = kResolution * values[0];
  spectrum_ = {(values.array() > resolution).select(values, 0), resolution};
  // Centring takes one dimension away.
  if (shortSide() == data_.rows()) spectrum_.values[shortSide() - 1] = 0;
  if (isTrustworthy(spectrum_)) {
    stage_ = Stage::Done;
  } else {
    startReading(true);
  }
}

// The length by which each column of X may be wrong: a spreadsheet saves only 15 digits, and sums
// over it round again. A column that varies is never noise as a whole.
Vector Covariance::roundingNoise() const {
  Vector noise(data_.cols());
  for (Index j = 0; j < noise.size(); ++j) {
    const auto& column = data_.variables()[j].moments;
    const double stored = std::max(-column.min, column.max) / column.deviation;
    const double summed = 30 * std::sqrt(static_cast<double>(longSide()));
    const double share = std::numeric_limits<double>::epsilon() * (20 * stored + summed);
    noise[j] = std::min(share, 1e-3) * data_.deviation(j) * std::sqrt(degreesOfFreedom());
  }
  return noise;
}

bool Covariance::isTrustworthy(const Spectrum& spectrum) const {
  const double least = kLeastTrusted * spectrum.values[0];
  const Index rank = spectrum.rank();
  if (spectrum.values[rank - 1] < least) return false;
  if (rank == std::min(data_.rows() - 1, data_.cols())) return true;
  // The zeros may be columns in small units that were lost beside the others.
  for (Index j = 0; j < data_.cols(); ++j) {
    if (data_.deviation(j) * data_.deviation(j) < least) return false;
  }
  return true;
}

}  // namespace converge
