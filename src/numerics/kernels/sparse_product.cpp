#include "numerics/kernels/sparse_product.h"

#include <array>
#include <bit>
#include <cstdint>

#include "numerics/kernels/quads.h"

namespace converge::kernels {
namespace {

constexpr int kStripQuads = 8;
constexpr int kStripColumns = 4 * kStripQuads;
// A is taken four rows at a time, and so many columns that a word has a bit for each.
constexpr int kBand = 4;
constexpr int kWordBits = 64;
constexpr int kListDepth = 16 * kWordBits;

using Words = std::array<std::uint64_t, kBand>;

v128_t isFilled(const float* from) { return wasm_f32x4_ne(wasm_v128_load(from), v128_t{}); }

// A bit for each entry of a block that is not zero, row by row.
Words filledAlongRows(const FloatView& block) {
  Words words{};
  for (int row = 0; row < block.rows; ++row) {
    const float* const from = &block(row, 0);
#pragma unroll
    for (int k = 0; k < kWordBits; k += 4) {
      words[row] |= std::uint64_t{wasm_i32x4_bitmask(isFilled(from + k))} << k;
    }
  }
  return words;
}

Words filledAcrossRows(const FloatView& block) {
  Words words{};
  for (const int first : {0, kWordBits / 2}) {
    v128_t halves{};
    const float* from = &block(0, first + kWordBits / 2 - 1);
#pragma unroll 8
    for (int k = 0; k < kWordBits / 2; ++k, from -= block.columnStride) {
      halves = halves + halves - isFilled(from);
    }
#pragma unroll
    for (int row = 0; row < kBand; ++row) {
      words[row] |= std::uint64_t{static_cast<std::uint32_t>(halves[row])} << first;
    }
  }
  return words;
}

Words filledEntries(const FloatView& block) {
  if (block.columns == kWordBits) {
    if (block.columnStride == 1) return filledAlongRows(block);
    if (block.rowStride == 1 && block.rows == kBand) return filledAcrossRows(block);
  }
  Words words{};
  for (int row = 0; row < block.rows; ++row) {
    for (int k = 0; k < block.columns; ++k) words[row] |= std::uint64_t{block(row, k) != 0} << k;
  }
  return words;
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

void addBandProduct(float* c, const FloatView a, const FloatView b) {
  std::array<Words, kListDepth / kWordBits> filled;
  for (int first = 0; first < a.columns; first += kWordBits) {
    filled[first / kWordBits] = filledEntries(a.block(0, first, kBand, kWordBits));
  }
  std::array<Entry, kListDepth> entries;
  for (int row = 0; row < a.rows; ++row, c += b.columns) {
    Entry* end = entries.data();
    for (int first = 0; first < a.columns; first += kWordBits) {
      for (auto word = filled[first / kWordBits][row]; word != 0; word &= word - 1) {
        const int k = first + std::countr_zero(word);
        *end++ = {a(row, k), &b(k, 0)};
      }
    }
    for (int column = 0; column < b.columns && end != entries.data(); column += kStripColumns) {
      addStrip(c + column, entries.data(), end, column);
    }
  }
}

}  // namespace

bool isWorthListing(const FloatView& a, const FloatView& b) {
  constexpr int kProbes = 96;
  if (b.columns % kStripColumns != 0 || b.columnStride != 1 || a.rows * a.columns < 10 * kProbes) {
    return false;
  }
  int filled = 0;
  for (int i = 0; i < kProbes; ++i) filled += a(i * 37 % a.rows, i * 101 % a.columns) != 0;
  return 3 * filled < kProbes;
}

void addSparseProduct(float* c, const FloatView& a, const FloatView& b) {
  for (int k = 0; k < a.columns; k += kListDepth) {
    for (int row = 0; row < a.rows; row += kBand) {
      addBandProduct(c + row * b.columns, a.block(row, k, kBand, kListDepth),
                     b.block(k, 0, kListDepth, b.columns));
    }
  }
}

}  // namespace converge::kernels
