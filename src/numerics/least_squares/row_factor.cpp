#include "numerics/least_squares/row_factor.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace converge::least_squares {
namespace {

constexpr std::size_t kRowsPerBlock = 128;

// Brings forward, in turn, the column of which most is unexplained, until none has more than 1
// left. Returns how many came forward. The last column stays in its place.
std::size_t pivotAndEliminate(WideMatrix& a, std::vector<std::size_t>& order) {
  for (std::size_t k = 0; k < order.size(); ++k) {
    std::size_t pivot = k;
    double most = 0;
    for (auto j = k; j < order.size(); ++j) {
      const double unexplained = length(WideSpan(a[j]).subspan(k));
      if (unexplained > most) pivot = j;
      most = std::max(most, unexplained);
    }
    if (most <= 1) return k;
    std::swap(a[k], a[pivot]);
    std::swap(order[k], order[pivot]);
    eliminate(a, k);
  }
  return order.size();
}

}  // namespace

RowFactor::RowFactor(std::shared_ptr<const PowerBasis> basis)
    : basis_(std::move(basis)), triangle_(zeros(basis_->size() + 1, basis_->size() + 1)) {}

void RowFactor::add(std::span<const double> x, std::span<const double> y,
                    std::span<const double> sigma) {
  WideVector row(triangle_.size());
  for (std::size_t first = 0; first < y.size(); first += kRowsPerBlock) {
    const auto width = x.size() / y.size();
    const auto end = std::min(first + kRowsPerBlock, y.size());
    auto block = zeros(end - first, row.size());
    for (auto i = first; i < end; ++i) {
      basis_->evaluate(x.subspan(i * width, width), row);
      row.back() = y[i];
      const double weight = 1 / sigma[i];
      for (std::size_t j = 0; j < row.size(); ++j) block[j][i - first] = row[j] * weight;
      totalWeight_ += weight * weight;
    }
    absorb(triangle_, std::move(block));
  }
  rows_ += y.size();
}

RankSplit::RankSplit(const RowFactor& factor) : triangle(factor.triangle()) {
  const auto d = factor.basis()->size();
  auto units = factor.basis()->rounding();
  for (std::size_t j = 0; j < d; ++j) {
    units[j] = 1 / (units[j] * std::sqrt(factor.totalWeight()));
    for (Wide& entry : triangle[j]) entry = entry * units[j];
  }
  std::vector<std::size_t> order(d);
  std::iota(order.begin(), order.end(), 0);
  const auto found = pivotAndEliminate(triangle, order);
  const auto inBasis = [&](const WideVector& pivoted) {
    WideVector c(d);
    for (std::size_t k = 0; k < pivoted.size(); ++k) c[order[k]] = pivoted[k] * units[order[k]];
    return c;
  };

  for (std::size_t k = 0; k < found; ++k) {
    WideVector unit(k + 1);
    unit[k] = 1;
    independent.push_back(inBasis(unit));
    root.push_back(inBasis(backSubstitute(triangle, unit)));
  }
  for (auto k = found; k < d; ++k) {
    auto combination = backSubstitute(triangle, WideSpan(triangle[k]).first(found));
    combination.resize(k + 1);
    combination[k] = -1;
    idle.push_back(inBasis(combination));
  }
  triangle.erase(triangle.begin() + found, triangle.begin() + d);
  eliminate(triangle, found);
  for (auto& column : triangle) column.resize(found + 1);
}

bool RankSplit::isUnmoved(Wide change, double deviation) {
  // An idle direction is itself a fit, to a column whose noise is at most 1.
  return std::abs(change.high) <= 4 * deviation;
}

}  // namespace converge::least_squares
