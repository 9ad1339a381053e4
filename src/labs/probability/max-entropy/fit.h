#pragma once

#include <array>
#include <optional>

#include "lab/columns.h"
#include "lab/lab.h"
#include "numerics/entropy/fitted_gaussian.h"

namespace converge::max_entropy {

// The Gaussian fitted to the chosen rows and columns, and what the figures show of them.
class Fit {
 public:
  explicit Fit(const Inputs& inputs);

  // A few milliseconds of the work. Nothing below may be used until it returns 1.
  double prepare();

  const FittedGaussian& gaussian() const { return *gaussian_; }
  const CentredData& data() const { return gaussian_->data(); }
  const ColumnList& columns() const { return columns_; }
  const std::optional<ImageShape>& image() const { return image_; }
  const Notices& notices() const { return notices_; }

  // The same index always gives the same sample, in standardised columns.
  Vector sample(std::uint32_t index) const;
  // A standardised row in the table's units, with the constant columns put back.
  Numbers restored(const Vector& row) const;
  double restored(Index variable, double value) const;
  // The sum of the columns' variances.
  double totalVariance() const;

  // The two variables that the figures show, and their values in some evenly spaced rows.
  Index shownVariable(int axis) const { return shown_[axis]; }
  const Numbers& shownValues(int axis) const { return shownValues_[axis]; }
  const Rows& shownRows() const { return shownRows_; }

 private:
  void pickShown();

  SharedTable table_;
  std::uint32_t seed_;
  bool correlated_;
  Notices notices_;
  ColumnList columns_;
  std::optional<ImageShape> image_;
  std::optional<CentredData> measuring_;
  std::optional<FittedGaussian> gaussian_;
  std::array<Index, 2> shown_{};
  std::array<Numbers, 2> shownValues_;
  Rows shownRows_;
};

}  // namespace converge::max_entropy
