#pragma once

#include "labs/fitting/overfitting/design.h"

// What both kinds of experiment draw.

namespace converge::overfitting {

inline constexpr Style kTheoryStyle{.ink = Ink::Text, .width = 1.5, .theory = true};
inline constexpr std::array kPartInks{Ink::Blue, Ink::Orange, Ink::Green};

// The plane of a single x and y.
class CurvePaper {
 public:
  explicit CurvePaper(const Design& design);

  // With its axes, and the true curve if that is known.
  Figure blank() const;
  Line curve(const Vector& weights, double intercept) const;
  Layer points(Part part) const;

 private:
  const Design& design_;
  Axis x_, y_;
  Numbers places_;
  Matrix features_;
};

// The level below which no model's error on new data can lie, where it is known.
void addNoiseLevel(const Design& design, Figure& figure);

Numbers listOf(const Vector& values);

}  // namespace converge::overfitting
