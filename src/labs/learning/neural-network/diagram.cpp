#include "labs/learning/neural-network/diagram.h"

#include <algorithm>

#include "lab/wording.h"
#include "labs/learning/neural-network/weight_slider.h"

namespace converge::neural_network {
namespace {

// The diagram's own units: about 52 pixels each when it is the large figure.
constexpr double kLargeWidth = 12;
constexpr double kSmallWidth = 16;
constexpr double kLayerButtonsY = 9.75;
constexpr double kUnitButtonsY = 9.1;
constexpr double kCountsY = 8.62;
constexpr double kTilesHeight = 8.3;
constexpr double kButtonRadius = 0.21;
constexpr double kLineReach = 0.15;
constexpr double kLetterWidth = 0.125;
constexpr std::size_t kMostLetters = 14;
// Up to here a layer grows by one unit, and from here by doubling.
constexpr double kDoublingWidth = 16;

bool startsLetter(char byte) { return (byte & 0xc0) != 0x80; }

double textWidth(const std::string& text) {
  return kLetterWidth * std::ranges::count_if(text, startsLetter);
}

std::string shortened(std::string text) {
  // The unit goes first.
  if (text.size() > kMostLetters) text.resize(std::min(text.size(), text.find(" (")));
  std::size_t letters = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (startsLetter(text[i]) && ++letters > kMostLetters) return text.substr(0, i) + "…";
  }
  return text;
}

Values withUnits(const Settings& settings, int layer, bool more) {
  Numbers layers = settings.numbers("layers");
  double& units = layers[layer - 1];
  if (more) {
    units = std::min<double>(units < kDoublingWidth ? units + 1 : 2 * units, kMostUnits);
  } else {
    units = units <= kDoublingWidth ? units - 1 : std::max(std::floor(units / 2), kDoublingWidth);
  }
  std::erase(layers, 0);
  return {{"layers", layers}};
}

struct Button {
  double x, y;
  const char* sign;
  Values changes;
};

class Layout {
 public:
  explicit Layout(const Scene& scene) : scene_(&scene), depth_(scene.network().depth()) {
    int tallest = 1;
    for (int layer = 0; layer <= depth_; ++layer) tallest = std::max(tallest, shown(layer));
    pitch_ = std::min(kTilesHeight / tallest, 2.0);
    left_ = nameRoom(0);
    const double room = width() - left_ - nameRoom(depth_);
    side_ = std::min(0.82 * pitch_, room / (1 + 1.7 * depth_));
    columnPitch_ = (room - side_) / depth_;
  }

  // Beside the large figure it is wider, and leaves its buttons to the control panel.
  bool isSmall() const { return scene_->outputIsLarge(); }
  double width() const { return isSmall() ? kSmallWidth : kLargeWidth; }
  double height() const { return (isSmall() ? kCountsY + 0.1 : kLayerButtonsY) + 0.3; }
  // A picture is one input, however many pixels it has.
  int shown(int layer) const {
    return isPicture(layer) ? 1 : std::min(scene_->network().width(layer), kMostPictured);
  }
  bool isPicture(int layer) const { return layer == 0 && scene_->problem.image; }
  double textScale() const { return isSmall() ? 2 : 1; }
  double side() const { return side_; }
  double x(int layer) const { return left_ + side_ / 2 + columnPitch_ * layer; }
  double y(int layer, int unit) const {
    return kTilesHeight / 2 + pitch_ * ((shown(layer) - 1) / 2.0 - unit);
  }

  std::string name(int layer, int unit) const {
    if (isPicture(layer)) return "";
    const auto& problem = scene_->problem;
    return shortened(layer == 0 ? problem.features[unit]->name : unitName(problem, layer, unit));
  }

  // From the edge of the input to the edge of the unit.
  Line lineOf(WeightPlace place) const {
    const auto [layer, unit, input] = place;
    return {{x(layer - 1) + side_ / 2, x(layer) - side_ / 2},
            {y(layer - 1, input - 1), y(layer, unit - 1)}};
  }

