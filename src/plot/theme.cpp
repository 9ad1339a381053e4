#include "plot/theme.h"

#include <cmath>

namespace converge {
namespace {

constexpr Color hex(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

// The series start from Okabe and Ito's hues, darkened or lightened to stand out from the paper.
constexpr Theme kLight = {
    .paper = hex(0xffffff),
    .panel = hex(0xf4f5f7),
    .text = hex(0x1c2430),
    .muted = hex(0x5c6675),
    .rule = hex(0xd3d8df),
    .accent = hex(0x1565c0),
    .grid = hex(0xedeff3),
    .depth = hex(0xa9c4e0),
    .series = {hex(0x1668c4), hex(0xe57a00), hex(0x009e73), hex(0xcc5fa3), hex(0x45b0e6),
               hex(0xcf3a2b), hex(0xbfa000), hex(0x7353c9), hex(0x8c6239), hex(0x566b7c)},
};

constexpr Theme kDark = {
    .paper = hex(0x14181f),
    .panel = hex(0x1d232d),
    .text = hex(0xe6e9ee),
    .muted = hex(0x9aa5b4),
    .rule = hex(0x3a4350),
    .accent = hex(0x6cb0ff),
    .grid = hex(0x222934),
    .depth = hex(0x35526f),
    .series = {hex(0x529bf5), hex(0xffa033), hex(0x2cc79b), hex(0xe889c3), hex(0x93dbff),
               hex(0xf4695a), hex(0xe8d44d), hex(0xa58cf2), hex(0xc2956a), hex(0x9fb2c2)},
};

}  // namespace

Color Color::mixed(Color other, double share) const {
  const auto mix = [&](double from, double to) {
    return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
  };
  return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
}

Color Theme::of(Ink ink) const {
  if (ink == Ink::Text) return text;
  if (ink == Ink::Muted) return muted;
  return series[static_cast<std::size_t>(ink)];
}

const Theme& lightTheme() { return kLight; }
const Theme& darkTheme() { return kDark; }

}  // namespace converge
