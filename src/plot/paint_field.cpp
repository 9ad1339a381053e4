#include "plot/paint_field.h"

#include <algorithm>

#include "plot/colormap.h"
#include "plot/contours.h"

namespace converge {
namespace {

class SurfacePainter {
 public:
  SurfacePainter(Canvas& canvas, const Field& field)
      : canvas_(canvas),
        field_(field),
        stride_(std::max(1, (std::max(field.width, field.height) + kMostCells - 2) / kMostCells)),
        ramp_(Ramp::between(canvas.theme.depth.mixed(canvas.theme.paper, 0.7),
                            canvas.theme.depth.mixed(canvas.theme.accent, 0.35))) {}

  // From the far corner to the near one, so that hills hide what lies behind them.
  void paint() {
    const int columns = (field_.width - 2) / stride_ + 1;
    const int rows = (field_.height - 2) / stride_ + 1;
    const auto& viewport = canvas_.viewport;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        paintCell(viewport.approach(0) > 0 ? column : columns - 1 - column,
                  viewport.approach(1) > 0 ? row : rows - 1 - row);
      }
    }
  }

 private:
  static constexpr int kMostCells = 56;

  Units corner(int column, int row) const {
    const int x = std::min(column * stride_, field_.width - 1);
    const int y = std::min(row * stride_, field_.height - 1);
    return {field_.x.low + (field_.x.high - field_.x.low) * x / (field_.width - 1),
            field_.y.low + (field_.y.high - field_.y.low) * y / (field_.height - 1),
            canvas_.viewport.scale(2).toUnits(field_.values[y * field_.width + x])};
  }

  Color shade(const std::array<Units, 4>& cell) const {
    const auto& viewport = canvas_.viewport;
    const auto slope = [&](int axis, const Units& to) {
      return (to[2] - cell[0][2]) / viewport.scale(2).span() /
             ((to[axis] - cell[0][axis]) / viewport.scale(axis).span());
    };
    const Vec2 tilt = {slope(0, cell[1]), slope(1, cell[3])};
    const double light = (0.45 * tilt.x + 0.35 * tilt.y + 0.82) / std::sqrt(1 + tilt.dot(tilt));
    const double height = viewport.scale(2).toValue((cell[0][2] + cell[2][2]) / 2);
    return ramp_.at(depthOf(field_, height)).mixed({}, 0.13 * (1 - std::clamp(light, -1.0, 1.0)));
  }

  // The part of the cell below the top of the axes.
  void paintCell(int column, int row) {
    const std::array cell = {corner(column, row), corner(column + 1, row),
                             corner(column + 1, row + 1), corner(column, row + 1)};
    const auto& [floor, top] = canvas_.viewport.scale(2).range;
    outline_.clear();
    for (std::size_t i = 0; i < cell.size(); ++i) {
      const auto& from = cell[i];
      const auto& to = cell[(i + 1) % cell.size()];
      if (!std::isfinite(from[2])) return;
      if (from[2] <= top) add({from[0], from[1], std::max(from[2], floor)});
      if ((from[2] <= top) == (to[2] <= top)) continue;
      const double share = (top - from[2]) / (to[2] - from[2]);
      add({std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share), top});
    }
    if (outline_.size() >= 3) canvas_.painter.polygon(outline_, shade(cell));
  }

  void add(const Units& units) { outline_.push_back(canvas_.viewport.atUnits(units)); }

  Canvas& canvas_;
  const Field& field_;
  int stride_;
  Ramp ramp_;
  std::vector<Vec2> outline_;
};

}  // namespace

void paintImage(Canvas& canvas, const Image& image, const ShownLayer& shown) {
  if (shown.raster().shades.empty()) return;
  canvas.painter.raster(shown.raster(), canvas.viewport.areaOf(image.x, image.y),
                        paletteOf(image.colormap, canvas.theme, shown.layer().style.opacity));
}

void paintField(Canvas& canvas, const Field& field, const ShownLayer& shown) {
  if (field.width < 2 || field.height < 2) return;
  const auto& theme = canvas.theme;
  const auto& style = shown.layer().style;
  const Color lineColor = theme.depth.mixed(theme.text, 0.3).faded(0.55 * style.opacity);
  if (canvas.viewport.isSpace()) {
    canvas.path(shown.contours(), {lineColor.faded(0.6)});
    SurfacePainter(canvas, field).paint();
    return;
  }
  // The samples are the centres of the raster's pixels, which reach half a cell further.
  const Rect samples = canvas.viewport.areaOf(field.x, field.y);
  const double halfX = samples.width / (field.width - 1) / 2;
  const double halfY = samples.height / (field.height - 1) / 2;
  canvas.painter.raster(
      shown.raster(), samples.inset(-halfX, -halfY, -halfX, -halfY),
      paletteOf(Ramp::between(theme.depth.faded(0), theme.depth.faded(0.9 * style.opacity))));
  canvas.path(shown.contours(), {lineColor});
}

}  // namespace converge