  // The biases that are pictured by their units, and the weights that have a line to themselves.
  std::vector<WeightPlace> settableWeights() const {
    std::vector<WeightPlace> places;
    for (int layer = 1; layer <= depth_; ++layer) {
      for (int unit = 1; unit <= shown(layer); ++unit) {
        for (int input = 0; input <= (isPicture(layer - 1) ? 0 : shown(layer - 1)); ++input) {
          if (std::isnan(ownUnitsPerStored(scene_->problem, {layer, unit, input}))) continue;
          places.push_back({layer, unit, input});
        }
      }
    }
    return places;
  }

  // While a weight is chosen, its slider takes the place of the buttons.
  std::optional<WeightSlider> slider() const {
    const Numbers& chosen = scene_->settings.numbers("unit");
    if (isSmall() || scene_->blownUp() || chosen.size() < 2) return {};
    const WeightPlace place{static_cast<int>(chosen[0]), static_cast<int>(chosen[1]),
                            chosen.size() > 2 ? static_cast<int>(chosen[2]) : 0};
    if (std::ranges::count(settableWeights(), place) == 0) return {};
    return WeightSlider{place, {2.5, kLargeWidth - 2.5}, kUnitButtonsY + 0.1};
  }

  std::vector<Button> buttons() const {
    const auto& settings = scene_->settings;
    std::vector<Button> all;
    if (isSmall() || slider()) return all;
    if (depth_ > 1)
      all.push_back({kLargeWidth / 2 - 2, kLayerButtonsY, "−", withLayerRemoved(settings)});
    if (depth_ <= kMostLayers) {
      all.push_back({kLargeWidth / 2 + 2, kLayerButtonsY, "+", withLayerAdded(settings)});
    }
    for (int layer = 1; layer < depth_; ++layer) {
      all.push_back({x(layer) - 0.24, kUnitButtonsY, "−", withUnits(settings, layer, false)});
      all.push_back({x(layer) + 0.24, kUnitButtonsY, "+", withUnits(settings, layer, true)});
    }
    return all;
  }

 private:
  double nameRoom(int layer) const {
    double widest = 0;
    for (int unit = 0; unit < shown(layer); ++unit) {
      widest = std::max(widest, textWidth(name(layer, unit)));
    }
    return textScale() * (widest + 0.3);
  }

