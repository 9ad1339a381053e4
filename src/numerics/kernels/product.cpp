#include "numerics/kernels/product.h"

#include <array>

#include "numerics/kernels/pairs.h"
#include "numerics/kernels/quads.h"
#include "numerics/kernels/sparse_product.h"

// Goto and van de Geijn's scheme: copy blocks of A and B into the order in which they are read, and
// keep a tile of C in registers while running along them.

namespace converge::kernels {
namespace {

// The sums and their operands fit in the fifteen registers that a browser has to give on x86.
constexpr int kTileRows = 3;
constexpr int kTileRegisters = 3;
// A panel of B stays in the first-level cache, and a block of A in the second.
constexpr int kBlockDepth = 384;
constexpr int kBlockBytes = 600'000;

template <class Number>
struct Product {
  using Register = decltype(load(static_cast<const Number*>(nullptr)));
  using Tile = std::array<std::array<Register, kTileRegisters>, kTileRows>;
  static constexpr int kLanes = sizeof(Register) / sizeof(Number);
  static constexpr int kTileColumns = kLanes * kTileRegisters;
  static constexpr int kBlockRows =
      kBlockBytes / sizeof(Number) / kBlockDepth / kTileRows * kTileRows;

  // Copies a panel row by row, with zeros where it is narrower than kWidth.
  template <int kWidth>
  static void pack(const View<Number> panel, Number* to) {
    const Number* from = panel.data;
    for (int row = 0; row < panel.rows; ++row, from += panel.rowStride, to += kWidth) {
      if (panel.columns < kWidth) {
#pragma unroll
        for (int j = 0; j < kWidth; ++j) {
          to[j] = j < panel.columns ? from[j * panel.columnStride] : 0;
        }
      } else if (kWidth % kLanes == 0 && panel.columnStride == 1) {
#pragma unroll
        for (int j = 0; j < kWidth; j += kLanes) store(to + j, load(from + j));
      } else {
#pragma unroll
        for (int j = 0; j < kWidth; ++j) to[j] = from[j * panel.columnStride];
      }
    }
  }

  static Tile multiplyPanels(const Number* a, const Number* b, int depth) {
    Tile sums{};
#pragma nounroll
    for (const Number* end = a + kTileRows * depth; a != end; a += kTileRows, b += kTileColumns) {
#pragma unroll
      for (int i = 0; i < kTileRows; ++i) {
#pragma unroll
        for (int j = 0; j < kTileRegisters; ++j) sums[i][j] += a[i] * load(b + kLanes * j);
      }
    }
    return sums;
  }

  static void addTile(Number* c, std::ptrdiff_t stride, const Tile& sums, int rows, int columns) {
#pragma unroll
    for (int i = 0; i < kTileRows; ++i, c += stride) {
#pragma unroll
      for (int j = 0; j < kTileRegisters; ++j) {
        Number* const to = c + kLanes * j;
        const int wanted = i < rows ? columns - kLanes * j : 0;
        if (wanted >= kLanes) {
          store(to, load(to) + sums[i][j]);
          continue;
        }
#pragma unroll
        for (int lane = 0; lane < kLanes - 1; ++lane) {
          if (lane < wanted) to[lane] += sums[i][j][lane];
        }
      }
    }
  }

  static void addBlock(Number* c, const View<Number> a, const View<Number> b) {
    alignas(64) std::array<Number, std::size_t{kBlockRows} * kBlockDepth> left;
    alignas(64) std::array<Number, std::size_t{kBlockDepth} * kTileColumns> right;
    const int depth = a.columns;
    for (int row = 0; row < a.rows; row += kTileRows) {
      pack<kTileRows>(a.block(row, 0, kTileRows, depth).transposed(), &left[row * depth]);
    }
    for (int column = 0; column < b.columns; column += kTileColumns) {
      pack<kTileColumns>(b.block(0, column, depth, kTileColumns), right.data());
      for (int row = 0; row < a.rows; row += kTileRows) {
        addTile(c + row * b.columns + column, b.columns,
                multiplyPanels(&left[row * depth], right.data(), depth), a.rows - row,
                b.columns - column);
      }
    }
  }

  static void add(Number* c, const View<Number>& a, const View<Number>& b) {
    for (int k = 0; k < a.columns; k += kBlockDepth) {
      for (int row = 0; row < a.rows; row += kBlockRows) {
        addBlock(c + row * b.columns, a.block(row, k, kBlockRows, kBlockDepth),
                 b.block(k, 0, kBlockDepth, b.columns));
      }
    }
  }
};

}  // namespace

void addProduct(float* c, const FloatView& a, const FloatView& b) {
  isWorthListing(a, b) ? addSparseProduct(c, a, b) : Product<float>::add(c, a, b);
}

void addProduct(double* c, const View<double>& a, const View<double>& b) {
  Product<double>::add(c, a, b);
}

}  // namespace converge::kernels
