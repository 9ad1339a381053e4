#pragma once

#include "plot/plot.h"

namespace converge {

inline constexpr Rect kPlace = {10, 20, 600, 400};

struct Monospace : TextMeasure {
  double textWidth(const std::string& text, Font /*font*/) override {
    return 7.0 * static_cast<double>(text.size());
  }
};

inline ShownFigure shown(const Figure& figure) {
  std::vector<ShownFigure> figures;
  applyUpdates(figures, decodeFigures(FigureEncoder().encode({figure})), 0);
  return figures.front();
}

}  // namespace converge
