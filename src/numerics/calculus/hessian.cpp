#include "numerics/calculus/hessian.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "numerics/calculus/precise.h"

namespace converge::calculus {
namespace {

// H⁻¹∇f, or NaN where H is all but singular.
Place newtonStep(const PlaneFunction& f, const Place& at) {
  const Eigen::Matrix2d hessian = f.hessian(at);
  const double scale = hessian.cwiseAbs().maxCoeff();
  const Eigen::Matrix2d h = hessian / scale;
  const Place g = f.gradient(at) / scale;
  const double determinant = h(0, 0) * h(1, 1) - h(0, 1) * h(0, 1);
  if (!(std::abs(determinant) > 1e-12 * h(0, 1) * h(0, 1))) return {NAN, NAN};
  return Place(h(1, 1) * g.x() - h(0, 1) * g.y(), h(0, 0) * g.y() - h(0, 1) * g.x()) / determinant;
}

// At an invertible Hessian the steps collapse. Elsewhere they only shrink by a fixed share.
std::optional<Place> criticalPointFrom(const PlaneFunction& f, const Rectangle& region, Place at) {
  double last = INFINITY;
  for (int iteration = 0; iteration < 30 && at.allFinite(); ++iteration) {
    const Place step = newtonStep(f, at);
    const double length = step.cwiseQuotient(region.size()).norm();
    at -= step * std::min(1.0, 0.2 / length);
    if (length < 1e-9 && length < 1e-3 * last) return at;
    last = length;
  }
  return {};
}

}  // namespace

PrincipalCurvatures::PrincipalCurvatures(const Eigen::Matrix2d& hessian) {
  const double a = hessian(0, 0);
  const double b = hessian(0, 1);
  const double c = hessian(1, 1);
  const double mean = (a + c) / 2;
  const double larger = mean + std::copysign(std::hypot((a - c) / 2, b), mean);
  // The smaller comes from the determinant, which keeps its digits however unlike they are.
  const double diagonal = std::abs(a) > std::abs(c) ? a / larger * c : c / larger * a;
  const double across = b / larger * b;
  const bool singular = larger == 0 || std::abs(diagonal - across) <= 4e-15 * std::abs(across);
  const double smaller = singular ? 0 : diagonal - across;
  least = std::min(smaller, larger);
  greatest = std::max(smaller, larger);
  const double angle = std::atan2(2 * b, a - c) / 2;
  direction = {std::cos(angle), std::sin(angle)};
}

std::vector<Place> criticalPoints(const PlaneFunction& f, const Rectangle& region) {
  constexpr int kStarts = 20;
  std::vector<Place> found;
  for (int row = 0; row < kStarts; ++row) {
    for (int column = 0; column < kStarts; ++column) {
      auto point = criticalPointFrom(f, region, region.at(column + 0.43, row + 0.61, kStarts));
      if (!point) continue;
      for (const int axis : {0, 1}) {
        (*point)[axis] = shortestDecimal((*point)[axis], 1e-15 * region.size()[axis]);
      }
      const auto isSame = [&](const Place& known) {
        return (known - *point).cwiseQuotient(region.size()).norm() < 1e-7;
      };
      if (region.holds(*point) && std::ranges::none_of(found, isSame)) found.push_back(*point);
    }
  }
  std::ranges::sort(found, {}, [](const Place& at) { return std::pair(at.x(), at.y()); });
  return found;
}

}  // namespace converge::calculus
