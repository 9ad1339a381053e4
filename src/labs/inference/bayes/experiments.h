#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge::bayes {

inline constexpr Style kInTheory{.ink = Ink::Text, .theory = true};

std::unique_ptr<Lab> startCoin(const Inputs& inputs);
std::unique_ptr<Lab> startAreas(const Inputs& inputs);
std::unique_ptr<Lab> startClasses(const Inputs& inputs);

}  // namespace converge::bayes
