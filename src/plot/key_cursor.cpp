#include "plot/key_cursor.h"

#include <array>

namespace converge {
namespace {

using Kind = KeyCommand::Kind;

// The places of a mark that can be dragged or clicked.
struct Workable {
  const Numbers* x = nullptr;
  const Numbers* y = nullptr;
  const Numbers* z = nullptr;
  bool drags = false;
  bool hasRows = false;
};

Workable workableOf(const Mark& mark) {
  static const Numbers kFlat;
  if (const auto* points = std::get_if<Points>(&mark)) {
    return {&points->x, &points->y, &points->z, !points->dragAction.empty(), !points->rows.empty()};
  }
  if (const auto* bars = std::get_if<ErrorBars>(&mark)) {
    return {&bars->x, &bars->y, &kFlat, !bars->dragAction.empty(), !bars->rows.empty()};
  }
  if (const auto* network = std::get_if<Network>(&mark)) {
    return {&network->x, &network->y, &kFlat, network->editable};
  }
  return {.drags = std::holds_alternative<Handle>(mark)};
}

// What can be dragged comes first, since there is less of it.
std::vector<Vec2> stopsOf(const Plot& plot) {
  std::vector<Vec2> stops;
  for (const bool dragged : {true, false}) {
    for (const auto* shown : plot.layers()) {
      const auto& mark = shown->layer().mark;
      const auto [x, y, z, drags, hasRows] = workableOf(mark);
      if (drags != dragged || !(drags || hasRows || std::holds_alternative<Network>(mark)))
        continue;
      if (const auto* handle = std::get_if<Handle>(&mark)) {
        stops.push_back(plot.viewport().at(handle->x, handle->y));
        continue;
      }
      for (std::size_t i = 0; i < x->size(); ++i)
        stops.push_back(plot.viewport().at(*x, *y, *z, i));
    }
  }
  return stops;
}

std::string wordsFor(const Pick& pick) {
  auto words = pick.heading;
  for (const auto& line : pick.lines) words += (words.empty() ? "" : ", ") + line;
  return words;
}

std::string hold(const Plot& plot, Vec2 at, Hand& hand, View& view) {
  const bool draws = !plot.frame().strokeAction.empty();
  if (hand.isIn(plot.frame().id)) {
    if (hand.hasMoved()) hand.release(plot, false, view);
    hand.letGo();
    return draws ? "Pen up" : "Put down";
  }
  if (!editsAt(plot, at, kKeys)) return "There is nothing to move here";
  hand.press(plot, at, kKeys);
  return draws ? "Pen down" : "Picked up";
}

std::string click(const Plot& plot, Vec2 at, Hand& hand, View& view) {
  const auto& id = plot.frame().id;
  if (hand.isIn(id)) return hold(plot, at, hand, view);
  const auto under = pick(plot, at, kKeys.reach).value_or(Pick{});
  // Keys need no timing: on a network's paper, one press does the work of a double click.
  const bool addsNode = editableNetwork(plot) != nullptr && !under.node && !hand.selectedNode(id);
  hand.press(plot, at, kKeys);
  hand.release(plot, addsNode, view);
  if (hand.liftedFrom(id)) return "Picked up. Press Enter at its new place";
  return hand.selectedNode(id) ? under.heading + " is chosen. Now choose another node" : "";
}

}  // namespace

std::optional<Vec2> KeyCursor::placeIn(const Plot& plot, const Hand& hand) const {
  if (!isIn(plot)) return std::nullopt;
  if (onStop_ && !hand.isIn(figure_)) {
    const auto stops = stopsOf(plot);
    if (*stop_ < stops.size() && plot.bounds().contains(stops[*stop_])) return stops[*stop_];
  }
  return plot.bounds().clamped(plot.bounds().centre() + offset_);
}

void KeyCursor::putAt(const Plot& plot, Vec2 place) {
  offset_ = plot.bounds().clamped(place) - plot.bounds().centre();
}

void KeyCursor::show(const Plot& plot) {
  if (figure_ != plot.frame().id) *this = {};
  figure_ = plot.frame().id;
  shown_ = true;
}

void KeyCursor::jump(const Plot& plot, bool forwards) {
  const auto stops = stopsOf(plot);
  const auto count = stops.size();
  auto index = stop_.value_or(forwards ? count - 1 : 0);
  for (std::size_t tried = 0; tried < count; ++tried) {
    index = (index + (forwards ? 1 : count - 1)) % count;
    if (!plot.bounds().contains(stops[index])) continue;
    stop_ = index;
    onStop_ = true;
    return;
  }
}

std::string KeyCursor::obey(const KeyCommand& command, const Plot& plot, Hand& hand, View& view) {
  const bool holding = hand.isIn(command.figure);
  if (command.kind == Kind::Leave) {
    if (isIn(plot) && holding) hand.letGo();
    shown_ = shown_ && !isIn(plot);
    return "";
  }
  show(plot);
  if (!holding && (command.kind == Kind::Next || command.kind == Kind::Previous)) {
    jump(plot, command.kind == Kind::Next);
  }
  putAt(plot, *placeIn(plot, hand) + command.by);
  if (command.kind == Kind::Move) onStop_ = onStop_ && holding;
  const Vec2 at = *placeIn(plot, hand);

  if (command.kind == Kind::Hold) return hold(plot, at, hand, view);
  if (command.kind == Kind::Click) return click(plot, at, hand, view);
  if (holding) hand.move(plot, std::array{at}, view);
  const auto under = holding ? std::nullopt : pick(plot, at, kKeys.reach);
  if (command.kind == Kind::Remove && under && under->node) {
    hand.removeNode(*under->node);
    return under->heading + " is removed";
  }
  return wordsFor(under ? *under : pickPaper(plot, at));
}

std::string KeyCursor::help(const Plot& plot) const {
  const bool turns = plot.viewport().isSpace();
  if (!isIn(plot)) {
    return std::string("Arrows ") + (turns ? "turn" : "pan") +
           ", + and − zoom, 0 resets. Enter brings up a cursor.";
  }
  bool drags = false;
  bool hasRows = false;
  for (const auto* shown : plot.layers()) {
    const auto workable = workableOf(shown->layer().mark);
    drags = drags || (workable.drags && !turns);
    hasRows = hasRows || workable.hasRows;
  }
  std::string keys = "Arrows move, finely with Shift. ";
  if (drags || hasRows) keys += "N and P go to the next and previous point. ";
  if (drags) keys += "Space picks up and puts down. ";
  if (!plot.frame().strokeAction.empty()) keys += "Space lowers and lifts the pen. ";
  if (editableNetwork(plot) != nullptr) {
    keys += "Enter on two nodes links them, and on paper adds one. Delete removes one. ";
  } else if (hasRows || !plot.frame().tapAction.empty()) {
    keys += "Enter clicks. ";
  }
  return keys + "Escape ends.";
}

}  // namespace converge
