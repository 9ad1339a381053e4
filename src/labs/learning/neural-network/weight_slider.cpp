#include "labs/learning/neural-network/weight_slider.h"

#include <algorithm>
#include <numeric>

#include "lab/wording.h"

namespace converge::neural_network {
namespace {

// The track covers stored weights from minus this to this.
constexpr double kSliderReach = 5;

double ownValue(const Scene& scene, WeightPlace place) {
  return unitInOwnUnits(scene.problem, scene.network(), place.layer, place.unit - 1)[place.input];
}

}  // namespace

void WeightSlider::draw(const Scene& scene, std::vector<Layer>& layers) const {
  const double stored = storedWeight(scene.network(), place);
  const double share = std::clamp((1 + stored / kSliderReach) / 2, 0.0, 1.0);
  const double x = std::lerp(track.low, track.high, share);
  const double middle = std::midpoint(track.low, track.high);
  const Ink ink = stored < 0 ? Ink::Orange : Ink::Blue;
  const auto title =
      weightName(scene.problem, place) + ":  " + formatNumber(ownValue(scene, place));
  layers.push_back({"", Text{{middle}, {y + 0.55}, {}, {title}}, {.ink = Ink::Text}});
  layers.push_back({"",
                    Line{{track.low, track.high}, {y, y}},
                    {.ink = Ink::Muted, .width = 4, .opacity = 0.35}});
  layers.push_back({"", Line{{middle, x}, {y, y}}, {.ink = ink, .width = 4}});
  layers.push_back({"", Handle{x, y, kSliderDrag}, {.ink = ink}});
}

Values WeightSlider::slideTo(const Scene& scene, double x) const {
  const double share = std::clamp((x - track.low) / (track.high - track.low), 0.0, 1.0);
  const double change = kSliderReach * (2 * share - 1) - storedWeight(scene.network(), place);
  const double scale = ownUnitsPerStored(scene.problem, place);
  // Round values keep links short, and let a weight be made exactly 0.
  const double perUnit = std::pow(10, 1 - std::round(std::log10(scale)));
  const double value = std::round((ownValue(scene, place) + scale * change) * perUnit) / perUnit;
  return withWeightSet(scene.problem, scene.settings, {place, value});
}

}  // namespace converge::neural_network
