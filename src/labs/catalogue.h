#pragma once

#include <string_view>
#include <vector>

#include "lab/lab.h"

namespace converge {

// Every lab of this module, in the gallery's order.
const std::vector<LabDeclaration>& catalogue();

// Throws an InputError if there is none of that id.
const LabDeclaration& findLab(std::string_view id);

}  // namespace converge
