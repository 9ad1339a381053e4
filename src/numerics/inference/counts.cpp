#include "numerics/inference/counts.h"

#include <algorithm>
#include <numeric>

namespace converge::inference {

double CountTable::total() const { return std::accumulate(cells.begin(), cells.end(), 0.0); }

std::vector<double> CountTable::rowTotals() const {
  std::vector<double> totals(rows());
  for (std::size_t i = 0; i < cells.size(); ++i) totals[i / columns] += cells[i];
  return totals;
}

std::vector<double> CountTable::columnTotals() const {
  std::vector<double> totals(columns);
  for (std::size_t i = 0; i < cells.size(); ++i) totals[i % columns] += cells[i];
  return totals;
}

bool CountTable::lastRowIsTotal() const {
  const auto totals = columnTotals();
  for (std::size_t column = 0; column < columns; ++column) {
    if (2 * cells[cells.size() - columns + column] != totals[column]) return false;
  }
  return rows() > 2;
}

bool CountTable::lastColumnIsTotal() const {
  const auto totals = rowTotals();
  for (std::size_t row = 0; row < rows(); ++row) {
    if (2 * cells[(row + 1) * columns - 1] != totals[row]) return false;
  }
  return columns > 2;
}

CountTable CountTable::independent() const {
  const double all = total();
  const auto ofColumns = columnTotals();
  CountTable product{.columns = columns};
  for (const double ofRow : rowTotals()) {
    for (const double ofColumn : ofColumns) product.cells.push_back(ofRow * ofColumn / all);
  }
  return product;
}

CountTable CountTable::scaledTo(double newTotal) const {
  const double all = total();
  CountTable scaled = *this;
  for (double& cell : scaled.cells) cell = cell * newTotal / all;
  return scaled;
}

double pearsonStatistic(const CountTable& observed, const CountTable& expected, double correction) {
  double sum = 0;
  for (std::size_t i = 0; i < observed.cells.size(); ++i) {
    const double gap = std::max(std::abs(observed.cells[i] - expected.cells[i]) - correction, 0.0);
    if (gap > 0) sum += gap * gap / expected.cells[i];
  }
  return sum;
}

double wilsonBound(double share, double n, double z) {
  if (z > 0 && (share == 0 || std::isinf(z))) return 0;
  if (z < 0 && (share == 1 || std::isinf(z))) return 1;
  const double pull = z * z / n;
  return (share + pull / 2 - z * std::sqrt((share * (1 - share) + pull / 4) / n)) / (1 + pull);
}

}  // namespace converge::inference
