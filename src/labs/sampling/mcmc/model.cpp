#include "labs/sampling/mcmc/model.h"

#include <algorithm>
#include <utility>

namespace converge::mcmc {
namespace {

Model startingAt(Model model, std::vector<sampling::Position> starts) {
  model.starts = std::move(starts);
  return model;
}

Field landscapeOf(const Model& model, sampling::Grid x, sampling::Grid y, double temperature) {
  constexpr int kSide = 101;
  x.count = y.count = kSide;
  Field field{.width = kSide, .height = kSide, .x = model.axes[0](x), .y = model.axes[1](y)};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      field.values.push_back(model.target->energy(std::array{x[column], y[row]}));
    }
  }
  // On a Gaussian, these contours lie half a deviation apart.
  const double lowest = std::ranges::min(field.values);
  std::ranges::replace(field.values, INFINITY, NAN);
  for (int level = 1; level <= 7; ++level) {
    field.levels.push_back(lowest + temperature * level * level / 8);
  }
  return field;
}

}  // namespace

Model plainModel(sampling::SharedTarget target, const Names& names) {
  Model model{.target = std::move(target)};
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    model.axes.push_back({names[axis]});
    model.quantities.push_back({{names[axis]}, Numbers(names.size())});
    model.quantities.back().direction[axis] = 1;
  }
  return model;
}

Model makeModel(const Inputs& inputs) {
  const auto& target = inputs.settings.text("target");
  if (target == "line") return lineModel(inputs);
  if (target == "formula") return typedModel(inputs.settings.text("formula"));
  if (target == "gaussian") {
    return plainModel(sampling::correlatedGaussian(inputs.settings.number("correlation")),
                      {"x", "y"});
  }
  if (target == "double-well") {
    return startingAt(plainModel(sampling::doubleWell(), {"w"}), {{0.75}, {-0.75}});
  }
  if (target == "banana") {
    return startingAt(plainModel(sampling::banana(), {"x", "y"}),
                      {{0.65, 0.5}, {-0.65, 0.1}, {0.3, -0.8}, {-0.1, 0.1}});
  }
  if (target == "funnel") {
    return startingAt(plainModel(sampling::funnel(), {"v", "x"}),
                      {{0.6, 0.6}, {-0.25, 0}, {0.4, -0.6}, {0, 0.1}});
  }
  return startingAt(plainModel(sampling::mixture(), {"x", "y"}),
                    {{0.7, -0.7}, {0.1, 0.8}, {-0.7, -0.7}});
}

Theory::Theory(const Model& model, double temperature) {
  for (std::size_t axis = 0; axis < model.axes.size(); ++axis) {
    marginals.push_back(model.target->marginal(axis, temperature));
    // Below T = 1 the view stays, so that the target is seen to shrink.
    view.push_back(model.target->window(axis, std::max(temperature, 1.0)));
  }
  if (view.size() == 2) landscape = landscapeOf(model, view[0], view[1], temperature);
}

}  // namespace converge::mcmc
