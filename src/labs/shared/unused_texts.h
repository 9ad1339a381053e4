#pragma once

#include "lab/columns.h"

namespace converge {

// Names the columns of text other than `used`, if there are any.
void noteUnusedTexts(const Table& table, const Column* used, Notices& notices);

}  // namespace converge
