#pragma once

#include <memory>

#include "lab/lab.h"

namespace converge::calculus_lab {

inline constexpr Style kTheory{.ink = Ink::Text, .theory = true};
inline constexpr Style kAxisLine{.ink = Ink::Muted, .width = 1};
inline constexpr int kMostDegree = 60;
// Of every coordinate that a student gives.
inline constexpr double kFurthest = 1e12;

std::unique_ptr<Lab> startTangent(const Inputs& inputs);
std::unique_ptr<Lab> startTaylor(const Inputs& inputs);
std::unique_ptr<Lab> startParabolas(const Inputs& inputs);
std::unique_ptr<Lab> startCritical(const Inputs& inputs);
std::unique_ptr<Lab> startDual(const Inputs& inputs);
std::unique_ptr<Lab> startMinimising(const Inputs& inputs);
std::unique_ptr<Lab> startGradient(const Inputs& inputs);
std::unique_ptr<Lab> startSeparation(const Inputs& inputs);

}  // namespace converge::calculus_lab
