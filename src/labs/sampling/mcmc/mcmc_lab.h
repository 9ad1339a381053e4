#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge {

LabDeclaration mcmcLab();

namespace mcmc {

std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace mcmc
}  // namespace converge
