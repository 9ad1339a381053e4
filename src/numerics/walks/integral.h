#pragma once

namespace converge::walks {

// The midpoint rule.
template <class Function>
double integral(Function function, double low, double high, int cells) {
  const double width = (high - low) / cells;
  double sum = 0;
  for (int cell = 0; cell < cells; ++cell) sum += function(low + (cell + 0.5) * width);
  return sum * width;
}

}  // namespace converge::walks
