#include "labs/shared/matrix_input.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/typed_matrix.h"
#include "lab/wording.h"

namespace converge {

Parameter matrixParameter(const std::string& help, const char* initial, int mostRows) {
  return {.key = "matrix",
          .label = "Matrix",
          .symbol = "A",
          .help = help + " As text, write 1,2;3,4 or [1 2; 3 4] or [[1,2],[3,4]].",
          .type = ParameterType::Matrix,
          .initial = initial,
          .min = 1,
          .max = static_cast<double>(mostRows),
          .shownWhen = {{kDatasetKey, {"typed"}}}};
}

Parameter matrixColumnsParameter(std::vector<Value> datasets) {
  return {.key = "columns",
          .label = "Columns",
          .help =
              "The columns of the matrix. Unless you choose, every column of numbers except "
              "labels and row counters.",
          .type = ParameterType::Columns,
          .initial = Names{},
          .placement = Placement::More,
          .shownWhen = {{kDatasetKey, std::move(datasets)}},
          .role = Role::Features};
}

MatrixInput::MatrixInput(const Table& table, const Settings& settings, Notices& notices)
    : table_(&table) {
  if (!table.nodeCount) columns_ = featureColumns(table, settings.names("columns"), {}, notices);
  rows_ = usableRows(table, columns_, settings, notices);
  if (cols() == 0) throw InputError("A matrix needs a column of numbers, and this data has none.");
  if (rows() == 0) throw InputError("A matrix needs a row without gaps, and this data has none.");
  if (rows_.size() == columns_.size()) matchRowsToColumns(notices);
}

// In another order, the diagonal of the file would not be that of the matrix.
void MatrixInput::matchRowsToColumns(Notices& notices) {
  const Column& labels = table_->columns.front();
  if (std::ranges::count(columns_, &labels) > 0) return;
  Names names;
  for (const auto row : rows_) names.push_back(labels.text(row));
  Rows matched;
  for (const Column* column : columns_) {
    const auto found = std::ranges::find(names, column->name);
    if (found == names.end()) return;
    matched.push_back(rows_[found - names.begin()]);
  }
  if (matched == rows_) return;
  rows_ = std::move(matched);
  notices.push_back({"rows-reordered",
                     "The rows have the names of the columns, and were put in the same order."});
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

void refuseShape(const std::string& demand, Index rows, Index columns, const Notices& notices,
                 const std::string& advice) {
  std::string message = demand + ", and this one is " + formatShape(rows, columns) + ".";
  for (const auto& notice : notices) message += " " + notice.message;
  throw InputError(advice.empty() ? message : message + " " + advice);
}

}  // namespace converge
