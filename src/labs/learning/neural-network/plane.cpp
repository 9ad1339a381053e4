#include "labs/learning/neural-network/plane.h"

#include <algorithm>
#include <functional>

#include "labs/shared/principal_plane.h"

namespace converge::neural_network {
namespace {

constexpr std::size_t kMostDrawnRows = 1000;
constexpr std::size_t kMostDrawnCells = 200'000;
// In multiplications: what a picture of the plane may take, and what a cell costs besides them.
constexpr double kPictureCost = 2e7;
constexpr double kLayerCost = 200;
constexpr double kUnitCost = 20;
constexpr int kThumbnailSide = 25;
constexpr float kFullTint = 0.999F;

// Writes the network's inputs at a place of the plane.
using Lift = std::function<void(double x, double y, float* inputs)>;

std::span<const std::uint32_t> drawnOf(const Problem& problem, Part part) {
  const auto& all = problem.examples.parts[part];
  const auto most =
      std::clamp<std::size_t>(kMostDrawnCells / problem.widths[0], 20, kMostDrawnRows);
  return std::span(all).first(std::min(all.size(), most));
}

Lift placeByColumns(const Problem& problem, Plane& plane) {
  const auto& table = problem.table->columns;
  const Column& first = problem.pattern ? table[0] : *problem.features[0];
  const Column& second = plane.isLine      ? *problem.label
                         : problem.pattern ? table[1]
                                           : *problem.features[1];
  plane.x.label = first.title();
  plane.y.label = second.title();
  for (const Part part : neural::kParts) {
    for (const auto i : drawnOf(problem, part)) {
      const bool byClass = plane.isLine && problem.classifies();
      plane.points[part].x.push_back(first.number(problem.rows[i]));
      plane.points[part].y.push_back(byClass ? problem.examples.targets[i]
                                             : second.number(problem.rows[i]));
    }
  }
  return [&problem](double x, double y, float* inputs) {
    for (std::size_t j = 0; j < problem.features.size(); ++j) {
      const double value = problem.pattern ? problem.terms[j]->of(x, y) : j == 0 ? x : y;
      inputs[j] = problem.scalings[j].apply(value);
    }
  };
}

Matrix drawnInputs(const Problem& problem, Part part) {
  const auto drawn = drawnOf(problem, part);
  Matrix inputs(drawn.size(), problem.widths[0]);
  std::vector<float> row(inputs.cols());
  for (Index i = 0; i < inputs.rows(); ++i) {
    problem.examples.read(drawn[i], row);
    for (Index j = 0; j < inputs.cols(); ++j) inputs(i, j) = row[j];
  }
  return inputs;
}

Lift placeByComponents(const Problem& problem, Plane& plane) {
  const PrincipalPlane principal(drawnInputs(problem, kTraining));
  plane.x.label = principal.axisLabel(0);
  plane.y.label = principal.axisLabel(1);
  for (const Part part : neural::kParts) {
    const Matrix scores = principal.project(drawnInputs(problem, part));
    for (Index i = 0; i < scores.rows(); ++i) {
      plane.points[part].x.push_back(scores(i, 0));
      plane.points[part].y.push_back(scores(i, 1));
    }
  }
  return [principal](double x, double y, float* inputs) {
    for (Index j = 0; j < principal.mean().size(); ++j) {
      inputs[j] = principal.mean()[j] + principal.axes()(j, 0) * x + principal.axes()(j, 1) * y;
    }
  };
}

Interval rangeAround(const Plane& plane, Numbers Points::* coordinate) {
  Interval range{INFINITY, -INFINITY};
  for (const auto& points : plane.points) {
    for (const double at : points.*coordinate) {
      range = {std::min(range.low, at), std::max(range.high, at)};
    }
  }
  const double span = range.high - range.low;
  const double margin = 0.06 * (span > 0 ? span : std::max(std::abs(range.low), 1.0));
  return {range.low - margin, range.high + margin};
}

}  // namespace

Plane::Plane(const Problem& problem)
    : isLine(problem.pattern ? problem.pattern->curve != nullptr : problem.widths[0] == 1),
      isSlice(!problem.pattern && problem.widths[0] > 2) {
  const Lift lift = isSlice ? placeByComponents(problem, *this) : placeByColumns(problem, *this);
  const Interval square{-kPatternReach, kPatternReach};
  x.range = problem.pattern ? square : rangeAround(*this, &Points::x);
  y.range = problem.pattern && !isLine ? square : rangeAround(*this, &Points::y);

  double cellCost = neural::parameterCount(problem.widths);
  for (const int width : problem.widths) cellCost += kLayerCost + kUnitCost * width;
  const double cells = kPictureCost / cellCost;
  rows = isLine ? 1 : std::clamp(static_cast<int>(std::sqrt(cells)), 12, 4 * kThumbnailSide);
  if (rows > kThumbnailSide) rows -= rows % (rows / kThumbnailSide);
  columns = isLine ? std::clamp(static_cast<int>(cells), 100, 400) : rows;
  grid.resize(static_cast<std::size_t>(rows) * columns * problem.widths[0]);
  for (int cell = 0; cell < rows * columns; ++cell) {
    const auto [row, column] = std::div(cell, columns);
    lift(std::lerp(x.range->low, x.range->high, (column + 0.5) / columns),
         std::lerp(y.range->high, y.range->low, (row + 0.5) / rows),
         &grid[cell * problem.widths[0]]);
  }
}

Responses::Responses(const Problem& problem, const Plane& plane, const neural::Network& network)
    : problem_(&problem), plane_(&plane), network_(&network) {
  const int cells = plane.rows * plane.columns;
  for (const std::size_t width : network.widths()) values_.emplace_back(cells * width);
  neural::Pass pass(network);
  for (int first = 0; first < cells; first += neural::Pass::kMostRows) {
    const int count = std::min(cells - first, neural::Pass::kMostRows);
    std::copy_n(&plane.grid[first * network.width(0)], count * network.width(0),
                pass.values(0, 0).data());
    pass.forward(network, count);
    for (int row = 0; row < count && problem.classifies(); ++row) {
      const auto z = pass.values(network.depth(), row);
      neural::softmax(z, z);
    }
    for (int layer = 0; layer <= network.depth(); ++layer) {
      const int width = network.width(layer);
      std::copy_n(pass.values(layer, 0).data(), count * width, &values_[layer][first * width]);
    }
  }
}

Image Responses::imageOf(std::vector<float> values, int stride) const {
  return {.width = plane_->columns / stride,
          .height = std::max(plane_->rows / stride, 1),
          .values = std::move(values),
          .x = *plane_->x.range,
          .y = *plane_->y.range,
          .colormap = Colormap::Tints};
}

Image Responses::picture(int layer, int unit, bool small) const {
  const int stride = small ? std::max(plane_->columns / kThumbnailSide, 1) : 1;
  const auto values = of(layer);
  Image image = imageOf({}, stride);
  for (int i = 0; i < image.height; ++i) {
    const int row = std::min(i * stride + stride / 2, plane_->rows - 1);
    for (int j = 0; j < image.width; ++j) {
      image.values.push_back(values(row * plane_->columns + j * stride + stride / 2, unit));
    }
  }
  const bool isOutput = layer == network_->depth();
  if (isOutput && problem_->classifies()) {
    for (float& value : image.values) value = unit + kFullTint * value;
    return image;
  }
  // A faint unit stays faint; a standardised prediction spans about two deviations each way.
  float size = isOutput ? 2.5F : 1;
  for (const float value : image.values) size = std::fmax(size, std::abs(value));
  colourBySign(image, 1.3 * size);
  return image;
}

Image Responses::decisions(bool discrete) const {
  const auto p = of(network_->depth());
  std::vector<float> tints(p.rows);
  for (int cell = 0; cell < p.rows; ++cell) {
    int winner = 0;
    float second = 0;
    for (int k = 1; k < p.columns; ++k) {
      second = std::max(second, std::min(p(cell, k), p(cell, winner)));
      if (p(cell, k) > p(cell, winner)) winner = k;
    }
    tints[cell] = winner + kFullTint * (discrete ? 1 : p(cell, winner) - second);
  }
  return imageOf(std::move(tints), 1);
}

void colourBySign(Image& image, double size) {
  image.colormap = Colormap::Diverging;
  image.range = {size, -size};
}

}  // namespace converge::neural_network
