#include "labs/learning/k-means/view.h"

#include <algorithm>
#include <cmath>

#include "labs/shared/principal_plane.h"
#include "numerics/optimization/design.h"

namespace converge::kmeans {
namespace {

constexpr Index kMostDrawnCells = 2'000'000;
constexpr Index kMostDrawnPoints = 10'000;
constexpr Index kLeastDrawnPoints = 50;

Interval frameOf(const Vector& values) {
  const double low = values.minCoeff();
  const double high = values.maxCoeff();
  const double margin = high > low ? 0.08 * (high - low) : std::max(0.1 * std::abs(low), 1.0);
  return {low - margin, high + margin};
}

std::string axisTitle(const Cloud& cloud, Index j) {
  return cloud.standardised() ? cloud.columns()[j]->name + ", standardised"
                              : cloud.columns()[j]->title();
}

}  // namespace

Indices spreadPoints(Index count, Index most) {
  const auto chosen = optimization::spreadRows(count, most);
  return {chosen.begin(), chosen.end()};
}

View::View(const Cloud& cloud) {
  const Index d = cloud.dimensions();
  const auto points = cloud.points();
  drawn = spreadPoints(points->size(),
                       std::clamp(kMostDrawnCells / d, kLeastDrawnPoints, kMostDrawnPoints));
  Matrix rows(drawn.size(), d);
  for (Index i = 0; i < rows.rows(); ++i) rows.row(i) = points->point(static_cast<Index>(drawn[i]));

  Matrix scores = Matrix::Zero(rows.rows(), 2);
  if (d > 2) {
    const PrincipalPlane plane(rows);
    origin = plane.mean();
    axes = plane.axes();
    scores = plane.project(rows);
    x.label = plane.axisLabel(0);
    y.label = plane.axisLabel(1);
  } else {
    origin = Vector::Zero(d);
    axes = Matrix::Identity(d, 2);
    scores.leftCols(d) = rows;
    x.label = axisTitle(cloud, 0);
    y.label = d == 2 ? axisTitle(cloud, 1) : "spread out, to be seen";
  }
  constexpr double kGoldenRatio = 0.6180339887498949;
  for (Index i = 0; i < rows.rows(); ++i) {
    if (d == 1) scores(i, 1) = std::fmod(0.5 + kGoldenRatio * i, 1.0) - 0.5;
    places.emplace_back(scores(i, 0), scores(i, 1));
  }
  x.range = frameOf(scores.col(0));
  y.range = d == 1 ? Interval{-1, 1} : frameOf(scores.col(1));
  const double aspect = (x.range->high - x.range->low) / (y.range->high - y.range->low);
  equalScales = d > 1 && aspect < 5 && aspect > 0.2;
}

Place View::placeOf(const Vector& point) const {
  const Vector offset = point - origin;
  return {axes.col(0).dot(offset), axes.col(1).dot(offset)};
}

Vector View::movedTo(const Vector& point, Place place) const {
  const Place move = place - placeOf(point);
  return point + move.real() * axes.col(0) + move.imag() * axes.col(1);
}

}  // namespace converge::kmeans
