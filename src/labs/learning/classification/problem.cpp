#include "labs/learning/classification/problem.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "labs/shared/principal_plane.h"
#include "numerics/optimization/design.h"

namespace converge::classification {
namespace {

Drawn drawnOf(const Sample& sample, bool all) {
  const Index count = sample.x.rows();
  Drawn drawn{.rows = optimization::spreadRows(count, all ? count : kMostDrawn)};
  drawn.places.resize(std::ssize(drawn.rows), sample.x.cols());
  for (Index i = 0; i < drawn.places.rows(); ++i) drawn.places.row(i) = sample.x.row(drawn.rows[i]);
  return drawn;
}

// The middle of a frame, of its right edge and of its top.
Matrix landmarksOf(Interval x, Interval y) {
  Matrix landmarks(3, 2);
  landmarks.col(0).setConstant(std::midpoint(x.low, x.high));
  landmarks.col(1).setConstant(std::midpoint(y.low, y.high));
  landmarks(1, 0) = x.high;
  landmarks(2, 1) = y.high;
  return landmarks;
}

}  // namespace

Problem::Problem(Data data) : data_(std::move(data)), basis_(data_.training.x.cols()) {}

double Problem::prepare() {
  const auto& [x, labels, rows] = data_.training;
  if (basisShare_ < 1) {
    basisShare_ = basis_.step(x);
    return 0.5 * basisShare_;
  }
  if (converted_ < x.rows() + data_.heldOut.x.rows()) {
    convertRows();
    return 0.5 + 0.2 * std::min(converted_, x.rows()) / x.rows();
  }
  if (!separability_) separability_.emplace(x, basis_, labels, classes());
  if (!separability_->isDone()) {
    separability_->step();
    // The test takes two or three steps for each weight.
    separabilityShare_ += (1 - separabilityShare_) / (x.cols() * classes());
    return 0.7 + 0.29 * separabilityShare_;
  }
  layOutPlane();
  return 1;
}

void Problem::convertRows() {
  const auto& training = data_.training;
  if (!training_) {
    const Index width = basis_.transform().cols() + 1;
    training_ = std::make_shared<Examples>(Matrix(training.x.rows(), width), training.labels);
    heldOut_ = {Matrix(data_.heldOut.x.rows(), width), data_.heldOut.labels};
  }
  const bool held = converted_ >= training.x.rows();
  const Matrix& from = held ? data_.heldOut.x : training.x;
  const Index first = held ? converted_ - training.x.rows() : converted_;
  const Index count = std::min<Index>(from.rows() - first, 128);
  (held ? heldOut_ : *training_).rows.middleRows(first, count) =
      basis_.coordinatesOf(from.middleRows(first, count));
  converted_ += count;
}

void Problem::layOutPlane() {
  plane_.training = drawnOf(data_.training, data_.editable);
  plane_.heldOut = drawnOf(data_.heldOut, data_.editable);
  const Index count = data_.training.x.cols();
  if (count > 2) return usePrincipalPlane();

  plane_.axes = {Axis{data_.titles.front(), data_.frame[0]},
                 Axis{data_.titles.back(), count == 2 ? data_.frame[1] : Interval{-0.15, 1.15}}};
  plane_.landmarks = basis_.coordinatesOf(
      landmarksOf(*plane_.axes[0].range, *plane_.axes[1].range).leftCols(count));
  if (count == 2) return;
  // Against a single feature, each class stands at its own height.
  const auto stack = [&](Drawn& drawn, const Labels& labels) {
    drawn.places.conservativeResize(drawn.places.rows(), 2);
    for (Index i = 0; i < drawn.places.rows(); ++i) {
      drawn.places(i, 1) = labels[drawn.rows[i]] / (classes() - 1.0);
    }
  };
  stack(plane_.training, data_.training.labels);
  stack(plane_.heldOut, data_.heldOut.labels);
}

// Features are measured in their spreads, except pixels, which share a unit.
void Problem::usePrincipalPlane() {
  Vector units = basis_.spreads();
  for (Index j = 0; j < units.size(); ++j) {
    if (data_.image || units[j] == 0) units[j] = 1;
    for (auto* drawn : {&plane_.training, &plane_.heldOut}) drawn->places.col(j) /= units[j];
  }
  const PrincipalPlane principal(plane_.training.places);
  for (auto* drawn : {&plane_.training, &plane_.heldOut}) {
    drawn->places = principal.project(drawn->places);
  }
  for (Index j = 0; j < 2; ++j) {
    plane_.axes[j] = {principal.axisLabel(j), frameAround(plane_.training.places.col(j))};
  }
  const Matrix corners = landmarksOf(*plane_.axes[0].range, *plane_.axes[1].range);
  Matrix points(3, units.size());
  for (Index j = 0; j < units.size(); ++j) {
    points.col(j) =
        corners.col(0) * principal.axes()(j, 0) + corners.col(1) * principal.axes()(j, 1);
    points.col(j) = (points.col(j).array() + principal.mean()[j]) * units[j];
  }
  plane_.landmarks = basis_.coordinatesOf(points);
}

}  // namespace converge::classification
