#pragma once

#include <imgui.h>

#include <array>
#include <functional>
#include <map>
#include <string>

#include "lab/archive.h"
#include "plot/painter.h"

namespace converge {

struct FontFiles {
  Bytes regular;
  Bytes semibold;
};

// Has the browser draw one line of text: coverage, in a box `height` pixels high.
using TextRasterizer =
    std::function<Raster(const std::string& text, double size, double height, bool strong)>;

// Draws text from ImGui's atlas, and through the browser where our font lacks a character.
// Textures are named by their Raster.
class Typeface : public TextMeasure {
 public:
  Typeface(FontFiles files, TextRasterizer rasterize);

  // Call before a frame begins: the atlas is baked for one pixel ratio.
  void prepare(double pixelRatio);

  double textWidth(const std::string& text, Font font) override;
  void draw(ImDrawList& list, const std::string& text, Vec2 at, const TextStyle& style);

 private:
  void bake();
  ImFont& fontOf(Font font) const { return *fonts_[static_cast<std::size_t>(font)]; }
  bool covers(const std::string& text) const;
  const Raster& browserText(const std::string& text, Font font);
  void drawAtOrigin(ImDrawList& list, const std::string& text, Font font, Color color);

  FontFiles files_;
  TextRasterizer rasterize_;
  double pixelRatio_ = 0;
  std::array<ImFont*, 3> fonts_{};
  Raster atlas_;
  std::map<std::pair<std::string, Font>, Raster> browserTexts_;
};

inline ImU32 packed(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
inline ImVec2 toImGui(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 fromImGui(ImVec2 v) { return {v.x, v.y}; }

}  // namespace converge
