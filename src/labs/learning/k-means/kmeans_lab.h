#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge::kmeans {

std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::kmeans
