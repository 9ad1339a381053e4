#pragma once

#include <string>

#include "lab/columns.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge {

// A table taken as a matrix: its complete rows and its measurements, or the entries of a sparse
// matrix. The lab declares `columns` and `excludeParameter`. The table must outlive this.
class MatrixInput {
 public:
  MatrixInput(const Table& table, const Settings& settings, Notices& notices);

  // Known before anything is allocated.
  Index rows() const { return table_->nodeCount.value_or(rows_.size()); }
  Index cols() const { return table_->nodeCount.value_or(columns_.size()); }
  // Empty for a sparse matrix.
  const ColumnList& columns() const { return columns_; }
  // In the table, from 1.
  double rowNumber(Index row) const { return 1.0 + (table_->nodeCount ? row : rows_[row]); }

  Matrix read() const;
  void readColumn(Index j, Matrix& matrix) const { columns_[j]->gather(rows_, &matrix(0, j)); }

 private:
  const Table* table_;
  ColumnList columns_;
  Rows rows_;
};

// The value of a parameter of the type Matrix.
Matrix matrixOf(const std::string& text);

// The power of two that brings an entry of this size near 1.
double unitFor(double largest);
// Divides by that unit, and returns it.
double normalise(Matrix& matrix);

// "3 × 4"
std::string formatShape(Index rows, Index columns);

}  // namespace converge
