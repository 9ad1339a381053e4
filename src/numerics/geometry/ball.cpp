#include "numerics/geometry/ball.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace converge::geometry {

using std::numbers::pi;

double ballVolume(int dimension) {
  return std::exp(dimension / 2.0 * std::log(pi) - std::lgamma(dimension / 2.0 + 1));
}

double shellShare(int dimension, double thickness) {
  return 1 - std::pow(1 - thickness, dimension);
}

double angleDensity(int dimension, double angle) {
  const double scale = std::exp(std::lgamma(dimension / 2.0) - std::lgamma((dimension - 1) / 2.0));
  return scale / std::sqrt(pi) * std::pow(std::sin(angle), dimension - 2);
}

double innerRadius(int dimension) { return std::sqrt(dimension) - 1; }

int dimensionsInside(int most, Random& random) {
  double squares = 0;
  for (int inside = 0; inside < most; ++inside) {
    const double coordinate = random.uniform(-1, 1);
    squares += coordinate * coordinate;
    if (squares > 1) return inside;
  }
  return most;
}

BallWalker::BallWalker(int dimension)
    : place_(dimension, 1 / std::sqrt(dimension + 2)),
      squaredRadius_(dimension / (dimension + 2.0)) {}

double BallWalker::sweep(Random& random) {
  const auto dimension = static_cast<double>(place_.size());
  // A coordinate has the deviation 1/√(d + 2). Three of those accept about half in any dimension.
  const double reach = 3 / std::sqrt(dimension + 2);
  int accepted = 0;
  for (double& coordinate : place_) {
    const double proposal = coordinate + random.uniform(-reach, reach);
    const double squares = squaredRadius_ - coordinate * coordinate + proposal * proposal;
    if (squares > 1) continue;
    coordinate = proposal;
    squaredRadius_ = squares;
    ++accepted;
  }
  return accepted / dimension;
}

double BallWalker::chord() const { return 2 * std::sqrt(1 - squaredRadius_); }

double BallWalker::cosineWith(const BallWalker& other) const {
  const double product =
      std::inner_product(place_.begin(), place_.end(), other.place_.begin(), 0.0);
  return std::clamp(product / std::sqrt(squaredRadius_ * other.squaredRadius_), -1.0, 1.0);
}

}  // namespace converge::geometry
