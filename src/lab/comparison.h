#pragma once

#include <string>
#include <vector>

#include "lab/figure.h"

namespace converge {

// Adds a pinned run to each figure that shows the same quantities: in grey, under one legend entry.
// Backdrops, pictures and graphs cannot show two runs at once, and stay those of the present one.
void overlayPinned(std::vector<Figure>& figures, const std::vector<Figure>& pinned,
                   const std::string& name);

}  // namespace converge
