#include "plot/colormap.h"

#include <algorithm>
#include <cmath>

namespace converge {
namespace {

// Under Series and Tints, each series has so many shades, from the faintest to the strongest.
constexpr int kStrengths = 25;
constexpr std::uint8_t kPaper = 255;
constexpr double kStrongestTint = 0.34;

std::uint8_t seriesShade(float value) {
  if (!(value >= 0 && value < 1e9F)) return kPaper;
  const auto whole = static_cast<std::uint32_t>(value);
  const auto strength = static_cast<int>((value - static_cast<float>(whole)) * kStrengths);
  return whole % kSeriesCount * kStrengths + std::min(strength, kStrengths - 1);
}

Palette seriesPalette(const Theme& theme, bool tinted) {
  Palette palette;
  palette.fill(theme.paper.faded(0));
  for (std::size_t shade = 0; shade < kSeriesCount * kStrengths; ++shade) {
    const double strength = static_cast<double>(shade % kStrengths) / (kStrengths - 1);
    palette[shade] = theme.series[shade / kStrengths].faded(tinted ? kStrongestTint * strength : 1);
  }
  return palette;
}

Palette fullPalette(Colormap colormap, const Theme& theme) {
  switch (colormap) {
    case Colormap::Ink:
      return paletteOf(Ramp::between(theme.panel, theme.text));
    case Colormap::Diverging:
      return paletteOf({theme.of(Ink::Blue), theme.panel, theme.of(Ink::Red)});
    case Colormap::Grey:
      return paletteOf(Ramp::between({0, 0, 0}, {255, 255, 255}));
    case Colormap::Series:
    case Colormap::Tints:
      break;
  }
  return seriesPalette(theme, colormap == Colormap::Tints);
}

}  // namespace

Raster rasterOf(const Image& image) {
  // Tints on a fine grid sample regions; on a coarse one they are cells.
  const bool smooth = image.colormap == Colormap::Tints && std::min(image.width, image.height) > 20;
  auto raster = Raster::blank(image.width, image.height, smooth);
  if (std::ssize(image.values) != std::ptrdiff_t{image.width} * image.height) return raster;
  raster.shades.resize(image.values.size());
  if (namesSeries(image.colormap)) {
    std::ranges::transform(image.values, raster.shades.begin(), seriesShade);
    return raster;
  }
  const double blank = image.colormap == Colormap::Diverging ? 0.5 : 0;
  const double low = image.range.low;
  const double perUnit = 1 / (image.range.high - low);
  std::ranges::transform(image.values, raster.shades.begin(), [=](double value) {
    const double share = (value - low) * perUnit;
    return toShade(std::isnan(share) ? blank : share);
  });
  return raster;
}

std::array<std::uint8_t, 3> telltaleShades(Colormap colormap) {
  if (!namesSeries(colormap)) return {0, 128, 255};
  return {kStrengths - 1, 2 * kStrengths - 1, 3 * kStrengths - 1};
}

Palette paletteOf(const Ramp& ramp) {
  Palette palette;
  for (int shade = 0; shade < 256; ++shade) palette[shade] = ramp.at(shade / 255.0);
  return palette;
}

Palette paletteOf(Colormap colormap, const Theme& theme, double opacity) {
  auto palette = fullPalette(colormap, theme);
  for (auto& color : palette) color = color.faded(opacity);
  return palette;
}

}  // namespace converge
