#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numerics/least_squares/wide.h"

namespace converge::least_squares {

using WideVector = std::vector<Wide>;
using WideSpan = std::span<const Wide>;
// A list of columns.
using WideMatrix = std::vector<WideVector>;

WideMatrix zeros(std::size_t rows, std::size_t columns);

Wide dot(WideSpan a, WideSpan b);
// ‖v‖, even where its square would overflow.
double length(WideSpan v);
// sum ← sum + factor · v
void addMultiple(std::span<Wide> sum, Wide factor, WideSpan v);

// A v, and Aᵀ v.
WideVector times(const WideMatrix& a, WideSpan v);
WideVector transposeTimes(const WideMatrix& a, WideSpan v);

// Folds more rows into the triangular factor R by Householder reflections: RᵀR grows by rowsᵀ rows.
void absorb(WideMatrix& triangle, WideMatrix rows);

// Reflects the rows from `row` on, so that the column of that number is 0 below its diagonal.
void eliminate(WideMatrix& a, std::size_t row);

// Solves R v = b, with as much of the upper triangular R as b has entries.
WideVector backSubstitute(const WideMatrix& triangle, WideSpan b);

}  // namespace converge::least_squares
