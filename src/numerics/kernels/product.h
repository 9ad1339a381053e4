#pragma once

#include <cstddef>

namespace converge::kernels {

// A matrix of floats that lies in somebody else's memory.
struct FloatView {
  const float* data = nullptr;
  int rows = 0, columns = 0;
  std::ptrdiff_t rowStride = columns, columnStride = 1;

  const float& operator()(int row, int column) const {
    return data[row * rowStride + column * columnStride];
  }
  FloatView transposed() const { return {data, columns, rows, columnStride, rowStride}; }
};

// C ← C + A B, with C stored row by row and without gaps. Allocates nothing.
void addProduct(float* c, const FloatView& a, const FloatView& b);

}  // namespace converge::kernels
