#pragma once

#include <Eigen/Core>
#include <functional>

namespace converge::calculus {

using Place = Eigen::Vector2d;

// Outside its domain, the value is not finite.
struct PlaneFunction {
  std::function<double(const Place&)> value;
  std::function<Place(const Place&)> gradient;
  std::function<Eigen::Matrix2d(const Place&)> hessian;
};

struct Rectangle {
  Place low, high;

  static Rectangle around(const Place& centre, double reach) {
    return {centre.array() - reach, centre.array() + reach};
  }
  Place size() const { return high - low; }
  // The point that lies so many parts of `whole` across, and so many up.
  Place at(double across, double up, double whole = 1) const {
    return low + size().cwiseProduct(Place(across, up)) / whole;
  }
  bool holds(const Place& place) const {
    return (place.array() >= low.array()).all() && (place.array() <= high.array()).all();
  }
};

}  // namespace converge::calculus
