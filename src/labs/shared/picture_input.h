#pragma once

#include "data/table.h"
#include "lab/marks.h"
#include "lab/report.h"
#include "lab/settings.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge {

// The student's data as grey levels in the file's own units, with row 0 at the top: a PNG or JPEG,
// a table of numbers, or the first picture of a stack. Rows that are left out or filtered out are
// passed over, so the lab must declare `excludeParameter`.
// One with a side above `longestSide` is reduced to that, keeping its shape, with a notice.
// Throws an InputError for missing cells, and for less than 2 × 2 numbers.
Matrix greyPicture(const Table& table, const Settings& settings, Index longestSide,
                   Notices& notices);

// The same picture on another grid. Each pixel is the mean over the area that it covers.
Matrix resampled(const Matrix& picture, Index rows, Index columns);

// Covers 0 … columns along x and 0 … rows along y.
Image imageOf(const Matrix& picture, Interval range, Colormap colormap);

}  // namespace converge
