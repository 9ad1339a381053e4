#pragma once

#include <complex>
#include <cstdint>
#include <string>
#include <vector>

#include "lab/figure.h"
#include "lab/report.h"
#include "numerics/linear_algebra/matrix.h"

// A matrix as a figure, as a table and as text.

namespace converge {

struct NamedMatrix {
  std::string key;  // of the table, and the id of the figure
  std::string title;
  Matrix values;
  // Numbered from 1 where empty.
  Names rowNames, columnNames;

  // Cells shaded by sign and size, with their numbers where there is room. It is not empty.
  Figure figure(std::string description) const;
  // Its columns are `row`, and then c1, c2 …
  ResultTable table(std::size_t maxRows = SIZE_MAX) const;
};

// With the columns `real`, `imaginary` and `modulus`.
ResultTable eigenvalueTable(std::string key, std::string title,
                            const std::vector<std::complex<double>>& values);

// "q₁", "q₂" …
Names subscripted(const std::string& letter, Index count);

// "(1, −2.5, 0)", or the first few entries of a long one.
std::string formatVector(const Vector& vector, int significantDigits = 4);

// The value of a parameter of the type Matrix.
std::string textOfMatrix(const Matrix& matrix);

// 1, 2, 3 …
Numbers countTo(Index count);

inline Numbers entriesOf(const Vector& vector) { return {vector.begin(), vector.end()}; }

}  // namespace converge
