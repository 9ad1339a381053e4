#pragma once

#include "labs/learning/neural-network/scene.h"

// The parameter `drawing` lists x, y, x, y … on a pad 100 across, with −1 where the pen is lifted.

namespace converge::neural_network {

inline constexpr double kPadSide = 100;
inline constexpr double kPenLifted = -1;

// What the network makes of the student's drawing.
struct Reading {
  // The drawing as an input: moved, sized and inked like the training pictures.
  std::vector<float> pixels;
  // The probability of each class, or the one predicted number.
  Numbers outputs;
};

// Empty unless the data is pictures and something has been drawn.
std::optional<Reading> readDrawing(const Scene& scene);

Figure padFigure(const Scene& scene, const std::optional<Reading>& reading);
Values actOnPad(const Settings& settings, const Action& action);

}  // namespace converge::neural_network
