#pragma once

#include "lab/lab.h"

namespace converge::overfitting {

std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::overfitting
