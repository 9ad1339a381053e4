#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numerics/least_squares/power_basis.h"

namespace converge::least_squares {

// The triangle of the QR factorisation of (X y), each row divided by its error bar. Rows are
// folded in and forgotten, so the time is linear in their number and the memory is constant.
class RowFactor {
 public:
  explicit RowFactor(std::shared_ptr<const PowerBasis> basis);

  // x holds the rows one after another. Without error bars, each sigma is 1.
  void add(std::span<const double> x, std::span<const double> y, std::span<const double> sigma);

  const std::shared_ptr<const PowerBasis>& basis() const { return basis_; }
  std::size_t rows() const { return rows_; }
  // Its last column belongs to y.
  const WideMatrix& triangle() const { return triangle_; }
  // Σ 1/σ²
  double totalWeight() const { return totalWeight_; }

 private:
  std::shared_ptr<const PowerBasis> basis_;
  WideMatrix triangle_;
  std::size_t rows_ = 0;
  double totalWeight_ = 0;
};

// What a factor's rows do and do not determine, found by QR with column pivoting. Each column is
// measured against its own rounding, so units and offsets have no say in the rank.
struct RankSplit {
  explicit RankSplit(const RowFactor& factor);

  std::size_t rank() const { return independent.size(); }
  // Whether g · c stays the same along one of the idle directions, given ‖rootᵀ g‖.
  static bool isUnmoved(Wide change, double deviation);

  // Directions of c, the weights of the basis functions: c = independent · b + idle · a.
  WideMatrix independent;
  // These leave every fitted value as it is. Each is as long as rounding needs to hide it.
  WideMatrix idle;
  // The triangle of the least-squares problem in b, with y last.
  WideMatrix triangle;
  // independent · R⁻¹. Times its transpose, it is the covariance of whatever is determined.
  WideMatrix root;
};

}  // namespace converge::least_squares
