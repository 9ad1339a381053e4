#pragma once

#include <memory>

#include "lab/settings.h"
#include "numerics/probability/law.h"

namespace converge::probability {

// From `density` and `range`. Throws an InputError for what is no density, or cannot be integrated.
std::shared_ptr<const Law> typedLaw(const Settings& settings);

}  // namespace converge::probability