  const Scene* scene_;
  int depth_;
  double pitch_, left_, side_, columnPitch_;
};

void addText(Text& text, double x, double y, std::string words) {
  text.x.push_back(x);
  text.y.push_back(y);
  text.texts.push_back(std::move(words));
}

void addFrame(Line& frames, Interval x, Interval y) {
  frames.x.insert(frames.x.end(), {x.low, x.high, x.high, x.low, x.low, NAN});
  frames.y.insert(frames.y.end(), {y.low, y.low, y.high, y.high, y.low, NAN});
}

void addWeights(const Scene& scene, const Layout& layout, std::vector<Layer>& layers) {
  Links links;
  Line fromPicture;
  double largest = 2;
  for (int layer = 1; layer <= scene.network().depth(); ++layer) {
    const double from = layout.x(layer - 1) + layout.side() / 2;
    const double to = layout.x(layer) - layout.side() / 2;
    for (int i = 0; i < layout.shown(layer - 1); ++i) {
      for (int j = 0; j < layout.shown(layer); ++j) {
        const double weight = scene.network().weights(layer)(i, j);
        if (layout.isPicture(layer - 1)) {
          fromPicture.x.insert(fromPicture.x.end(), {from, to, NAN});
          fromPicture.y.insert(fromPicture.y.end(), {layout.y(0, 0), layout.y(1, j), NAN});
        } else if (weight != 0 && std::isfinite(weight)) {
          links.fromX.push_back(from);
          links.fromY.push_back(layout.y(layer - 1, i));
          links.x.push_back(to);
          links.y.push_back(layout.y(layer, j));
          links.weights.push_back(weight);
          largest = std::max(largest, std::abs(weight));
        }
      }
    }
  }
  for (double& weight : links.weights) weight /= largest;
  if (const auto slider = layout.slider(); slider && slider->place.input > 0) {
    layers.push_back(
        {"", layout.lineOf(slider->place), {.ink = Ink::Text, .width = 11, .opacity = 0.3}});
  }
  layers.push_back({"", std::move(fromPicture), {.ink = Ink::Muted, .width = 1, .opacity = 0.5}});
  layers.push_back({"", std::move(links)});
}

void addUnits(const Scene& scene, const Layout& layout, const Portrait& portrait,
              std::vector<Layer>& layers) {
  const int depth = scene.network().depth();
  const double half = layout.side() / 2;
  const auto enlarged = enlargedUnit(scene);
  Line frames;
  Line chosenFrame;
  Text names;
  Points dead{.radius = 6, .shape = Shape::Cross};
  for (int layer = 0; layer <= depth; ++layer) {
    for (int unit = 0; unit < layout.shown(layer); ++unit) {
      const double x = layout.x(layer);
      const double y = layout.y(layer, unit);
      Image image = portrait(layer, unit);
      image.x = {x - half, x + half};
      image.y = {y - half, y + half};
      const bool isChosen = enlarged && enlarged->layer == layer && enlarged->index == unit;
      addFrame(isChosen ? chosenFrame : frames, image.x, image.y);
      layers.push_back({"", std::move(image)});
      if (layer == 0 || layer == depth) {
        const auto name = layout.name(layer, unit);
        const double offset = half + layout.textScale() * (0.15 + textWidth(name) / 2);
        addText(names, layer == 0 ? x - offset : x + offset, y, name);
      } else if (!scene.blownUp() && scene.training.assessment().isDead(layer, unit)) {
        dead.x.push_back(x);
        dead.y.push_back(y);
        dead.names.push_back("dead: " + unitName(scene.problem, layer, unit));
      }
    }
  }
  layers.push_back({"", std::move(frames), {.ink = Ink::Muted, .width = 1}});
  layers.push_back({"", std::move(chosenFrame), {.ink = Ink::Text, .width = 3}});
  layers.push_back({"", std::move(names), {.ink = Ink::Text}});
  layers.push_back({"", std::move(dead), {.ink = Ink::Text}});
}

void addHeadings(const Scene& scene, const Layout& layout, std::vector<Layer>& layers) {
  const int depth = scene.network().depth();
  Text headings;
  if (!layout.isSmall() && !layout.slider()) {
    addText(headings, kLargeWidth / 2, kLayerButtonsY, formatCount(depth - 1, "hidden layer"));
  }
  for (int layer = 0; layer <= depth; ++layer) {
    const int width = scene.network().width(layer);
    const auto* noun = layout.isPicture(layer) ? "pixel"
                       : layer == 0            ? "input"
                       : layer == depth        ? "output"
                                               : "unit";
    const bool whole = layout.shown(layer) == width || layout.isPicture(layer);
    addText(headings, layout.x(layer), kCountsY,
            whole ? formatCount(width, noun)
                  : formatCount(layout.shown(layer)) + " of " + formatCount(width));
  }
  Circles discs;
  Text signs;
  for (const auto& button : layout.buttons()) {
    discs.x.push_back(button.x);
    discs.y.push_back(button.y);
    discs.radii.push_back(kButtonRadius);
    addText(signs, button.x, button.y, button.sign);
  }
  layers.push_back({"", std::move(headings), {.ink = Ink::Muted}});
  layers.push_back({"", std::move(discs), {.opacity = 0.18}});
  layers.push_back({"", std::move(signs)});
}

const char* hintOf(const Layout& layout) {
  if (layout.isSmall()) return "";
  return layout.slider() ? "Pause, and drag the ring to set it. Press the paper when done."
                         : "Press + or − to change the layers, or a unit or a line to set it.";
}

std::optional<WeightPlace> lineNear(const Layout& layout, double x, double y) {
  std::optional<WeightPlace> nearest;
  double least = kLineReach;
  for (const auto place : layout.settableWeights()) {
    if (place.input == 0) continue;
    const Line line = layout.lineOf(place);
    const double across = line.x[1] - line.x[0];
    const double up = line.y[1] - line.y[0];
    const double distance =
        std::abs((x - line.x[0]) * up - (y - line.y[0]) * across) / std::hypot(across, up);
    if (x < line.x[0] || x > line.x[1] || distance >= least) continue;
    least = distance;
    nearest = place;
  }
  return nearest;
}

}  // namespace

