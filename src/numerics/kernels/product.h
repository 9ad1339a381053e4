#pragma once

#include <algorithm>
#include <cstddef>

namespace converge::kernels {

// A matrix that lies in somebody else's memory.
template <class Number>
struct View {
  const Number* data = nullptr;
  int rows = 0, columns = 0;
  std::ptrdiff_t rowStride = columns, columnStride = 1;

  const Number& operator()(int row, int column) const {
    return data[row * rowStride + column * columnStride];
  }
  View transposed() const { return {data, columns, rows, columnStride, rowStride}; }
  // Smaller where the matrix ends.
  View block(int row, int column, int mostRows, int mostColumns) const {
    return {&(*this)(row, column), std::min(mostRows, rows - row),
            std::min(mostColumns, columns - column), rowStride, columnStride};
  }
};

using FloatView = View<float>;

// C ← C + A B, with C stored row by row and without gaps. Allocates nothing.
void addProduct(float* c, const FloatView& a, const FloatView& b);
void addProduct(double* c, const View<double>& a, const View<double>& b);

}  // namespace converge::kernels
