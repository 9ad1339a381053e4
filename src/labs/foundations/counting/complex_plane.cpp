#include "labs/foundations/counting/complex_plane.h"

#include <utility>

namespace converge::counting {

std::string formatComplex(Complex z) {
  auto real = formatNumber(z.real(), 6);
  if (z.imag() == 0) return real;
  const auto size = formatNumber(std::abs(z.imag()), 6);
  const auto imaginary = (size == "1" ? "" : size) + "i";
  if (z.real() == 0) return (z.imag() < 0 ? "−" : "") + imaginary;
  return real + (z.imag() < 0 ? " − " : " + ") + imaginary;
}

double degreesOf(Complex z) {
  if (z == 0.0) return NAN;
  // Adding 0 turns −0 into 0, so that −1 is at 180°.
  return std::atan2(z.imag() + 0, z.real()) / std::numbers::pi * 180;
}

Line arcOf(double radius, double from, double turn) {
  constexpr int kPieces = 96;
  Line arc;
  for (int piece = 0; piece <= kPieces; ++piece) {
    const double angle = from + turn * piece / kPieces;
    append(arc, radius * std::cos(angle), radius * std::sin(angle));
  }
  return arc;
}

Arrows arrowTo(Complex z, std::string label) {
  return {
      .fromX = {0}, .fromY = {0}, .x = {z.real()}, .y = {z.imag()}, .labels = {std::move(label)}};
}

Figure planeFigure(std::string id, std::string title, std::string description, double reach) {
  return {.id = std::move(id),
          .title = std::move(title),
          .description = std::move(description),
          .equalScales = true,
          .x = {"real part", Interval{-reach, reach}},
          .y = {"imaginary part", Interval{-reach, reach}},
          .layers = {{"unit circle", arcOf(1, 0, 2 * std::numbers::pi), kTheory}}};
}

}  // namespace converge::counting
