#include "ui/transport_bar.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kButton = 36;
constexpr double kSeedWidth = 150;

void caption(Surface& surface, const std::string& text, double x, const Rect& row, Color color) {
  surface.text(text, {x, row.centre().y}, {color, Font::Body, {0, 0.5}});
}

void drawButtons(Surface& surface, const Transport& transport, const Rect& row) {
  const auto button = [&](const char* id, int place, Icon icon) {
    const Rect box = {row.x + place * (kButton + 6), row.y, kButton, kButton};
    drawIconButton(surface, {"control", id, box}, icon, place == 0);
  };
  button("play", 0, transport.playing ? Icon::Pause : Icon::Play);
  button("step", 1, Icon::Step);
  button("reset", 2, Icon::Reset);
}

void drawSpeed(Surface& surface, const Widget& speed, const Rect& row) {
  caption(surface, speed.label, row.x, row, surface.theme.muted);
  const Rect track = row.inset(46, 6, 100, 6);
  drawTrack(surface, speed, track);
  caption(surface, speed.text, track.right() + 8, row, surface.theme.text);
}

void drawSeed(Surface& surface, const std::string& seed, const Rect& row) {
  const Rect block = row.inset(row.width - kSeedWidth, 3, 0, 3);
  caption(surface, "Seed", block.x, row, surface.theme.muted);
  drawEntry(surface, {"control", "seed", block.inset(38, 0, 36, 0)}, seed, false);
  drawIconButton(surface, {"control", "reseed", block.inset(kSeedWidth - 30, 0, 0, 0)}, Icon::Dice,
                 false);
}

void drawTimeline(Surface& surface, const Transport& transport, const Rect& row) {
  caption(surface, transport.position, row.x, row, surface.theme.text);
  const Rect track = row.inset(96, 6, 0, 6);
  for (const auto& change : transport.timeline.marks) {
    const Vec2 at = {alongTrack(track, change.fraction), track.centre().y};
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(at - Vec2{1, 7}), toImGui(at + Vec2{1, 7}),
                                              packed(surface.theme.of(Ink::Orange)));
  }
  drawTrack(surface, transport.timeline, track);
}

}  // namespace

double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width) {
  constexpr double kButtonsWidth = 136;
  constexpr double kSpeedWidth = 280;
  const Rect row = {corner.x, corner.y, width, kButton};
  const auto below = [](const Rect& above) {
    return Rect{above.x, above.bottom(), above.width, 32};
  };
  const Rect speed = {row.right() - kSeedWidth - 12 - kSpeedWidth, row.y, kSpeedWidth, kButton};
  const bool timelineFits = speed.x - row.x >= kButtonsWidth + 240;
  const bool speedFits = speed.x - row.x >= kButtonsWidth;
  const Rect timeline =
      timelineFits ? row.inset(kButtonsWidth, 0, row.right() - speed.x + 24, 0) : below(row);
  drawButtons(surface, transport, row);
  drawTimeline(surface, transport, timeline);
  drawSpeed(surface, transport.speed, speedFits ? speed : below(timeline));
  drawSeed(surface, transport.seed, row);
  return (speedFits ? timeline : below(timeline)).bottom() - row.y;
}

}  // namespace converge
