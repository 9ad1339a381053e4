#pragma once

#include <string>
#include <vector>

#include "labs/linear-algebra/matrix/scene.h"

namespace converge::matrices {

// A figure of vectors on a line, in a plane or in space, with the origin at its middle.
class Sketch {
 public:
  // The axes are the letter with a subscript. The frame holds the columns of `fitted`, which also
  // gives the dimension.
  Sketch(Figure frame, const std::string& letter, const Matrix& fitted);

  double reach() const { return reach_; }

  void add(std::string name, Mark mark, Style style);
  void arrow(const Vector& tip, std::string label, Style style);
  // An arrow with a handle. One without a key is only drawn.
  void movable(const Movable& vector);
  // The point, line, plane or space that an orthonormal basis spans about a point.
  void flat(std::string name, const Matrix& basis, Style style, Vector through = {});
  // Where the map takes the unit square or cube, with a letter F that shows any mirroring.
  void cell(const Matrix& map, std::string name, Ink ink);

  // Nothing can be dragged in space, so two flat views with the handles follow such a figure.
  void addTo(Scene& scene) &&;

 private:
  void addHandles(Figure& figure, Index upwards, Scene& scene) const;
  Figure flatView(Index upwards) const;

  Figure figure_;
  Index dimension_;
  double reach_;
  std::vector<Movable> movables_;
};

// The columns of them all, side by side.
Matrix together(const std::vector<Matrix>& parts);

// The corners of the unit square or cube, as columns.
Matrix cornersOfCube(Index dimension);

// For vectors too long to draw: their entries as bars, side by side.
Figure entriesFigure(Figure frame, const Matrix& vectors, const Names& names);

}  // namespace converge::matrices
