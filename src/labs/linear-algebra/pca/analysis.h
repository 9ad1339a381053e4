#pragma once

#include <optional>

#include "lab/columns.h"
#include "labs/linear-algebra/pca/simulated.h"
#include "numerics/linear_algebra/covariance.h"

namespace converge::pca {

// All that stays fixed during a run: the rows and columns in use, and their covariance.
class Analysis {
 public:
  // Throws an InputError for data that cannot be used.
  explicit Analysis(const Inputs& inputs);

  // As Lab::prepare.
  double prepare();

  const Source& source() const { return source_; }
  // Constant ones too, unlike the columns of data().
  const ColumnList& columns() const { return columns_; }
  CentredData::RowSpan rows() const { return (measuring_ ? *measuring_ : data()).tableRows(); }
  // Empty without a label, or if it has too many values to tell apart by colour.
  Classes colours(const Rows& rows) const;
  // Null if there is none.
  const Column* label() const { return label_; }
  const Notices& notices() const { return notices_; }
  bool standardised() const { return standardised_; }
  // Set when the columns are the pixels of a picture.
  std::optional<ImageShape> image() const;

  const Covariance& covariance() const { return *covariance_; }
  const CentredData& data() const { return covariance_->data(); }
  const Spectrum& spectrum() const { return covariance_->spectrum(); }
  const Column& varyingColumn(Index j) const { return *columns_[data().variables()[j].source]; }
  // Of component j, in the data's units; 0 beyond the rank.
  double variance(Index j) const;
  // NaN if nothing varies.
  double share(Index j) const;

  // The rows that the figures show, and their part of X.
  const Rows& drawnRows() const { return drawnRows_; }
  const Matrix& drawn() const { return drawn_; }
  // Empty without a label.
  const Classes& classes() const { return classes_; }
  // Up to three, which the figures use for their frames and targets.
  const Matrix& exactAxes() const { return exactAxes_; }
  // The range of the drawn rows along each of those.
  const std::vector<Interval>& extents() const { return extents_; }

  // Gives each axis the sign that makes its largest loading positive. The first few follow their
  // exact axes instead, which comes to the same in the end and keeps the picture from flipping.
  Matrix oriented(Matrix axes) const;
  // A vector over the varying columns, with a 0 put in for each constant one.
  Vector overAllColumns(const Vector& varying) const;

 private:
  void startDecomposing();
  void prepareDrawing();
  void colourRows();

  Source source_;
  Notices notices_;
  const Column* label_;
  ColumnList columns_;
  bool standardised_;
  std::uint32_t seed_;
  std::optional<CentredData> measuring_;
  std::optional<Covariance> covariance_;
  double progress_ = 0;
  Rows drawnRows_;
  Matrix drawn_;
  Classes classes_;
  Matrix exactAxes_;
  std::vector<Interval> extents_;
};

}  // namespace converge::pca
