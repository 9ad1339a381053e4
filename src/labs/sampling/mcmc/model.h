#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "lab/lab.h"
#include "labs/sampling/mcmc/typed_target.h"
#include "numerics/sampling/known_targets.h"
#include "numerics/sampling/line_posterior.h"

namespace converge::mcmc {

// Chains and statistics work in the target's own units. This turns those into the student's.
struct Scale {
  std::string name;
  double offset = 0;
  double unit = 1;

  double operator()(double value) const { return offset + unit * value; }
  Interval operator()(const sampling::Grid& grid) const {
    return {(*this)(grid.low), (*this)(grid.high)};
  }
};

// A row of the summary: the position's component along a unit vector. The n-th quantity has the
// distribution of the target's n-th coordinate.
struct Quantity {
  Scale scale;
  Numbers direction;

  bool isAlongOneAxis() const {
    return std::ranges::count(direction, 0) + 1 == std::ssize(direction);
  }
  double of(std::span<const double> at) const {
    return std::inner_product(direction.begin(), direction.end(), at.begin(), 0.0);
  }
};

struct LineData {
  sampling::LinePosterior posterior;
  // The points that are drawn: all of them, or an even selection. The errors may be empty.
  Numbers x, y, errors;
  Indices rows;
  Axis xAxis, yAxis;
};

// What is sampled, and how it is shown.
struct Model {
  sampling::SharedTarget target;
  // One of each for every coordinate of the target.
  std::vector<Scale> axes;
  std::vector<Quantity> quantities;
  // The quantity of the metrics and the sentence.
  std::size_t headline = 0;
  // Chains start near these in turn. The target's window runs from −1 to 1 on each axis.
  std::vector<sampling::Position> starts{{0.7, -0.6}, {-0.7, 0.6}, {0.6, 0.7}, {-0.6, -0.7}};

  std::optional<LineData> line;
  // The target again, if it is a formula.
  std::shared_ptr<const TypedTarget> typed;
  Notices notices;
  std::vector<ControlHint> hints;
};

// These throw an InputError if the data or the formula cannot be used.
Model makeModel(const Inputs& inputs);
Model lineModel(const Inputs& inputs);
Model typedModel(std::string_view text);

// Each quantity is one of the coordinates.
Model plainModel(sampling::SharedTarget target, const Names& names);

// The exact answers at one temperature.
struct Theory {
  Theory(const Model& model, double temperature);

  std::vector<sampling::Marginal> marginals;
  // The part of the space that is drawn, by axis.
  std::vector<sampling::Grid> view;
  // The energy there, for a target in two dimensions.
  Field landscape;
};

}  // namespace converge::mcmc
