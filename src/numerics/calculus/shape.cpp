#include "numerics/calculus/shape.h"

#include <algorithm>

namespace converge::calculus {
namespace {

double heightOf(const Landmark& at) { return std::isnan(at.value) ? at.left.limit[0] : at.value; }

}  // namespace

std::vector<CriticalPoint> criticalPoints(const CurveSurvey& survey) {
  using Kind = CriticalPoint::Kind;
  std::vector<CriticalPoint> points;
  for (const auto& at : survey.landmarks()) {
    const int before = at.left.sign[1];
    const int after = at.right.sign[1];
    const bool level = at.left.limit[1] == 0 && at.right.limit[1] == 0;
    if (!at.isContinuous() || before == 0 || after == 0 || (before == after && !level)) continue;
    const Kind kind = before == after ? Kind::Neither : after > 0 ? Kind::Minimum : Kind::Maximum;
    const bool bends = level && at.agrees(2) && std::isfinite(at.left.limit[2]);
    points.push_back({at.x, heightOf(at), bends ? at.left.limit[2] : NAN, kind, !level});
  }
  return points;
}

std::vector<Landmark> inflectionPoints(const CurveSurvey& survey) {
  std::vector<Landmark> points;
  for (const auto& at : survey.landmarks()) {
    if (!at.isContinuous() || !at.agrees(1) || at.left.sign[2] * at.right.sign[2] >= 0) continue;
    points.push_back(at);
    points.back().value = heightOf(at);
  }
  return points;
}

CurvatureBounds curvatureBounds(const CurveSurvey& survey) {
  if (survey.gaveUp()) return {};
  std::vector<double> curvatures;
  for (const auto& at : survey.landmarks()) {
    if (at.x > survey.low()) curvatures.push_back(at.left.limit[2]);
    if (at.x < survey.high()) curvatures.push_back(at.right.limit[2]);
    if (at.x == survey.low() || at.x == survey.high()) continue;
    if (!at.isContinuous()) return {};
    if (!at.agrees(1)) curvatures.push_back((at.right.limit[1] - at.left.limit[1]) * INFINITY);
  }
  if (std::ranges::any_of(curvatures, [](double value) { return std::isnan(value); })) return {};
  // Between two landmarks f‴ keeps its sign, so f″ has no extreme there.
  const auto [least, most] = std::ranges::minmax(curvatures);
  return {least, most};
}

}  // namespace converge::calculus
