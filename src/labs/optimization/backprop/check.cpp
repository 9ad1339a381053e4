#include "labs/optimization/backprop/check.h"

#include <algorithm>
#include <cmath>

namespace converge::backprop {
namespace {

double sizeOf(double x) { return x == 0 ? 1 : std::abs(x); }

double largest(const Numbers& values) {
  double size = 0;
  for (const double value : values) size = std::max(size, std::abs(value));
  return sizeOf(size);
}

}  // namespace

Numbers centralDifferences(const formula::Function& f, Numbers point, double h) {
  Numbers differences;
  for (double& x : point) {
    const double middle = x;
    const double above = x = middle + h * sizeOf(middle);
    const double high = f.value(point);
    const double below = x = middle - h * sizeOf(middle);
    const double slope = (high - f.value(point)) / (above - below);
    differences.push_back(std::isfinite(slope) ? slope : NAN);
    x = middle;
  }
  return differences;
}

double disagreement(const Numbers& gradient, const Numbers& differences) {
  double worst = 0;
  for (std::size_t j = 0; j < gradient.size(); ++j) {
    const double gap = std::abs(gradient[j] - differences[j]);
    if (!std::isfinite(gap)) return NAN;
    worst = std::max(worst, gap);
  }
  return worst / largest(gradient);
}

CheckCurve::CheckCurve(const formula::Function& f, const Numbers& point, const Numbers& gradient) {
  for (int k = -56; k <= 0; ++k) {
    steps.push_back(std::pow(10, k / 4.0));
    errors.push_back(disagreement(gradient, centralDifferences(f, point, steps.back())));
    agrees = agrees || errors.back() < 1e-4;
  }
  const double least = sizeOf(std::ranges::min(point, {}, sizeOf));
  rounding = 0x1p-53 * std::abs(f.value(point)) / least / largest(gradient);
}

}  // namespace converge::backprop
