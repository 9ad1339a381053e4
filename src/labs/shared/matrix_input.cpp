#include "labs/shared/matrix_input.h"

#include <cmath>

#include "lab/input_error.h"
#include "lab/typed_matrix.h"
#include "lab/wording.h"

namespace converge {

MatrixInput::MatrixInput(const Table& table, const Settings& settings, Notices& notices)
    : table_(&table) {
  if (!table.nodeCount) columns_ = featureColumns(table, settings.names("columns"), {}, notices);
  rows_ = usableRows(table, columns_, settings, notices);
  if (cols() == 0) throw InputError("A matrix needs a column of numbers, and this data has none.");
  if (rows() == 0) throw InputError("A matrix needs a row without gaps, and this data has none.");
}

Matrix MatrixInput::read() const {
  Matrix matrix = Matrix::Zero(rows(), cols());
  for (Index j = 0; j < std::ssize(columns_); ++j) readColumn(j, matrix);
  if (!table_->nodeCount) return matrix;

  const auto sources = numericColumn(*table_, "source").gather(rows_);
  const auto targets = numericColumn(*table_, "target").gather(rows_);
  const auto weights = numericColumn(*table_, "weight").gather(rows_);
  const auto isNode = [&](double node) { return node >= 0 && node < *table_->nodeCount; };
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (!isNode(sources[i]) || !isNode(targets[i]) || std::isnan(weights[i])) {
      throw InputError("The matrix entry in " + describeRows({rows_[i]}) + " cannot be read.");
    }
    matrix(static_cast<Index>(targets[i]), static_cast<Index>(sources[i])) += weights[i];
  }
  return matrix;
}

Matrix matrixOf(const std::string& text) {
  const auto typed = typedMatrix(text);
  return Eigen::Map<const Matrix>(typed.values.data(), typed.columns, typed.rows).transpose();
}

double unitFor(double largest) { return largest > 0 ? std::exp2(std::logb(largest)) : 1; }

double normalise(Matrix& matrix) {
  const double unit = unitFor(matrix.cwiseAbs().maxCoeff());
  matrix /= unit;
  return unit;
}

std::string formatShape(Index rows, Index columns) {
  return formatCount(rows) + " × " + formatCount(columns);
}

}  // namespace converge
