#pragma once

#include "lab/lab.h"

namespace converge::probability {

// One law: its tails, quantiles and moments, with samples filling it in.
std::unique_ptr<Lab> startOneLaw(const Inputs& inputs);
// Two variables, or the mean and the variance of a sample.
std::unique_ptr<Lab> startTwoVariables(const Inputs& inputs);
// A column against a law.
std::unique_ptr<Lab> startQuantilePlot(const Inputs& inputs);

}  // namespace converge::probability
