#include "plot/hand.h"

#include <algorithm>

namespace converge {
namespace {

using Sequel = Gesture::Sequel;

// The values at a pixel, rounded to about what a pixel spans, so that links stay short.
Vec2 placeAt(const Viewport& viewport, Vec2 pixel) {
  pixel = viewport.area().clamped(pixel);
  const Vec2 values = viewport.valuesAt(pixel);
  const Vec2 grain = viewport.valuesAt(pixel + Vec2{1, 1}) - values;
  const auto rounded = [](double value, double step) {
    const double perUnit = std::pow(10.0, -std::floor(std::log10(std::abs(step))));
    if (!std::isfinite(perUnit)) return value;
    return perUnit >= 1 ? std::round(value * perUnit) / perUnit : std::round(value);
  };
  return {rounded(values.x, grain.x), rounded(values.y, grain.y)};
}

bool isOnPaper(const Plot& plot, Vec2 at) {
  return !plot.viewport().isSpace() && plot.bounds().contains(at);
}

bool drawsAt(const Plot& plot, Vec2 at) {
  return !plot.frame().strokeAction.empty() && isOnPaper(plot, at);
}

}  // namespace

const Network* editableNetwork(const Plot& plot) {
  for (const auto* shown : plot.layers()) {
    const auto* network = std::get_if<Network>(&shown->layer().mark);
    if (network != nullptr && network->editable) return network;
  }
  return nullptr;
}

bool editsAt(const Plot& plot, Vec2 at, Precision precision) {
  Hand trial;
  trial.press(plot, at, precision);
  return trial.isEditing();
}

const Viewport* Hand::heldViewport(const std::string& figure) const {
  return isIn(figure) && isEditing() ? &grip_->viewport : nullptr;
}

std::optional<std::uint32_t> Hand::selectedNode(const std::string& figure) const {
  return selected_ && selected_->figure == figure ? std::optional(selected_->node) : std::nullopt;
}

std::optional<Vec2> Hand::liftedFrom(const std::string& figure) const {
  return lifted_ && lifted_->figure == figure ? std::optional(lifted_->from) : std::nullopt;
}

void Hand::press(const Plot& plot, Vec2 at, Precision precision) {
  grip_ = Grip{plot.frame().id, plot.viewport(), precision, at};
  if (const auto under = pick(plot, at, precision.reach); under && under->grab) {
    grip_->grab = under->grab;
    grip_->offset = *under->at - at;
  } else {
    grip_->draws = drawsAt(plot, at);
  }
}

void Hand::move(const Plot& plot, std::span<const Vec2> trail, View& view) {
  if (!isIn(plot.frame().id) || trail.empty()) return;
  for (const Vec2 to : grip_->draws ? trail : trail.last(1)) moveTo(plot, to, view);
}

void Hand::moveTo(const Plot& plot, Vec2 to, View& view) {
  // Shorter pieces would only lengthen the link.
  constexpr double kShortestPiece = 3;
  auto& grip = *grip_;
  const double least = !grip.moved ? grip.precision.slack : grip.draws ? kShortestPiece : 0;
  if ((to - grip.at).length() <= least) return;
  const Vec2 by = to - grip.at;
  if (!grip.moved && !isEditing() && grip.precision.scrolls && std::abs(by.y) > std::abs(by.x)) {
    return letGo();
  }
  const bool goesOn = std::exchange(grip.moved, true);
  const Vec2 from = std::exchange(grip.at, to);
  if (grip.grab) {
    putBack();
    put(*grip.grab, placeAt(grip.viewport, to + grip.offset),
        goesOn ? Sequel::Replaces : Sequel::None);
  } else if (grip.draws) {
    const Vec2 start = placeAt(grip.viewport, from);
    const Vec2 end = placeAt(grip.viewport, to);
    act(plot.frame().strokeAction, {start.x, start.y, end.x, end.y},
        goesOn ? Sequel::Adds : Sequel::None);
  } else {
    view = plot.viewport().dragged(view, by);
  }
}

void Hand::release(const Plot& plot, bool twice, View& view) {
  if (!isIn(plot.frame().id)) return;
  const auto grip = *std::exchange(grip_, std::nullopt);
  if (!grip.moved) click(plot, grip, twice, view);
}

void Hand::click(const Plot& plot, const Grip& grip, bool twice, View& view) {
  const auto& frame = plot.frame();
  const auto under = pick(plot, grip.at, grip.precision.reach).value_or(Pick{});
  if (const auto lifted = std::exchange(lifted_, std::nullopt);
      lifted && lifted->figure == frame.id) {
    if (isOnPaper(plot, grip.at) && under.grab != lifted->grab) {
      put(lifted->grab, placeAt(plot.viewport(), grip.at), Sequel::None);
    }
    return;
  }
  offered_.reset();
  if (under.grab && !twice) offered_ = {frame.id, *under.grab, plot.viewport().valuesAt(*under.at)};
  if (under.node) return clickNode(plot, *under.node, twice);
  selected_.reset();
  const bool onPaper = isOnPaper(plot, grip.at) && !under.grab && !under.row;
  const Vec2 place = onPaper ? placeAt(plot.viewport(), grip.at) : Vec2{};
  if (onPaper && twice && editableNetwork(plot) != nullptr) {
    act(network_action::kAddNode, {place.x, place.y});
  } else if (onPaper && !frame.tapAction.empty()) {
    act(frame.tapAction, {place.x, place.y});
  } else if (onPaper && grip.draws) {
    act(frame.strokeAction, {place.x, place.y, place.x, place.y});
  } else if (twice && frame.tapAction.empty()) {
    view = {};
  } else if (under.row && !twice) {
    const auto row = static_cast<double>(*under.row);
    gestures_.push_back(
        {Gesture::Kind::Row, frame.id, {row, under.at->x, under.at->y, offered_ ? 1.0 : 0.0}});
  } else {
    liftOffered();
  }
}

void Hand::clickNode(const Plot& plot, std::uint32_t node, bool twice) {
  const auto earlier = selectedNode(plot.frame().id);
  selected_.reset();
  if (!earlier || *earlier >= editableNetwork(plot)->x.size()) {
    selected_ = {plot.frame().id, node};
  } else if (*earlier != node) {
    act(network_action::kToggleLink, {static_cast<double>(*earlier), static_cast<double>(node)});
  } else if (twice) {
    removeNode(node);
  } else {
    liftOffered();
  }
}

void Hand::put(const Grab& grab, Vec2 place, Sequel sequel) {
  Numbers arguments = {place.x, place.y};
  if (grab.index) arguments.insert(arguments.begin(), *grab.index);
  act(grab.action, std::move(arguments), sequel);
}

void Hand::removeNode(std::uint32_t node) {
  selected_.reset();
  putBack();
  act(network_action::kRemoveNode, {static_cast<double>(node)});
}

void Hand::act(std::string name, Numbers arguments, Sequel sequel) {
  gestures_.push_back({Gesture::Kind::Action, std::move(name), std::move(arguments), sequel});
}

}  // namespace converge
