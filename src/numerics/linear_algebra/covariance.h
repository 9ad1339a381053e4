#pragma once

#include <cstdint>
#include <optional>

#include "numerics/linear_algebra/centred_data.h"
#include "numerics/linear_algebra/eigen_iteration.h"
#include "numerics/linear_algebra/graded_svd.h"

namespace converge {

// The covariance C = XᵀX/(n − 1) and all its eigenvalues, in coordinates in which it is
// tridiagonal. An iteration on C is the same iteration there, at a small part of the cost.
//
// Forming XᵀX squares the condition number, so modest data goes through QR and an SVD of X itself.
// Large data goes through XᵀX, or XXᵀ if that is smaller, and starts again the careful way if
// some eigenvalue turns out too small to be trusted.
class Covariance {
 public:
  explicit Covariance(CentredData measured);

  // A few milliseconds of the work.
  void step();
  bool done() const { return stage_ == Stage::Done; }
  double progress() const;
  // Whether the work is being done, or was done, without forming XᵀX.
  bool isCareful() const { return careful_; }

  const CentredData& data() const { return data_; }
  const Tridiagonal& reduced() const { return reduced_; }
  const Spectrum& spectrum() const { return spectrum_; }
  // Turns vectors in the reduced coordinates into unit vectors over the columns of X.
  Matrix toAxes(const Matrix& vectors) const;

 private:
  enum class Stage : std::uint8_t { Read, Decompose, Done };

  bool isWide() const { return data_.cols() > data_.rows(); }
  bool sumsWholeNumbers() const { return !careful_ && !isWide() && data_.isWhole(); }
  Index longSide() const { return std::max(data_.rows(), data_.cols()); }
  Index shortSide() const { return std::min(data_.rows(), data_.cols()); }
  double degreesOfFreedom() const { return static_cast<double>(data_.rows() - 1); }

  void startReading(bool careful);
  void readBlock();
  void readWholeBlock();
  void startDecomposing();
  void stepSvd();
  void stepReduction();
  Vector roundingNoise() const;
  bool isTrustworthy(const Spectrum& spectrum) const;

  CentredData data_;
  Stage stage_ = Stage::Done;
  bool careful_ = true;
  Index read_ = 0;
  // A factor F with FᵀF = XᵀX on the careful route; otherwise XᵀX or XXᵀ.
  Matrix gathered_;
  std::optional<GradedSvd> svd_;
  std::optional<TridiagonalReduction> reduction_;
  std::optional<EigenvalueSearch> search_;
  Tridiagonal reduced_;
  Spectrum spectrum_;
};

}  // namespace converge
