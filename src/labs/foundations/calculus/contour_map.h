#pragma once

#include <array>
#include <string>

#include "lab/lab.h"
#include "labs/foundations/calculus/exact_function.h"
#include "numerics/calculus/plane_function.h"

namespace converge::calculus_lab {

using calculus::Place;

// f, ∇f and the Hessian at a point, each NaN if it does not exist.
struct LocalShape {
  double value = NAN;
  Place gradient = Place::Constant(NAN);
  Eigen::Matrix2d hessian = Eigen::Matrix2d::Constant(NAN);
};

// The typed function of two variables, over its region.
class ContourMap {
 public:
  explicit ContourMap(const Settings& settings);

  const calculus::Rectangle& region() const { return region_; }
  const std::string& variable(int axis) const { return names_[axis]; }
  const Field& field() const { return *field_; }
  bool hasEqualScales() const { return region_.size().maxCoeff() <= 4 * region_.size().minCoeff(); }
  // In doubles.
  calculus::PlaneFunction rough() const;
  Expansion along(const Place& at, const Place& direction) const;
  LocalShape shapeAt(const Place& at) const;

  // The parameter `point`, or else a place in the upper right of the region.
  Place chosenPoint(const Settings& settings) const;
  Values dragged(const Action& action) const;

  // The contours, with their axes.
  Figure figure() const;
  // The curves on which f has that value.
  Line levelSet(double level) const;
  // Across the whole region.
  Line lineThrough(const Place& point, const Place& normal) const;

 private:
  ExactFunction f_;
  calculus::Rectangle region_;
  std::array<std::string, 2> names_;
  // The axis of the formula's first variable: 1 for a function of y alone.
  int firstAxis_ = 0;
  std::shared_ptr<const Field> field_;
};

// "(1.5, −2)"
std::string describe(const Place& place);
Arrows arrowFrom(const Place& tail, const Place& vector, const std::string& label);

}  // namespace converge::calculus_lab
