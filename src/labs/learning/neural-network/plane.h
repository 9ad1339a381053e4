#pragma once

#include "labs/learning/neural-network/problem.h"

namespace converge::neural_network {

// Of each layer, no more units than this are pictured.
inline constexpr int kMostPictured = 10;

// Where data that is not pictures is drawn: its own one or two coordinates, or its principal plane.
struct Plane {
  explicit Plane(const Problem& problem);

  Axis x, y;
  bool isLine = false;
  bool isSlice = false;
  // The places of the first rows of each part.
  std::array<Points, neural::kParts.size()> points;
  // The network's inputs at the middles of columns × rows cells, row by row from the top.
  int columns = 0, rows = 0;
  std::vector<float> grid;
};

// What the units of a network give over a plane.
class Responses {
 public:
  Responses(const Problem& problem, const Plane& plane, const neural::Network& network);

  // A row for each cell of the grid, and a column for each unit.
  kernels::FloatView of(int layer) const {
    return {values_[layer].data(), plane_->rows * plane_->columns, network_->width(layer)};
  }
  // One unit, at full size or as a thumbnail. An output shows its class's probability.
  Image picture(int layer, int unit, bool small) const;
  // The winning class, tinted by its lead unless `discrete`.
  Image decisions(bool discrete) const;

 private:
  Image imageOf(std::vector<float> values, int stride) const;

  const Problem* problem_;
  const Plane* plane_;
  const neural::Network* network_;
  std::vector<std::vector<float>> values_;
};

// Blue above zero and red below, as the weights are, with full colour at this size.
void colourBySign(Image& image, double size);

}  // namespace converge::neural_network
