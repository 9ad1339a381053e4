#include "numerics/linear_algebra/kernels.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "numerics/kernels/pairs.h"

namespace converge {
namespace {

using kernels::load;
using kernels::Pair;
using kernels::store;

struct DoubleLanes {
  using Sums = Pair;
  static Sums products(v128_t a, v128_t b) { return Pair(a) * Pair(b); }
  static double total(Sums sums) { return kernels::sumOf(sums); }
};

struct WholeLanes {
  using Sums = v128_t;
  static Sums products(v128_t a, v128_t b) { return wasm_i32x4_dot_i16x8(a, b); }
  static double total(Sums sums) { return (sums[0] + sums[1]) + (sums[2] + sums[3]); }
};

// Nine sums and their operands just fit in sixteen registers.
constexpr Index kTile = 3;

// Three columns at a time, a register of each at a time, padded with zeros: the order in which they
// are read.
template <class Table>
std::vector<v128_t> packed(const Table& a, Index depth) {
  constexpr Index kLanes = sizeof(v128_t) / sizeof(typename Table::Scalar);
  std::vector<v128_t> panels((a.cols() + kTile - 1) / kTile * kTile * depth);
  for (Index j = 0; j < a.cols(); ++j) {
    v128_t* to = &panels[j / kTile * kTile * depth + j % kTile];
    Index i = 0;
    for (; i + kLanes <= a.rows(); i += kLanes, to += kTile) *to = wasm_v128_load(&a(i, j));
    if (i < a.rows()) std::memcpy(to, &a(i, j), (a.rows() - i) * sizeof a(i, j));
  }
  return panels;
}

template <class Lanes>
auto dotProducts(const v128_t* left, const v128_t* right, Index depth) {
  std::array<std::array<typename Lanes::Sums, kTile>, kTile> sums{};
  for (const v128_t* end = left + kTile * depth; left != end; left += kTile, right += kTile) {
#pragma unroll
    for (Index i = 0; i < kTile; ++i) {
#pragma unroll
      for (Index j = 0; j < kTile; ++j) sums[i][j] += Lanes::products(left[i], right[j]);
    }
  }
  return sums;
}

template <class Lanes, class Table>
void addGramOf(Matrix& gram, const Table& a) {
  const Index n = a.cols();
  const Index depth = (a.rows() * sizeof(typename Table::Scalar) + 15) / 16;
  const auto panels = packed(a, depth);
  for (Index column = 0; column < n; column += kTile) {
    for (Index row = column; row < n; row += kTile) {
      const auto sums = dotProducts<Lanes>(&panels[row * depth], &panels[column * depth], depth);
#pragma unroll
      for (Index j = 0; j < kTile; ++j) {
#pragma unroll
        for (Index i = 0; i < kTile; ++i) {
          if (row + i < n && column + j < n) gram(row + i, column + j) += Lanes::total(sums[i][j]);
        }
      }
    }
  }
}

// Each row holds an entry of 2 × kPairs vectors, which so share the loads of u.
template <int kPairs>
void reflectGroup(const Matrix& reflections, const Vector& taus, Eigen::Ref<Matrix> vectors) {
  using Row = std::array<Pair, kPairs>;
  const Index n = vectors.rows();
  std::vector<Row> rows(n);
  for (Index j = 0; j < vectors.cols(); ++j) {
    for (Index i = 0; i < n; ++i) rows[i][j / 2][j % 2] = vectors(i, j);
  }
  for (Index k = taus.size() - 1; k >= 0; --k) {
    const double* const u = &reflections(0, k);
    Row along{};
    for (Index i = k + 1; i < n; ++i) {
#pragma unroll
      for (int j = 0; j < kPairs; ++j) along[j] += u[i] * rows[i][j];
    }
#pragma unroll
    for (Pair& part : along) part *= taus[k];
    for (Index i = k + 1; i < n; ++i) {
      const double entry = u[i];
#pragma unroll
      for (int j = 0; j < kPairs; ++j) rows[i][j] -= entry * along[j];
    }
  }
  for (Index j = 0; j < vectors.cols(); ++j) {
    for (Index i = 0; i < n; ++i) vectors(i, j) = rows[i][j / 2][j % 2];
  }
}

}  // namespace

void reflectBack(const Matrix& reflections, const Vector& taus, Matrix& vectors) {
  constexpr Index kGroup = 10;
  for (Index first = 0; first < vectors.cols(); first += kGroup) {
    const auto group = vectors.middleCols(first, std::min(kGroup, vectors.cols() - first));
    const auto reflect = group.cols() > 4 ? reflectGroup<kGroup / 2> : reflectGroup<2>;
    reflect(reflections, taus, group);
  }
}

void addGram(Matrix& gram, const Matrix& a) { addGramOf<DoubleLanes>(gram, a); }
void addWholeGram(Matrix& gram, const WholeMatrix& a) { addGramOf<WholeLanes>(gram, a); }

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
