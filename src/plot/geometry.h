#pragma once

#include <cmath>

namespace converge {

// In CSS pixels, y downwards. Doubles, because a diverging run lands far outside the figure.
struct Vec2 {
  double x = 0;
  double y = 0;

  Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Vec2&) const = default;
  double dot(Vec2 other) const { return x * other.x + y * other.y; }
  double length() const { return std::sqrt(dot(*this)); }
  Vec2 turned() const { return {-y, x}; }
  bool isFinite() const { return std::isfinite(x) && std::isfinite(y); }
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  static Rect between(Vec2 a, Vec2 b) {
    return {std::fmin(a.x, b.x), std::fmin(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
  }
  static Rect around(Vec2 centre, double reach) {
    return {centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
  }

  bool operator==(const Rect&) const = default;
  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Vec2 topLeft() const { return {x, y}; }
  Vec2 bottomRight() const { return {right(), bottom()}; }
  Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  bool contains(Vec2 p) const { return p.x >= x && p.x <= right() && p.y >= y && p.y <= bottom(); }
  Vec2 clamped(Vec2 p) const {
    return {std::fmin(std::fmax(p.x, x), right()), std::fmin(std::fmax(p.y, y), bottom())};
  }
  bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  Rect inset(double left, double top, double rightSide, double bottomSide) const {
    return {x + left, y + top, width - left - rightSide, height - top - bottomSide};
  }
  Rect grown(double margin) const { return inset(-margin, -margin, -margin, -margin); }
};

}  // namespace converge
