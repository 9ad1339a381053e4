#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "numerics/linear_algebra/kernels.h"
#include "numerics/statistics/moments.h"

namespace converge {

// The matrix X of a table's varying columns, centred and scaled. It is read in blocks and never
// stored, so a table of bytes stays a table of bytes.
class CentredData {
 public:
  using RowSpan = std::span<const std::uint32_t>;
  // Writes the finite values that these rows have in a column of the table.
  using Reader = std::function<void(Index column, RowSpan rows, double* out)>;

  struct Variable {
    Index source;  // the column of the table
    Moments moments;
    // What rounding the mean to a double left over. It matters under a large offset.
    double drift;
  };

  // Needs two rows or more.
  CentredData(Reader reader, std::vector<std::uint32_t> rows, bool standardise);

  // Nothing below may be used until every column has been measured.
  void measureColumn();
  Index measuredColumns() const { return static_cast<Index>(means_.size()); }

  Index rows() const { return static_cast<Index>(rows_.size()); }
  Index cols() const { return static_cast<Index>(variables_.size()); }
  RowSpan tableRows() const { return rows_; }
  const std::vector<Variable>& variables() const { return variables_; }
  // For each column of the table, constant ones too.
  const std::vector<double>& means() const { return means_; }

  // X is stored in this unit, a power of two that keeps its squares far from overflow.
  double unit() const { return unit_; }
  // What column j was divided by: the unit, or its deviation when standardised.
  double divisor(Index j) const { return standardise_ ? variables_[j].moments.deviation : unit_; }
  // The standard deviation of column j of X.
  double deviation(Index j) const { return variables_[j].moments.deviation / divisor(j); }

  Matrix block(RowSpan rows, Index firstColumn, Index columns) const;
  Matrix block(RowSpan rows) const { return block(rows, 0, cols()); }
  // Whether the table holds only whole numbers of a narrow range, as pixels and counts are.
  bool isWhole() const { return whole_; }
  // Those numbers, less the whole number nearest to each column's mean, and not scaled.
  WholeMatrix wholeBlock(RowSpan rows) const;
  // Turns the lower triangle of the Gram matrix of all the whole blocks into that of XᵀX.
  void finishWholeGram(Matrix& gram) const;
  // X A, for these rows.
  Matrix times(RowSpan rows, const Matrix& a) const;
  // XᵀA
  Matrix transposeTimes(const Matrix& a) const;

 private:
  Reader reader_;
  std::vector<std::uint32_t> rows_;
  bool standardise_;
  std::vector<Variable> variables_;
  std::vector<double> means_;
  double unit_ = 1;
  bool whole_ = true;
};

}  // namespace converge
