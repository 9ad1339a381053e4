#include "ui/transport_bar.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kButton = 36;
constexpr double kSpeedWidth = 280;

void caption(Surface& surface, const std::string& text, double x, const Rect& row, Color color) {
  surface.text(text, {x, row.centre().y}, {color, Font::Body, {0, 0.5}});
}

// The middle of a row, as high as a control needs.
Rect strip(const Surface& surface, const Rect& row, double heightForMouse) {
  const double margin = (row.height - surface.sized(heightForMouse)) / 2;
  return row.inset(0, margin, 0, margin);
}

void drawButtons(Surface& surface, const Transport& transport, const Rect& row) {
  const auto button = [&](const char* id, int place, Icon icon) {
    const Rect box = {row.x + place * (row.height + 6), row.y, row.height, row.height};
    drawIconButton(surface, {"control", id, box}, icon, place == 0);
  };
  button("play", 0, transport.playing ? Icon::Pause : Icon::Play);
  button("step", 1, Icon::Step);
  button("reset", 2, Icon::Reset);
}

void drawSpeed(Surface& surface, const Widget& speed, const Rect& row) {
  caption(surface, speed.label, row.x, row, surface.theme.muted);
  const Rect track = strip(surface, row, 24).inset(46, 0, 100, 0);
  drawTrack(surface, speed, track);
  caption(surface, speed.text, track.right() + 8, row, surface.theme.text);
}

void drawSeed(Surface& surface, const std::string& seed, const Rect& row) {
  const Rect block = strip(surface, row, 30);
  // On a phone the word stands inside the field, as long as the seed leaves it room.
  const double word = block.width < 140 ? 0 : 38;
  const Rect field = block.inset(word, 0, block.height + 6, 0);
  drawEntry(surface, {"control", "seed", field}, seed, false);
  if (word > 0) {
    caption(surface, "Seed", block.x, row, surface.theme.muted);
  } else if (surface.typeface.textWidth(seed, Font::Body) < field.width - 42) {
    surface.text("Seed", {field.x + 6, row.centre().y},
                 {surface.theme.muted, Font::Small, {0, 0.5}});
  }
  drawIconButton(surface, {"control", "reseed", block.inset(block.width - block.height, 0, 0, 0)},
                 Icon::Dice, false);
}

void drawTimeline(Surface& surface, const Transport& transport, const Rect& row) {
  caption(surface, transport.position, row.x, row, surface.theme.text);
  const Rect track = strip(surface, row, 24).inset(96, 0, 0, 0);
  for (const auto& change : transport.timeline.marks) {
    const Vec2 at = {alongTrack(track, change.fraction), track.centre().y};
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(at - Vec2{1, 7}), toImGui(at + Vec2{1, 7}),
                                              packed(surface.theme.of(Ink::Orange)));
  }
  drawTrack(surface, transport.timeline, track);
}

double buttonsWidth(const Surface& surface) { return 3 * surface.sized(kButton) + 28; }

double seedWidth(const Surface& surface) { return 120 + surface.sized(30); }

Rect rowBelow(const Surface& surface, const Rect& above) {
  return {above.x, above.bottom(), above.width, surface.sized(32)};
}

// A result that takes no steps leaves these controls nothing to do.
void fadeIfIdle(Surface& surface, const Transport& transport, const Rect& area) {
  if (!transport.timeline.faint) return;
  surface.box(area.grown(2), surface.theme.paper.faded(0.62), {0, 0, 0, 0}, 0);
}

}  // namespace

bool transportIsSplit(const Surface& surface, double width) {
  return width < buttonsWidth(surface) + kSpeedWidth + 12 + seedWidth(surface);
}

double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width) {
  const bool split = transportIsSplit(surface, width);
  const Rect row = {corner.x, corner.y, width, surface.sized(kButton)};
  const Rect seed = row.inset(width - seedWidth(surface), 0, 0, 0);
  const Rect speed = {seed.x - 12 - kSpeedWidth, row.y, kSpeedWidth, row.height};
  const Rect beside =
      row.inset(buttonsWidth(surface), 0, split ? 0 : row.right() - speed.x + 24, 0);
  const Rect timeline = beside.width >= 190 ? beside : rowBelow(surface, row);
  drawButtons(surface, transport, row);
  drawTimeline(surface, transport, timeline);
  if (!split) drawSpeed(surface, transport.speed, speed);
  fadeIfIdle(surface, transport, Rect::between(corner, timeline.bottomRight()));
  if (!split) {
    if (timeline == beside) fadeIfIdle(surface, transport, speed);
    drawSeed(surface, transport.seed, seed);
  }
  return timeline.bottom() - row.y;
}

double drawSpeedAndSeed(Surface& surface, const Transport& transport, Vec2 corner, double width) {
  constexpr double kBareSeed = 116;
  const Rect row = {corner.x, corner.y, width, surface.sized(32)};
  const bool together = width >= 350;
  const Rect speed = together ? row.inset(0, 0, kBareSeed + 4, 0) : row;
  const Rect seed = together ? row.inset(width - kBareSeed, 0, 0, 0)
                             : rowBelow(surface, row).inset(0, 0, width - seedWidth(surface), 0);
  drawSpeed(surface, transport.speed, speed);
  fadeIfIdle(surface, transport, speed);
  drawSeed(surface, transport.seed, seed);
  return seed.bottom() - row.y;
}

}  // namespace converge
