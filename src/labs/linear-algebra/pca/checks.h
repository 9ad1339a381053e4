#pragma once

#include "lab/columns.h"
#include "numerics/linear_algebra/covariance.h"

// What PCA refuses, and what it points out about the data that it accepts.

namespace converge::pca {

// Each of these throws an InputError that says what to do.
void checkSize(std::size_t rows, std::size_t columns);
void checkScales(const CentredData& data, const ColumnList& columns, bool standardised);
void checkCarefulSize(const Covariance& covariance);

void addDataNotices(const Covariance& covariance, const ColumnList& columns, Notices& notices);

}  // namespace converge::pca
