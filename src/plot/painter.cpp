#include "plot/painter.h"

#include <algorithm>

namespace converge {

Raster Raster::blank(int width, int height, bool smooth) {
  static std::uint32_t lastId = 0;
  Raster raster{.id = ++lastId, .width = width, .height = height, .smooth = smooth};
  raster.shades.reserve(static_cast<std::size_t>(width) * height);
  return raster;
}

std::string fitText(TextMeasure& measure, const std::string& text, Font font, double room) {
  double width = measure.textWidth(text, font);
  if (width <= room) return text;
  auto length = text.size();
  while (length > 0) {
    length = std::min<std::size_t>(length - 1, length * std::max(room, 0.0) / width + 1);
    // Back to the first byte of a UTF-8 character.
    while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
    width = measure.textWidth(text.substr(0, length) + "…", font);
    if (width <= room) break;
  }
  return text.substr(0, length) + "…";
}

std::vector<std::string> wrapText(TextMeasure& measure, const std::string& text, Font font,
                                  double room) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    auto end = text.size();
    while (measure.textWidth(text.substr(start, end - start), font) > room) {
      const auto space = text.rfind(' ', end - 1);
      if (space == std::string::npos || space <= start) break;
      end = space;
    }
    lines.push_back(fitText(measure, text.substr(start, end - start), font, room));
    start = end + 1;
  }
  return lines;
}

}  // namespace converge
