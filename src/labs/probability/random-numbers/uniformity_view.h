#pragma once

#include "lab/lab.h"
#include "numerics/probability/uniformity.h"

namespace converge::probability {

// The metrics `chi_squared` and `p_value`, and what they say.
void reportUniformity(Report& report, const UniformityTest& test, bool finished);
Figure uniformityFigure(const UniformityTest& test, const std::string& name,
                        const std::string& axis);

}  // namespace converge::probability
