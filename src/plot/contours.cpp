#include "plot/contours.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "plot/colormap.h"

namespace converge {
namespace {

// Follows each curve of one level from cell to cell.
class Tracer {
 public:
  Tracer(const Field& field, double level, Line& out)
      : field_(field), level_(level), out_(out), visited_(2 * field.values.size(), false) {}

  void traceAll() {
    // Open curves first, from the border, so that none is begun in its middle.
    const int lastX = field_.width - 2;
    const int lastY = field_.height - 2;
    for (int x = 0; x <= lastX; ++x) {
      follow({x, 0, kBottom});
      follow({x, lastY, kTop});
    }
    for (int y = 0; y <= lastY; ++y) {
      follow({0, y, kLeft});
      follow({lastX, y, kRight});
    }
    for (int y = 1; y <= lastY; ++y) {
      for (int x = 0; x <= lastX; ++x) follow({x, y, kBottom});
    }
  }

 private:
  static constexpr int kBottom = 0, kRight = 1, kTop = 2, kLeft = 3;
  static constexpr std::array kStepX = {0, 1, 0, -1};
  static constexpr std::array kStepY = {-1, 0, 1, 0};

  struct Side {
    int x, y, side;
    bool isVertical() const { return side == kRight || side == kLeft; }
    int startX() const { return x + (side == kRight ? 1 : 0); }
    int startY() const { return y + (side == kTop ? 1 : 0); }
  };

  int startOf(Side s) const { return s.startY() * field_.width + s.startX(); }
  int idOf(Side s) const { return 2 * startOf(s) + (s.isVertical() ? 1 : 0); }
  std::pair<double, double> endsOf(Side s) const {
    return {field_.values[startOf(s)],
            field_.values[startOf(s) + (s.isVertical() ? field_.width : 1)]};
  }
  bool crosses(Side s) const {
    const auto [a, b] = endsOf(s);
    return (a < level_) != (b < level_) && std::isfinite(a) && std::isfinite(b);
  }

  void emit(Side s) {
    const auto [a, b] = endsOf(s);
    const double along = (level_ - a) / (b - a);
    const double x = (s.startX() + (s.isVertical() ? 0 : along)) / (field_.width - 1);
    const double y = (s.startY() + (s.isVertical() ? along : 0)) / (field_.height - 1);
    out_.x.push_back(std::lerp(field_.x.low, field_.x.high, x));
    out_.y.push_back(std::lerp(field_.y.low, field_.y.high, y));
    visited_[idOf(s)] = true;
  }

  void follow(Side entry) {
    if (!crosses(entry) || visited_[idOf(entry)]) return;
    const int first = idOf(entry);
    emit(entry);
    while (entry.x >= 0 && entry.y >= 0 && entry.x < field_.width - 1 &&
           entry.y < field_.height - 1) {
      const std::array turns = {1, 3, 2};
      const auto sideAfter = [&](int turn) {
        return Side{entry.x, entry.y, (entry.side + turn) % 4};
      };
      const auto turn = std::ranges::find_if(turns, [&](int candidate) {
        const auto side = sideAfter(candidate);
        return crosses(side) && (!visited_[idOf(side)] || idOf(side) == first);
      });
      if (turn == turns.end()) break;
      const auto exit = sideAfter(*turn);
      emit(exit);
      if (idOf(exit) == first) break;
      entry = {exit.x + kStepX[exit.side], exit.y + kStepY[exit.side], (exit.side + 2) % 4};
    }
    out_.x.push_back(NAN);
    out_.y.push_back(NAN);
  }

  const Field& field_;
  double level_;
  Line& out_;
  std::vector<bool> visited_;
};

}  // namespace

Line contoursOf(const Field& field) {
  Line curves;
  if (field.width < 2 || field.height < 2) return curves;
  for (const double level : field.levels) Tracer(field, level, curves).traceAll();
  return curves;
}

double depthOf(const Field& field, double value) {
  const auto& levels = field.levels;
  if (levels.size() < 2 || std::isnan(value)) return 0;
  const auto above = std::upper_bound(levels.begin() + 1, levels.end() - 1, value);
  const double within = std::clamp((value - above[-1]) / (above[0] - above[-1]), 0.0, 1.0);
  const double height = (static_cast<double>(above - levels.begin() - 1) + within) /
                        static_cast<double>(levels.size() - 1);
  return field.deepAtLow ? 1 - height : height;
}

Raster rasterOf(const Field& field) {
  auto raster = Raster::blank(field.width, field.height, true);
  for (int y = field.height - 1; y >= 0; --y) {
    for (int x = 0; x < field.width; ++x) {
      raster.shades.push_back(toShade(depthOf(field, field.values[y * field.width + x])));
    }
  }
  return raster;
}

}  // namespace converge
