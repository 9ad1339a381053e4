#pragma once

#include <optional>
#include <vector>

#include "lab/figure_stream.h"
#include "plot/extent.h"
#include "plot/painter.h"

namespace converge {

// A layer as it is on screen, with what is costly to work out from it.
class ShownLayer {
 public:
  explicit ShownLayer(Layer layer);

  // Slides there over so many seconds, if the layer glides and has kept its shape.
  void moveTo(Layer next, double seconds);
  // Returns whether it is still on its way.
  bool animate(double elapsedSeconds);

  const Layer& layer() const { return layer_; }
  const Extents& extents() const;
  const Raster& raster() const { return raster_; }
  const Line& contours() const { return contours_; }

 private:
  struct Glide {
    std::vector<Numbers> from, to;
    double seconds = 0;
    double elapsed = 0;
  };

  Layer layer_;
  // Only axes without a range ask for these.
  mutable std::optional<Extents> extents_;
  Raster raster_;
  Line contours_;
  std::optional<Glide> glide_;
};

// How the student has panned, zoomed or turned a figure.
struct View {
  // In scale units; absent while the axes follow the lab.
  std::optional<Interval> x, y;
  double yaw = -0.6;
  double pitch = 0.5;
  double zoom = 1;
  bool operator==(const View&) const = default;
};

struct ShownFigure {
  Figure frame;
  std::vector<ShownLayer> layers;
  View view;
};

// Figures keep their view and their unchanged layers by id.
void applyUpdates(std::vector<ShownFigure>& figures, std::vector<FigureUpdate> updates,
                  double glideSeconds);

}  // namespace converge
