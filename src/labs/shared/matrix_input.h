#pragma once

#include <string>
#include <vector>

#include "lab/columns.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge {

// The typed matrix A, for the option "typed" of `dataset`. The help gains the ways to write it.
Parameter matrixParameter(const std::string& help, const char* initial, int mostRows);
// The `columns` of a table, for these options of `dataset`.
Parameter matrixColumnsParameter(std::vector<Value> datasets);

// A table taken as a matrix: its complete rows and its measurements, or the entries of a sparse
// matrix. Rows that are named after the columns are put in their order. The lab declares `columns`
// and `excludeParameter`. The table must outlive this.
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
  void matchRowsToColumns(Notices& notices);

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

// Throws an InputError: the demand, the shape that misses it, what may have caused that, the
// advice.
[[noreturn]] void refuseShape(const std::string& demand, Index rows, Index columns,
                              const Notices& notices, const std::string& advice = "");

}  // namespace converge