Figure diagramFigure(const Scene& scene, const Portrait& portrait) {
  const Layout layout(scene);
  const bool pictures = scene.problem.image.has_value();
  Figure figure{
      .id = "network",
      .title = "The network",
      .description =
          std::string(pictures
                          ? "A unit of the first layer is pictured by its weights, and a later "
                            "one by the weighted sum of the pictures before it."
                          : "Each square shows what one unit gives over the plane of the data.") +
          " Blue is positive, and red or orange negative. A line is as thick as its weight, and a "
          "cross marks a dead unit.",
      .hint = hintOf(layout),
      .projection = Projection::Bare,
      .equalScales = true,
      .x = {.range = Interval{0, layout.width()}},
      .y = {.range = Interval{0, layout.height()}},
      .tapAction = kDiagramTap};
  addWeights(scene, layout, figure.layers);
  addUnits(scene, layout, portrait, figure.layers);
  addHeadings(scene, layout, figure.layers);
  if (const auto slider = layout.slider()) slider->draw(scene, figure.layers);
  return figure;
}

Values tapDiagram(const Scene& scene, double x, double y) {
  const Layout layout(scene);
  const auto buttons = layout.buttons();
  const auto distance = [&](const Button& button) {
    return std::hypot(button.x - x, button.y - y);
  };
  const auto nearest = std::ranges::min_element(buttons, {}, distance);
  if (!buttons.empty() && distance(*nearest) < 2 * kButtonRadius) return nearest->changes;
  if (const auto slider = layout.slider(); slider && std::abs(y - slider->y) < kButtonRadius &&
                                           x > slider->track.low && x < slider->track.high) {
    return slider->slideTo(scene, x);
  }

  for (int layer = 0; layer <= scene.network().depth(); ++layer) {
    for (int unit = 0; unit < layout.shown(layer); ++unit) {
      const double apart =
          std::max(std::abs(x - layout.x(layer)), std::abs(y - layout.y(layer, unit)));
      const Numbers place = {static_cast<double>(layer), unit + 1.0};
      if (apart <= layout.side() / 2 && place != scene.settings.numbers("unit")) {
        return {{"unit", place}};
      }
    }
  }
  const auto line = layout.isSmall() ? std::nullopt : lineNear(layout, x, y);
  return {
      {"unit", line ? Numbers{1.0 * line->layer, 1.0 * line->unit, 1.0 * line->input} : Numbers{}}};
}

Values slideWeight(const Scene& scene, double x) {
  const auto slider = Layout(scene).slider();
  return slider ? slider->slideTo(scene, x) : Values{};
}

std::optional<Unit> enlargedUnit(const Scene& scene) {
  const Numbers& place = scene.settings.numbers("unit");
  if (place.size() != 2 || scene.problem.image || place[0] > scene.network().depth()) return {};
  const Unit unit{static_cast<int>(place[0]), static_cast<int>(place[1]) - 1};
  const int pictured = std::min(scene.network().width(unit.layer), kMostPictured);
  return unit.index >= 0 && unit.index < pictured ? std::optional(unit) : std::nullopt;
}

Values withLayerAdded(const Settings& settings) {
  Numbers layers = settings.numbers("layers");
  layers.push_back(layers.empty() ? 4 : layers.back());
  return {{"layers", layers}};
}

Values withLayerRemoved(const Settings& settings) {
  Numbers layers = settings.numbers("layers");
  layers.pop_back();
  return {{"layers", layers}};
}

}  // namespace converge::neural_network
