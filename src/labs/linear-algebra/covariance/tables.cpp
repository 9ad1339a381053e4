#include <algorithm>
#include <cmath>

#include "labs/linear-algebra/covariance/matrices.h"
#include "labs/linear-algebra/covariance/presentation.h"
#include "labs/shared/vector_marks.h"

namespace converge::scatter {
namespace {

NamedMatrix overColumns(const Analysis& analysis, const char* key, std::string title,
                        Matrix values) {
  const auto names = namesOf(analysis.source.columns);
  return {key, std::move(title), std::move(values), names, names};
}

ResultTable columnsTable(const Analysis& analysis) {
  const Vector& deviations = analysis.spread->deviations();
  const double shrink = std::sqrt(1 - 1 / static_cast<double>(analysis.count()));
  return {"columns",
          "The columns as given",
          {{"column", "Column", namesOf(analysis.source.columns)},
           {"mean", "Mean", entriesOf(analysis.givenMeans)},
           {"deviation", "Deviation, by n − 1", entriesOf(deviations)},
           {"deviation_by_n", "Deviation, by n", entriesOf(shrink * deviations)}}};
}

ResultTable otherCovarianceTable(const Analysis& analysis) {
  const bool byN = !analysis.dividesByN;
  const double factor = analysis.divisor() / static_cast<double>(analysis.count() - (byN ? 0 : 1));
  return overColumns(analysis, byN ? "covariance_by_n" : "covariance_by_n_minus_1",
                     "Covariance, dividing by " + divisorText(byN), factor * analysis.covariance)
      .table();
}

// The correlation matrix is inverted, and scaled back, so that units cost no digits.
void addInverse(const Analysis& analysis, std::vector<ResultTable>& tables) {
  const Index size = analysis.dimension();
  const auto [variances, directions] = analysis.spread->axes(analysis.deviations.cwiseSign());
  if (variances.size() < size) return;
  Matrix root = directions;
  for (Index j = 0; j < size; ++j) root.col(j) /= std::sqrt(variances[j]);
  for (Index i = 0; i < size; ++i) root.row(i) /= analysis.deviations[i];
  Matrix inverse = root.lazyProduct(root.transpose());
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i < size; ++i) {
      const double beside = std::sqrt(inverse(i, i)) * std::sqrt(inverse(j, j));
      if (std::abs(inverse(i, j)) < 1e-14 * beside) inverse(i, j) = 0;
    }
  }
  tables.push_back(overColumns(analysis, "inverse", "Inverse covariance Q⁻¹", inverse).table());
}

void addAxes(const Analysis& analysis, std::vector<ResultTable>& tables) {
  const auto& [variances, directions] = analysis.axes;
  Numbers all = entriesOf(variances);
  all.resize(analysis.dimension());
  tables.push_back({"eigenvalues",
                    "Eigenvalues of Q",
                    {{"name", "Eigenvalue", subscripted("λ", analysis.dimension())},
                     {"variance", "Variance", all}}});
  if (variances.size() == 0) return;
  tables.push_back(NamedMatrix{"axes", "Eigenvectors of Q", directions,
                               namesOf(analysis.source.columns), subscripted("v", variances.size())}
                       .table());
}

ResultTable flatTable(const Analysis& analysis) {
  NamedMatrix flat{"zero_variance", "Directions of zero variance", analysis.flatDirections,
                   namesOf(analysis.source.columns),
                   subscripted("b", analysis.flatDirections.cols())};
  flat.values.conservativeResize(flat.values.rows() + 1, Eigen::NoChange);
  flat.values.bottomRows(1) = flatLevels(analysis).transpose();
  flat.rowNames.emplace_back("b·x at every point");
  return flat.table();
}

ResultTable rowsTable(const Analysis& analysis, const Settings& settings, std::size_t maxRows) {
  const auto& source = analysis.source;
  const Index count = static_cast<Index>(std::min(source.rows.size(), maxRows));
  ResultTable table{"rows", "The points, standardised"};
  Numbers numbers;
  for (Index i = 0; i < count; ++i) numbers.push_back(source.rows[i] + 1.0);
  table.columns.push_back({"row", "Row", std::move(numbers)});
  for (Index axis = 0; axis < 2; ++axis) {
    const double deviation = analysis.pair.deviations[axis];
    table.columns.push_back(
        {axis == 0 ? "x" : "y", source.columns[axis == 0 ? source.x : source.y]->name,
         entriesOf(analysis.offsets.row(axis).head(count) / (deviation > 0 ? deviation : NAN))});
  }
  if (settings.text("view") == "direction") {
    const Vector along = directionAt(settings.number("angle"))
                             .transpose()
                             .lazyProduct(analysis.offsets.leftCols(count));
    table.title = analysis.standardised ? table.title : "The points, standardised, and along u";
    table.columns.push_back({"along", "u·(x − m)", entriesOf(along)});
  }
  if (count < analysis.count()) table.totalRows = analysis.count();
  return table;
}

}  // namespace

NamedMatrix covarianceMatrix(const Analysis& analysis) {
  return overColumns(analysis, "covariance",
                     analysis.standardised
                         ? "Covariance Q, standardised"
                         : "Covariance Q, dividing by " + divisorText(analysis.dividesByN),
                     analysis.covariance);
}

NamedMatrix correlationMatrix(const Analysis& analysis) {
  return overColumns(analysis, "correlation", "Correlation", analysis.correlation);
}

Vector flatLevels(const Analysis& analysis) {
  Vector levels(analysis.flatDirections.cols());
  for (Index j = 0; j < levels.size(); ++j) {
    const Vector terms = analysis.flatDirections.col(j).cwiseProduct(analysis.means);
    levels[j] = std::abs(terms.sum()) > 1e-13 * terms.cwiseAbs().sum() ? terms.sum() : 0;
  }
  return levels;
}

std::vector<ResultTable> tablesOf(const Analysis& analysis, const Settings& settings,
                                  std::size_t maxRows) {
  std::vector<ResultTable> tables = {columnsTable(analysis), covarianceMatrix(analysis).table()};
  if (!analysis.standardised) tables.push_back(otherCovarianceTable(analysis));
  tables.push_back(correlationMatrix(analysis).table());
  const auto& view = settings.text("view");
  if (view == "ellipses") addInverse(analysis, tables);
  if (view == "ellipses" || view == "zero-variance") addAxes(analysis, tables);
  if (analysis.flatDirections.cols() > 0) tables.push_back(flatTable(analysis));
  if (view == "correlation" || view == "direction") {
    tables.push_back(rowsTable(analysis, settings, maxRows));
  }
  return tables;
}

}  // namespace converge::scatter
