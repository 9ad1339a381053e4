#include "numerics/kernels/product.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "numerics/kernels/quads.h"

// Goto and van de Geijn's scheme: copy blocks of A and B into the order in which they are read, and
// keep a tile of C in registers while running along them.

namespace converge::kernels {
namespace {

// The sums and their operands fit in the fifteen registers that a browser has to give on x86.
constexpr int kTileRows = 4;
constexpr int kTileQuads = 2;
constexpr int kTileColumns = 4 * kTileQuads;
// A panel of B stays in the first-level cache, and a block of A in the second.
constexpr int kBlockDepth = 256;
constexpr int kBlockRows = 256;

using Tile = std::array<std::array<Quad, kTileQuads>, kTileRows>;

FloatView blockOf(const FloatView& m, int row, int column, int mostRows, int mostColumns) {
  return {&m(row, column), std::min(mostRows, m.rows - row),
          std::min(mostColumns, m.columns - column), m.rowStride, m.columnStride};
}

// Copies a panel row by row, with zeros where it is narrower than kWidth.
template <int kWidth>
void pack(const FloatView panel, float* to) {
  const float* from = panel.data;
  for (int row = 0; row < panel.rows; ++row, from += panel.rowStride, to += kWidth) {
    if (panel.columns < kWidth) {
#pragma unroll
      for (int j = 0; j < kWidth; ++j) to[j] = j < panel.columns ? from[j * panel.columnStride] : 0;
    } else if (panel.columnStride == 1) {
#pragma unroll
      for (int j = 0; j < kWidth; j += 4) store(to + j, load(from + j));
    } else {
#pragma unroll
      for (int j = 0; j < kWidth; ++j) to[j] = from[j * panel.columnStride];
    }
  }
}

Tile multiplyPanels(const float* a, const float* b, int depth) {
  Tile sums{};
#pragma nounroll
  for (int k = 0; k < depth; ++k, a += kTileRows, b += kTileColumns) {
#pragma unroll
    for (int i = 0; i < kTileRows; ++i) {
#pragma unroll
      for (int j = 0; j < kTileQuads; ++j) sums[i][j] += splat(a[i]) * load(b + 4 * j);
    }
  }
  return sums;
}

void addTile(float* c, std::ptrdiff_t stride, const Tile& sums, int rows, int columns) {
#pragma unroll
  for (int i = 0; i < kTileRows; ++i, c += stride) {
#pragma unroll
    for (int j = 0; j < kTileQuads; ++j) {
      float* const to = c + 4 * j;
      const int wanted = i < rows ? columns - 4 * j : 0;
      if (wanted >= 4) {
        store(to, load(to) + sums[i][j]);
        continue;
      }
      if (wanted > 0) to[0] += sums[i][j][0];
      if (wanted > 1) to[1] += sums[i][j][1];
      if (wanted > 2) to[2] += sums[i][j][2];
    }
  }
}

void addBlockProduct(float* c, const FloatView a, const FloatView b) {
  alignas(64) std::array<float, std::size_t{kBlockRows} * kBlockDepth> left;
  alignas(64) std::array<float, std::size_t{kBlockDepth} * kTileColumns> right;
  const int depth = a.columns;
  for (int row = 0; row < a.rows; row += kTileRows) {
    pack<kTileRows>(blockOf(a, row, 0, kTileRows, depth).transposed(), &left[row * depth]);
  }
  for (int column = 0; column < b.columns; column += kTileColumns) {
    pack<kTileColumns>(blockOf(b, 0, column, depth, kTileColumns), right.data());
    for (int row = 0; row < a.rows; row += kTileRows) {
      addTile(c + row * b.columns + column, b.columns,
              multiplyPanels(&left[row * depth], right.data(), depth), a.rows - row,
              b.columns - column);
    }
  }
}

// Most of a picture is blank, and most ReLUs are off. Below a third of entries that are not zero,
// it pays to list them. The sums are taken in the same order, and so round alike.
constexpr int kStripQuads = 8;
constexpr int kStripColumns = 4 * kStripQuads;

bool isWorthListing(const FloatView& a, const FloatView& b) {
  constexpr int kProbes = 96;
  if (b.columns % kStripColumns != 0 || b.columnStride != 1 || a.rows * a.columns < 10 * kProbes) {
    return false;
  }
  int filled = 0;
  for (int i = 0; i < kProbes; ++i) filled += a(i * 37 % a.rows, i * 101 % a.columns) != 0;
  return 3 * filled < kProbes;
}

// An entry of A, and the row of B that it multiplies.
struct Entry {
  float value;
  const float* row;
};

void addStrip(float* c, const Entry* entry, const Entry* end, int column) {
  std::array<Quad, kStripQuads> sums{};
#pragma nounroll
  for (; entry != end; ++entry) {
    const float* const b = entry->row + column;
#pragma unroll
    for (int j = 0; j < kStripQuads; ++j) sums[j] += splat(entry->value) * load(b + 4 * j);
  }
#pragma unroll
  for (int j = 0; j < kStripQuads; ++j, c += 4) store(c, load(c) + sums[j]);
}

void addSparseBlockProduct(float* c, const FloatView a, const FloatView b) {
  std::array<Entry, kBlockDepth> entries;
  for (int row = 0; row < a.rows; ++row, c += b.columns) {
    Entry* end = entries.data();
    // Every entry is written, and a zero is then written over: there is no branch to mispredict.
    for (int k = 0; k < a.columns; ++k) {
      const auto bits = std::bit_cast<std::uint32_t>(a(row, k));
      *end = {std::bit_cast<float>(bits), &b(k, 0)};
      end += bits != 0;
    }
    for (int column = 0; column < b.columns && end != entries.data(); column += kStripColumns) {
      addStrip(c + column, entries.data(), end, column);
    }
  }
}

}  // namespace

void addProduct(float* c, const FloatView& a, const FloatView& b) {
  const auto addBlock = isWorthListing(a, b) ? addSparseBlockProduct : addBlockProduct;
  for (int k = 0; k < a.columns; k += kBlockDepth) {
    for (int row = 0; row < a.rows; row += kBlockRows) {
      addBlock(c + row * b.columns, blockOf(a, row, k, kBlockRows, kBlockDepth),
               blockOf(b, k, 0, kBlockDepth, b.columns));
    }
  }
}

}  // namespace converge::kernels
