#pragma once

#include "lab/columns.h"

namespace converge {

// Warns of two classes that differ only in their capitals, as "Yes" and "yes" do.
void noteLookalikeClasses(const Names& classes, Notices& notices);

}  // namespace converge
