#include "ui/typeface.h"

#include <imgui_internal.h>

#include <cfloat>
#include <utility>

namespace converge {
namespace {

// ImGui sizes a font by its line, CSS by its em. These are Source Sans 3's proportions.
constexpr double kLinePerEm = 1.326;

// Whatever the font files hold of Latin, Greek, punctuation and mathematics, but no combining
// marks: those need the browser's shaping.
constexpr std::array<ImWchar, 9> kGlyphRanges = {0x20,   0x2ff,  0x370,  0x3ff, 0x1d00,
                                                 0x1dbf, 0x2000, 0x27ff, 0};

}  // namespace

Typeface::Typeface(FontFiles files, TextRasterizer rasterize)
    : files_(std::move(files)), rasterize_(std::move(rasterize)) {}

void Typeface::prepare(double pixelRatio) {
  constexpr std::size_t kMostBrowserTexts = 500;
  if (pixelRatio != pixelRatio_ || browserTexts_.size() > kMostBrowserTexts) browserTexts_.clear();
  if (std::exchange(pixelRatio_, pixelRatio) != pixelRatio) bake();
}

void Typeface::bake() {
  auto& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.Flags |= ImFontAtlasFlags_NoMouseCursors;
  for (const Font font : {Font::Small, Font::Body, Font::Strong}) {
    auto& file = font == Font::Strong ? files_.semibold : files_.regular;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = pixelRatio_ < 1.5 ? 3 : 2;
    // Unhinted stems straddle pixels at low density, and would look paler than the page's text.
    config.RasterizerMultiply = pixelRatio_ < 1.5 ? 1.25F : 1.1F;
    fonts_[static_cast<std::size_t>(font)] = atlas.AddFontFromMemoryTTF(
        file.data(), static_cast<int>(file.size()),
        std::round(fontSize(font) * kLinePerEm * pixelRatio_), &config, kGlyphRanges.data());
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
  atlas_ = Raster::blank(width, height, true);
  atlas_.shades.assign(pixels, pixels + static_cast<std::ptrdiff_t>(width) * height);
  atlas.SetTexID(&atlas_);
}

bool Typeface::covers(const std::string& text) const {
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    unsigned int character = 0;
    next += ImTextCharFromUtf8(&character, next, end);
    if (fontOf(Font::Body).FindGlyphNoFallback(character) == nullptr) return false;
  }
  return true;
}

const Raster& Typeface::browserText(const std::string& text, Font font) {
  const auto [entry, isNew] = browserTexts_.try_emplace({text, font});
  if (isNew) {
    entry->second =
        rasterize_(text, fontSize(font) * pixelRatio_, fontOf(font).FontSize, font == Font::Strong);
  }
  return entry->second;
}

double Typeface::textWidth(const std::string& text, Font font) {
  if (!covers(text)) return browserText(text, font).width / pixelRatio_;
  auto& face = fontOf(font);
  return face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.c_str()).x / pixelRatio_;
}

void Typeface::drawAtOrigin(ImDrawList& list, const std::string& text, Font font, Color color) {
  if (covers(text)) {
    auto& face = fontOf(font);
    face.RenderText(&list, face.FontSize, {}, packed(color), {-1e6, -1e6, 1e6, 1e6}, text.c_str(),
                    nullptr);
    return;
  }
  const auto& raster = browserText(text, font);
  list.AddImage(const_cast<Raster*>(&raster), {}, ImVec2(raster.width, raster.height), {}, {1, 1},
                packed(color));
}

void Typeface::draw(ImDrawList& list, const std::string& text, Vec2 at, const TextStyle& style) {
  if (text.empty()) return;
  const Vec2 along = style.rotated ? Vec2{0, -1} : Vec2{1, 0};
  const Vec2 down = along.turned();
  const double width = style.anchor.x == 0 ? 0 : textWidth(text, style.font);
  const Vec2 corner =
      at - along * (style.anchor.x * width) - down * (style.anchor.y * lineHeight(style.font));
  // Glyphs are laid out in device pixels, and then moved onto the device's grid.
  const auto stamp = [&](Vec2 place, Color color) {
    const Vec2 origin = {std::round(place.x * pixelRatio_), std::round(place.y * pixelRatio_)};
    const int first = list.VtxBuffer.Size;
    drawAtOrigin(list, text, style.font, color);
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
      auto& position = list.VtxBuffer[i].pos;
      position = toImGui((origin + along * position.x + down * position.y) * (1 / pixelRatio_));
    }
  };
  if (style.halo.a > 0) {
    for (const Vec2 offset :
         {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}, Vec2{-1.5, 0}, Vec2{1.5, 0}}) {
      stamp(corner + offset, style.halo);
    }
  }
  stamp(corner, style.color);
}

}  // namespace converge
