#pragma once

#include <string>
#include <string_view>

#include "lab/parameter.h"

// Parameters of the type Matrix: "2,1;1,3". An entry is a finite number or a fraction, as 1/4.

namespace converge {

struct TypedMatrix {
  int rows = 0;
  int columns = 0;
  Numbers values;  // row by row
};

// Rows end at semicolons or line ends. Entries are set apart by commas or, in a text without any,
// by spaces. The brackets of MATLAB and NumPy are understood: [1 2; 3 4] and [[1, 2], [3, 4]].
// Throws an InputError that names the place.
TypedMatrix typedMatrix(std::string_view text);

std::string matrixText(const TypedMatrix& matrix);

}  // namespace converge
