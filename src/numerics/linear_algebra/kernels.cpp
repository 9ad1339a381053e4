#include "numerics/linear_algebra/kernels.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace converge {
namespace {

using Pair = double __attribute__((vector_size(16)));

Pair load(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

void store(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

// Nine sums and their operands just fit in sixteen registers.
constexpr Index kTile = 3;
using Tile = std::array<std::array<Pair, kTile>, kTile>;

// Three columns at a time, two rows at a time, padded with zeros: the order in which they are read.
std::vector<Pair> packed(const Matrix& a, Index pairs) {
  std::vector<Pair> panels((a.cols() + kTile - 1) / kTile * kTile * pairs);
  for (Index j = 0; j < a.cols(); ++j) {
    Pair* to = &panels[j / kTile * kTile * pairs + j % kTile];
    for (Index i = 0; i + 1 < a.rows(); i += 2, to += kTile) *to = load(&a(i, j));
    if (a.rows() % 2 == 1) *to = Pair{a(a.rows() - 1, j), 0};
  }
  return panels;
}

Tile dotProducts(const Pair* left, const Pair* right, Index pairs) {
  Tile sums{};
  for (const Pair* end = left + kTile * pairs; left != end; left += kTile, right += kTile) {
#pragma unroll
    for (Index i = 0; i < kTile; ++i) {
#pragma unroll
      for (Index j = 0; j < kTile; ++j) sums[i][j] += left[i] * right[j];
    }
  }
  return sums;
}

}  // namespace

void addGram(Matrix& gram, const Matrix& a) {
  const Index n = a.cols();
  const Index pairs = (a.rows() + 1) / 2;
  const auto panels = packed(a, pairs);
  for (Index column = 0; column < n; column += kTile) {
    for (Index row = column; row < n; row += kTile) {
      const Tile sums = dotProducts(&panels[row * pairs], &panels[column * pairs], pairs);
      for (Index j = 0; j < std::min(kTile, n - column); ++j) {
        for (Index i = 0; i < std::min(kTile, n - row); ++i) {
          gram(row + i, column + j) += sums[i][j][0] + sums[i][j][1];
        }
      }
    }
  }
}

Vector updateAndMultiply(Matrix& a, Index first, const Vector& v, const Vector& w,
                         const Vector& u) {
  const Index n = a.rows();
  Vector product = Vector::Zero(n);
  double* const p = product.data();
  const double* const vs = v.data();
  const double* const ws = w.data();
  const double* const us = u.data();
  for (Index j = first; j < n; j += 2) {
    double* const left = &a(0, j);
    double* const right = &a(0, j + 1);
    const double v0 = vs[j], w0 = ws[j], u0 = us[j];
    const double v1 = vs[j + 1], w1 = ws[j + 1], u1 = us[j + 1];
    left[j] -= 2 * v0 * w0;
    left[j + 1] -= v1 * w0 + w1 * v0;
    right[j + 1] -= 2 * v1 * w1;
    Pair leftSum = {left[j] * u0, left[j + 1] * u1};
    Pair rightSum = {left[j + 1] * u0, right[j + 1] * u1};
    for (Index i = j + 2; i < n; i += 2) {
      const Pair vi = load(vs + i), wi = load(ws + i), ui = load(us + i);
      const Pair x = load(left + i) - (vi * w0 + wi * v0);
      const Pair y = load(right + i) - (vi * w1 + wi * v1);
      store(left + i, x);
      store(right + i, y);
      store(p + i, load(p + i) + (x * u0 + y * u1));
      leftSum += x * ui;
      rightSum += y * ui;
    }
    p[j] += leftSum[0] + leftSum[1];
    p[j + 1] += rightSum[0] + rightSum[1];
  }
  return product;
}

}  // namespace converge
