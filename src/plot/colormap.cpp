#include "plot/colormap.h"

#include <algorithm>
#include <cmath>

#include "plot/kernels.h"

namespace converge {
namespace {

// Under Tints, each series has so many shades, from the faintest to the strongest.
constexpr int kStrengths = 25;
constexpr double kStrongestTint = 0.34;

std::uint8_t tintShade(float value) {
  if (!(value >= 0 && value < 1e9F)) return kNoSeries;
  const auto whole = static_cast<std::uint32_t>(value);
  const auto strength = static_cast<int>((value - static_cast<float>(whole)) * kStrengths);
  return whole % kSeriesCount * kStrengths + std::min(strength, kStrengths - 1);
}

Palette tintPalette(const Theme& theme) {
  Palette palette;
  palette.fill(theme.paper.faded(0));
  for (std::size_t shade = 0; shade < kSeriesCount * kStrengths; ++shade) {
    const double strength = static_cast<double>(shade % kStrengths) / (kStrengths - 1);
    palette[shade] = theme.series[shade / kStrengths].faded(kStrongestTint * strength);
  }
  return palette;
}

Palette seriesPalette(const Theme& theme) {
  Palette palette;
  for (std::size_t shade = 0; shade < kNoSeries; ++shade)
    palette[shade] = theme.of(seriesInk(shade));
  palette[kNoSeries] = theme.paper.faded(0);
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
      return seriesPalette(theme);
    case Colormap::Tints:
      break;
  }
  return tintPalette(theme);
}

}  // namespace

Raster rasterOf(const Image& image) {
  // Tints on a fine grid sample regions; on a coarse one they are cells.
  const bool smooth = image.colormap == Colormap::Tints && std::min(image.width, image.height) > 20;
  auto raster = Raster::blank(image.width, image.height, smooth);
  if (image.pixels() != std::size_t{1} * image.width * image.height) return raster;
  if (image.colormap == Colormap::Series) {
    raster.shades = image.series;
    return raster;
  }
  raster.shades.resize(image.values.size());
  if (image.colormap == Colormap::Tints) {
    std::ranges::transform(image.values, raster.shades.begin(), tintShade);
    return raster;
  }
  shadeEvenly(image.values, image.range, image.colormap == Colormap::Diverging ? 0.5 : 0,
              raster.shades);
  return raster;
}

std::array<std::uint8_t, 3> telltaleShades(Colormap colormap) {
  if (colormap == Colormap::Series) return {0, 1, 2};
  if (colormap != Colormap::Tints) return {0, 128, 255};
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
