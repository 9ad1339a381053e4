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

}  // namespace

double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width) {
  const Rect row = {corner.x, corner.y, width, kButton};
  drawButtons(surface, transport, row);
  if (width >= 690) {
    caption(surface, transport.position, row.x + 136, row, surface.theme.text);
    const double speedWidth = std::min(340.0, width - 260 - kSeedWidth);
    drawSpeed(surface, transport.speed,
              {row.right() - kSeedWidth - 16 - speedWidth, row.y, speedWidth, kButton});
    drawSeed(surface, transport.seed, row);
    return kButton;
  }
  const Rect second = {row.x, row.bottom() + 2, width, kButton};
  drawSeed(surface, transport.seed, row);
  caption(surface, transport.position, second.x, second, surface.theme.text);
  drawSpeed(surface, transport.speed, second.inset(104, 0, 0, 0));
  return second.bottom() - row.y;
}

}  // namespace converge
