#include <algorithm>
#include <bit>

#include "lab/wording.h"
#include "labs/sampling/mcmc/model.h"

namespace converge::mcmc {
namespace {

// Corners of the window, each opposite to the one before.
std::vector<sampling::Position> cornerStarts(std::size_t dimension) {
  std::vector<sampling::Position> starts(8, sampling::Position(dimension));
  for (std::size_t chain = 0; chain < starts.size(); ++chain) {
    for (std::size_t axis = 0; axis < dimension; ++axis) {
      starts[chain][axis] = std::popcount(chain & (2 * axis + 1)) % 2 == 0 ? 0.7 : -0.7;
    }
  }
  return starts;
}

void noteUnits(const TypedTarget& target, Model& model) {
  if (std::ranges::all_of(target.units(), [](double unit) { return unit == 1; })) return;
  Names units;
  for (const auto& axis : model.axes)
    units.push_back(formatNumber(axis.unit) + " for " + axis.name);
  model.notices.push_back({"step-units",
                           "To suit the width of this target, the step size counts in "
                           "units of " +
                               formatList(units, units.size()) + "."});
}

void noteDomain(const TypedTarget& target, Model& model) {
  const Vector& inside = target.objective().facts().start;
  for (Index axis = 0; axis < inside.size(); ++axis) {
    const auto window = target.analysis(1).windows[axis];
    const double width = window.high - window.low;
    for (const double place : {window.low, window.high, window.low - width, window.high + width}) {
      Vector probe = inside;
      probe[axis] = place;
      if (!std::isnan(target.objective().value(probe))) continue;
      model.notices.push_back(
          {"limited-domain",
           "Where the energy has no value, the probability is taken to be zero. "
           "For instance, " +
               target.objective().whyUndefined(probe) + "."});
      return;
    }
  }
}

}  // namespace

Model typedModel(std::string_view text) {
  const auto target = std::make_shared<const TypedTarget>(text);
  auto model = plainModel(target, target->objective().function().variables());
  model.typed = target;
  model.starts = cornerStarts(target->dimension());
  for (std::size_t axis = 0; axis < target->dimension(); ++axis) {
    model.axes[axis].unit = model.quantities[axis].scale.unit = target->units()[axis];
  }
  noteDomain(*target, model);
  noteUnits(*target, model);
  if (target->dimension() == 1) model.hints.push_back({.key = "variable", .idle = true});
  if (target->dimension() > 2) {
    model.notices.push_back(
        {"no-exact-answer",
         "With more than two variables there is no exact answer to compare with. The verdict rests "
         "on R-hat, ESS and a search for modes, which can miss one that is narrow and remote."});
  }
  return model;
}

}  // namespace converge::mcmc
