#include "plot/shown_figure.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/colormap.h"
#include "plot/contours.h"

namespace converge {
namespace {

// The coordinates that slide when a mark glides.
struct Moving {
  using List = std::vector<Numbers*>;
  List operator()(Points& mark) const { return {&mark.x, &mark.y, &mark.z}; }
  List operator()(Line& mark) const { return {&mark.x, &mark.y, &mark.z}; }
  List operator()(Bars& mark) const { return {&mark.length}; }
  List operator()(Network& mark) const { return {&mark.x, &mark.y}; }
  List operator()(ErrorBars& mark) const { return {&mark.x, &mark.y}; }
  List operator()(Polygons& mark) const { return {&mark.x, &mark.y}; }
  List operator()(Circles& mark) const { return {&mark.x, &mark.y, &mark.radii}; }
  List operator()(Links& mark) const { return {&mark.weights}; }
  List operator()(Arrows& mark) const {
    return {&mark.fromX, &mark.fromY, &mark.fromZ, &mark.x, &mark.y, &mark.z};
  }
  List operator()(auto& /*mark*/) const { return {}; }
};

std::vector<Numbers> coordinatesOf(Mark& mark) {
  std::vector<Numbers> copies;
  for (const auto* coordinates : std::visit(Moving{}, mark)) copies.push_back(*coordinates);
  return copies;
}

bool sameAxes(const Figure& a, const Figure& b) {
  return a.projection == b.projection && a.x.log == b.x.log && a.y.log == b.y.log;
}

}  // namespace

ShownLayer::ShownLayer(Layer layer) : layer_(std::move(layer)) {
  if (const auto* field = std::get_if<Field>(&layer_.mark)) {
    raster_ = rasterOf(*field);
    contours_ = contoursOf(*field);
  } else if (const auto* image = std::get_if<Image>(&layer_.mark)) {
    raster_ = rasterOf(*image);
  }
}

const Extents& ShownLayer::extents() const {
  if (!extents_) extents_ = extentsOf(layer_.mark);
  return *extents_;
}

void ShownLayer::moveTo(Layer next, double seconds) {
  // A new run sends its backdrop again, and contours are costly.
  const auto* field = std::get_if<Field>(&layer_.mark);
  const auto* nextField = std::get_if<Field>(&next.mark);
  if (field != nullptr && nextField != nullptr &&
      Field::fields(*field) == Field::fields(*nextField)) {
    layer_ = std::move(next);
    return;
  }
  std::optional<Glide> glide;
  if (seconds > 0 && next.style.glide && next.mark.index() == layer_.mark.index()) {
    glide = Glide{coordinatesOf(layer_.mark), coordinatesOf(next.mark), seconds};
    if (!std::ranges::equal(glide->from, glide->to, {}, &Numbers::size, &Numbers::size)) {
      glide.reset();
    }
  }
  *this = ShownLayer(std::move(next));
  glide_ = std::move(glide);
}

bool ShownLayer::animate(double elapsedSeconds) {
  if (!glide_) return false;
  glide_->elapsed += elapsedSeconds;
  const double share = std::min(glide_->elapsed / glide_->seconds, 1.0);
  const auto moving = std::visit(Moving{}, layer_.mark);
  for (std::size_t axis = 0; axis < moving.size(); ++axis) {
    const auto& from = glide_->from[axis];
    const auto& to = glide_->to[axis];
    for (std::size_t i = 0; i < to.size(); ++i) {
      const double behind = (1 - share) * (from[i] - to[i]);
      (*moving[axis])[i] = std::isfinite(behind) ? to[i] + behind : to[i];
    }
  }
  extents_.reset();
  if (share == 1) glide_.reset();
  return glide_.has_value();
}

void applyUpdates(std::vector<ShownFigure>& figures, std::vector<FigureUpdate> updates,
                  double glideSeconds) {
  auto earlier = std::exchange(figures, {});
  for (auto& update : updates) {
    const auto same = std::ranges::find_if(
        earlier, [&](const ShownFigure& figure) { return figure.frame.id == update.frame.id; });
    auto& figure = figures.emplace_back(same == earlier.end() ? ShownFigure{} : std::move(*same));
    if (!sameAxes(figure.frame, update.frame)) figure.view = {};
    figure.frame = std::move(update.frame);
    while (figure.layers.size() > update.layers.size()) figure.layers.pop_back();
    for (std::size_t i = 0; i < update.layers.size(); ++i) {
      auto& layer = update.layers[i];
      if (i >= figure.layers.size()) {
        figure.layers.emplace_back(std::move(layer).value_or(Layer{}));
      } else if (layer) {
        figure.layers[i].moveTo(std::move(*layer), glideSeconds);
      }
    }
  }
}

}  // namespace converge
