#include <algorithm>
#include <utility>

#include "lab/wording.h"
#include "labs/imaging/low-rank/scene.h"
#include "labs/shared/matrix_display.h"
#include "numerics/linear_algebra/eigen_iteration.h"
#include "numerics/linear_algebra/power_iteration.h"

namespace converge::lowrank {
namespace {

constexpr Index kMostTabulatedCells = 1'000'000;
constexpr Index kMostTabulatedColumns = 1024;

ResultTable valuesTable(const Analysis& analysis) {
  Numbers numbers, values, shares, errors;
  for (Index j = 0; j < analysis.subject().tall->cols(); ++j) {
    numbers.push_back(j + 1.0);
    values.push_back(analysis.singularValue(j));
    shares.push_back(values.back() * values.back() / analysis.discarded(0));
    errors.push_back(analysis.discarded(j + 1));
  }
  return {"singular_values",
          "Singular values",
          {{"index", "j", numbers},
           {"value", "σ", values},
           {"share", "Share of Σσ²", shares},
           {"discarded", "Σσ² after it", errors}}};
}

// The first k singular vectors along the shorter side of A, each with its largest entry positive.
Matrix shortVectors(const Scene& scene) {
  Matrix vectors = scene.analysis.svd().vectors().leftCols(scene.k());
  for (Index j = 0; j < vectors.cols(); ++j) vectors.col(j) *= leadingSign(vectors.col(j));
  return vectors;
}

// The first entries of their partners, Av/σ.
Matrix longVectors(const Scene& scene, const Matrix& partners, Index entries) {
  const Matrix& tall = *scene.subject().tall;
  Matrix vectors(entries, scene.k());
  for (Index j = 0; j < scene.k(); ++j) {
    const Vector partner = partners.col(j) / scene.analysis.svd().values()[j];
    vectors.col(j).noalias() = tall.topRows(entries) * partner;
    // Dividing by a tiny σ magnifies the rounding along the earlier vectors.
    if (entries == tall.rows()) orthonormalise(vectors, j);
  }
  return vectors;
}

ResultColumn rowColumn(const Subject& subject, Index count) {
  return {"row", "Row", Numbers(subject.rowNumbers.begin(), subject.rowNumbers.begin() + count)};
}

std::string columnName(const Subject& subject, Index j) {
  return subject.columnNames.empty() ? "column " + std::to_string(j + 1) : subject.columnNames[j];
}

ResultTable vectorsTable(const Subject& subject, const Matrix& vectors, bool left,
                         std::size_t maxRows) {
  const Index total = left ? subject.rows() : subject.cols();
  const Index count = std::min<std::size_t>(total, maxRows);
  Names names;
  for (Index j = 0; !left && j < count; ++j) names.push_back(columnName(subject, j));
  ResultTable table =
      left ? ResultTable{"left_vectors", "Left singular vectors", {rowColumn(subject, count)}}
           : ResultTable{"right_vectors", "Right singular vectors", {{"column", "Column", names}}};
  const std::string letter = left ? "u" : "v";
  for (Index j = 0; j < vectors.cols(); ++j) {
    table.columns.push_back({letter + std::to_string(j + 1), letter + subscript(j + 1),
                             entriesOf(vectors.col(j).head(count))});
  }
  if (count < total) table.totalRows = total;
  return table;
}

ResultTable approximationTable(const Scene& scene, const Matrix& left, const Matrix& right,
                               std::size_t maxRows) {
  const auto& subject = scene.subject();
  const Index count = std::min<std::size_t>(subject.rows(), maxRows);
  ResultTable table{"approximation", "The approximation", {rowColumn(subject, count)}};
  for (Index column = 0; column < subject.cols(); ++column) {
    Numbers entries(count);
    for (Index j = 0; j < scene.k(); ++j) {
      const double weight = scene.analysis.singularValue(j) * right(column, j);
      for (Index i = 0; i < count; ++i) entries[i] += weight * left(i, j);
    }
    table.columns.push_back(
        {"column_" + std::to_string(column + 1), columnName(subject, column), std::move(entries)});
  }
  if (count < subject.rows()) table.totalRows = subject.rows();
  return table;
}

ResultTable staircaseTable(const Analysis& analysis) {
  Numbers dimensions, rows;
  for (const Index rise : analysis.rises()) {
    dimensions.push_back(dimensions.size() + 1.0);
    rows.push_back(analysis.subject().rowNumbers[rise]);
  }
  return {"staircase",
          "The dimension staircase",
          {{"dimension", "Dimension", dimensions}, {"row", "Reached at row", rows}}};
}

}  // namespace

std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows) {
  const auto& subject = scene.subject();
  const bool tabulated =
      subject.tall->size() <= kMostTabulatedCells && subject.cols() <= kMostTabulatedColumns;
  const std::size_t longSide = subject.tall->rows();
  Matrix right = shortVectors(scene);
  Matrix left = longVectors(
      scene, right, tabulated && subject.transposed ? longSide : std::min(longSide, maxRows));
  if (subject.transposed) left.swap(right);

  std::vector<ResultTable> tables;
  tables.push_back(valuesTable(scene.analysis));
  tables.push_back(vectorsTable(subject, left, true, maxRows));
  tables.push_back(vectorsTable(subject, right, false, maxRows));
  if (tabulated) tables.push_back(approximationTable(scene, left, right, maxRows));
  if (!subject.isPicture) tables.push_back(staircaseTable(scene.analysis));
  return tables;
}

}  // namespace converge::lowrank
