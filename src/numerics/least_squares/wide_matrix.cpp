#include "numerics/least_squares/wide_matrix.h"

#include <algorithm>
#include <limits>

namespace converge::least_squares {
namespace {

double largestOf(WideSpan v) {
  double largest = 0;
  for (const Wide entry : v) largest = std::max(largest, std::abs(entry.high));
  return largest;
}

// The reflection I − 2uuᵀ/uᵀu that moves all of the vector (top, below) into its first entry.
class Reflection {
 public:
  Reflection(Wide top, WideSpan below) : reflected_(top) {
    const double largest = largestOf(below);
    if (largest < std::numeric_limits<double>::min()) return;
    // A power of two keeps the squares in range and changes no digit.
    const double scale = std::scalbn(1.0, -std::ilogb(std::max(largest, std::abs(top.high))));
    const auto scaled = [&](Wide entry) { return Wide{entry.high * scale, entry.low * scale}; };
    tail_.resize(below.size());
    std::ranges::transform(below, tail_.begin(), scaled);
    const Wide size = squareRoot(scaled(top) * scaled(top) + dot(tail_, tail_));
    const Wide signedSize = top.high < 0 ? -size : size;
    lead_ = scaled(top) + signedSize;
    factor_ = -1 / (signedSize * lead_);
    reflected_ = -signedSize * (1 / scale);
  }

  void apply(Wide& top, std::span<Wide> below) const {
    const Wide along = factor_ * (lead_ * top + dot(tail_, below));
    top = top + along * lead_;
    addMultiple(below, along, tail_);
  }

  Wide reflected() const { return reflected_; }

 private:
  // u = (lead, tail)
  Wide lead_;
  WideVector tail_;
  Wide factor_;
  Wide reflected_;
};

}  // namespace

WideMatrix zeros(std::size_t rows, std::size_t columns) {
  WideMatrix matrix(columns, WideVector(rows));
  return matrix;
}

Wide dot(WideSpan a, WideSpan b) {
  Wide sum;
  for (std::size_t i = 0; i < a.size(); ++i) sum = sum + a[i] * b[i];
  return sum;
}

double length(WideSpan v) {
  const double largest = largestOf(v);
  if (largest == 0) return 0;
  double squares = 0;
  for (const Wide entry : v) squares += (entry.high / largest) * (entry.high / largest);
  return largest * std::sqrt(squares);
}

void addMultiple(std::span<Wide> sum, Wide factor, WideSpan v) {
  if (factor.high == 0) return;
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (v[i].high != 0) sum[i] = sum[i] + factor * v[i];
  }
}

WideVector times(const WideMatrix& a, WideSpan v) {
  WideVector product(a.front().size());
  for (std::size_t j = 0; j < v.size(); ++j) addMultiple(product, v[j], a[j]);
  return product;
}

WideVector transposeTimes(const WideMatrix& a, WideSpan v) {
  WideVector product;
  product.reserve(a.size());
  for (const auto& column : a) product.push_back(dot(column, v));
  return product;
}

void absorb(WideMatrix& triangle, WideMatrix rows) {
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Reflection reflection(triangle[k][k], rows[k]);
    for (auto j = k + 1; j < rows.size(); ++j) reflection.apply(triangle[j][k], rows[j]);
    triangle[k][k] = reflection.reflected();
  }
}

void eliminate(WideMatrix& a, std::size_t row) {
  const auto below = [&](std::size_t column) { return std::span(a[column]).subspan(row + 1); };
  const Reflection reflection(a[row][row], below(row));
  for (auto j = row + 1; j < a.size(); ++j) reflection.apply(a[j][row], below(j));
  a[row][row] = reflection.reflected();
  std::ranges::fill(below(row), Wide{});
}

WideVector backSubstitute(const WideMatrix& triangle, WideSpan b) {
  WideVector v(b.begin(), b.end());
  for (auto k = v.size(); k-- > 0;) {
    v[k] = v[k] / triangle[k][k];
    addMultiple(v, -v[k], WideSpan(triangle[k]).first(k));
  }
  return v;
}

}  // namespace converge::least_squares
