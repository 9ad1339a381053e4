#include "numerics/linear_algebra/centred_data.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "numerics/linear_algebra/product_of.h"

namespace converge {
namespace {

// Few enough for a block to stay in the processor's cache.
constexpr Index kBlockCells = 100'000;

}  // namespace

CentredData::CentredData(Reader reader, std::vector<std::uint32_t> rows, bool standardise)
    : reader_(std::move(reader)), rows_(std::move(rows)), standardise_(standardise) {}

void CentredData::measureColumn() {
  const Index source = measuredColumns();
  Vector values(rows());
  reader_(source, rows_, values.data());
  const auto found = moments({values.data(), rows_.size()});
  means_.push_back(found.mean);
  if (found.constant()) return;

  if (!standardise_) {
    const double unit = std::exp2(std::logb(found.deviation));
    unit_ = variables_.empty() ? unit : std::max(unit_, unit);
  }
  whole_ = whole_ && found.max - found.min <= kLargestWholeEntry &&
           (values.array().rint() - values.array()).abs().sum() == 0;
  const double share = 1 / static_cast<double>(rows());
  variables_.push_back({source, found, ((values.array() - found.mean) * share).sum()});
}

Matrix CentredData::block(RowSpan rows, Index firstColumn, Index columns) const {
  Matrix values(rows.size(), columns);
  for (Index j = 0; j < columns; ++j) {
    const auto& variable = variables_[firstColumn + j];
    auto column = values.col(j);
    reader_(variable.source, rows, column.data());
    column =
        (column.array() - variable.moments.mean - variable.drift) * (1 / divisor(firstColumn + j));
  }
  return values;
}

WholeMatrix CentredData::wholeBlock(RowSpan rows) const {
  // Adding 1.5 × 2⁵² leaves a whole number in the lowest bits.
  constexpr double kShift = 0x1.8p52;
  WholeMatrix block(rows.size(), cols());
  Vector values(rows.size());
  for (Index j = 0; j < cols(); ++j) {
    reader_(variables_[j].source, rows, values.data());
    const double centre = std::rint(variables_[j].moments.mean);
    std::ranges::transform(values, &block(0, j), [centre](double value) {
      return static_cast<std::int16_t>(std::bit_cast<std::int64_t>((value - centre) + kShift));
    });
  }
  return block;
}

// A whole column whose mean is δ from the nearest whole number has a variance of at least δ², so
// little cancels here.
void CentredData::finishWholeGram(Matrix& gram) const {
  Vector offsets(cols());
  for (Index i = 0; i < cols(); ++i) {
    const auto& variable = variables_[i];
    offsets[i] = (variable.moments.mean - std::rint(variable.moments.mean)) + variable.drift;
    for (Index j = 0; j <= i; ++j) {
      gram(i, j) = (gram(i, j) - rows() * offsets[i] * offsets[j]) / (divisor(i) * divisor(j));
    }
  }
}

Matrix CentredData::times(RowSpan rows, const Matrix& a) const {
  const auto count = static_cast<Index>(rows.size());
  const Index stride = std::max<Index>(kBlockCells / (cols() + 1), 32);
  Matrix product(count, a.cols());
  for (Index first = 0; first < count; first += stride) {
    const Index size = std::min(stride, count - first);
    product.middleRows(first, size) = productOf(block(rows.subspan(first, size)), a);
  }
  return product;
}

Matrix CentredData::transposeTimes(const Matrix& a) const {
  const Index stride = kBlockCells / rows() + 1;
  const Matrix transposed = a.transpose();
  Matrix product(a.cols(), cols());
  for (Index first = 0; first < cols(); first += stride) {
    const Index size = std::min(stride, cols() - first);
    product.middleCols(first, size) = productOf(transposed, block(rows_, first, size));
  }
  return product.transpose();
}

}  // namespace converge
