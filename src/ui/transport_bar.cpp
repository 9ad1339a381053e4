#include "ui/transport_bar.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kButton = 36;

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
  // The narrowest phones have no room for the word.
  const double word = block.width < 140 ? 0 : 38;
  if (word > 0) caption(surface, "Seed", block.x, row, surface.theme.muted);
  drawEntry(surface, {"control", "seed", block.inset(word, 0, block.height + 6, 0)}, seed, false);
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

}  // namespace

double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width) {
  constexpr double kSpeedWidth = 280;
  const Rect row = {corner.x, corner.y, width, surface.sized(kButton)};
  const auto below = [&](const Rect& above) {
    return Rect{above.x, above.bottom(), above.width, surface.sized(32)};
  };
  const double buttonsWidth = 3 * row.height + 28;
  const double seedWidth = std::min(120 + surface.sized(30), width - buttonsWidth);
  const Rect speed = {row.right() - seedWidth - 12 - kSpeedWidth, row.y, kSpeedWidth, row.height};
  const bool timelineFits = speed.x - row.x >= buttonsWidth + 240;
  const bool speedFits = speed.x - row.x >= buttonsWidth;
  const Rect timeline =
      timelineFits ? row.inset(buttonsWidth, 0, row.right() - speed.x + 24, 0) : below(row);
  drawButtons(surface, transport, row);
  drawTimeline(surface, transport, timeline);
  drawSpeed(surface, transport.speed, speedFits ? speed : below(timeline));
  drawSeed(surface, transport.seed, row.inset(width - seedWidth, 0, 0, 0));
  return (speedFits ? timeline : below(timeline)).bottom() - row.y;
}

}  // namespace converge
