#include "plot/svg.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "plot/plot.h"

namespace converge {
namespace {

std::string decimal(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", std::round(value * 100) / 100);
  return text.data();
}

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + value + "\"";
}

std::string attribute(const std::string& name, double value) {
  return attribute(name, decimal(value));
}

std::string paint(const std::string& property, Color color) {
  std::array<char, 8> hex{};
  std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", color.r, color.g, color.b);
  return attribute(property, hex.data()) +
         (color.a == 255 ? "" : attribute(property + "-opacity", color.a / 255.0));
}

std::string outline(Color color, double width) {
  return attribute("fill", "none") + paint("stroke", color) + attribute("stroke-width", width);
}

std::string box(const Rect& rect) {
  return attribute("x", rect.x) + attribute("y", rect.y) + attribute("width", rect.width) +
         attribute("height", rect.height);
}

std::string pointList(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2 point : points) {
    text += (text.empty() ? "" : " ") + decimal(point.x) + "," + decimal(point.y);
  }
  return attribute("points", text);
}

std::string escaped(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '<') {
      result += "&lt;";
    } else if (letter == '>') {
      result += "&gt;";
    } else if (letter == '&') {
      result += "&amp;";
    } else {
      // XML has no way to write control characters.
      result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    // Nor U+FFFE and U+FFFF.
    if (result.ends_with("\xef\xbf\xbe") || result.ends_with("\xef\xbf\xbf")) {
      result.replace(result.size() - 3, 3, " ");
    }
  }
  return result;
}

// The mean colour of the shades that one pixel covers, in a picture of another size.
Color resampled(const Raster& raster, const Palette& palette, int x, int y, int width, int height) {
  const int left = x * raster.width / width;
  const int top = y * raster.height / height;
  const int right = std::max(left + 1, (x + 1) * raster.width / width);
  const int bottom = std::max(top + 1, (y + 1) * raster.height / height);
  int red = 0, green = 0, blue = 0, alpha = 0;
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const Color color = palette[raster.shades[row * raster.width + column]];
      red += color.r;
      green += color.g;
      blue += color.b;
      alpha += color.a;
    }
  }
  const int count = (right - left) * (bottom - top);
  const auto mean = [&](int sum) { return static_cast<std::uint8_t>(sum / count); };
  return {mean(red), mean(green), mean(blue), mean(alpha)};
}

}  // namespace

void SvgPainter::clip(const Rect& area) {
  const auto id = "clip" + std::to_string(++clips_);
  marks_ += "</g>\n<clipPath" + attribute("id", id) + "><rect" + box(area) + "/></clipPath>\n<g" +
            attribute("clip-path", "url(#" + id + ")") + ">\n";
}

void SvgPainter::polyline(std::span<const Vec2> points, const Stroke& stroke) {
  const double period = dashPeriod(stroke);
  marks_ += "<polyline" + pointList(points) + outline(stroke.color, stroke.width);
  if (stroke.dashed) {
    marks_ += attribute("stroke-dasharray", decimal(0.6 * period) + " " + decimal(0.4 * period));
  }
  marks_ += "/>\n";
}

void SvgPainter::polygon(std::span<const Vec2> corners, Color color) {
  // A hairline closes the seams that viewers leave between neighbouring cells.
  const auto seam = color.a == 255 ? paint("stroke", color) + attribute("stroke-width", 0.4) : "";
  marks_ += "<polygon" + pointList(corners) + paint("fill", color) + seam + "/>\n";
}

void SvgPainter::ribbon(std::span<const Vec2> one, std::span<const Vec2> other, Color color) {
  std::vector<Vec2> around(one.begin(), one.end());
  around.insert(around.end(), other.rbegin(), other.rend());
  if (!around.empty()) polygon(around, color);
}

// The same outlines as shaders/dot.frag.
void SvgPainter::dots(std::span<const Dot> dots) {
  for (const auto& dot : dots) {
    const Vec2 at = {dot.x, dot.y};
    const double radius = dot.radius;
    const double width = std::clamp(0.4 * radius, 1.2, 2.0);
    const auto circle = [&](double size, const std::string& look) {
      marks_ += "<circle" + attribute("cx", at.x) + attribute("cy", at.y) + attribute("r", size) +
                look + "/>\n";
    };
    const Vec2 tip = {1.25 * radius, 0};
    const Vec2 arm = Vec2{0.78, 0.78} * radius;
    switch (static_cast<Shape>(dot.shape)) {
      case Shape::Disc:
        circle(radius, paint("fill", dot.color));
        break;
      case Shape::Ring:
        circle(radius - width / 2, outline(dot.color, width));
        break;
      case Shape::Square:
        fill(Rect::around(at, 0.88 * radius), dot.color);
        break;
      case Shape::Diamond:
        polygon(std::array{at + tip, at + tip.turned(), at - tip, at - tip.turned()}, dot.color);
        break;
      case Shape::Cross:
        for (const Vec2 reach : {arm, arm.turned()})
          line(at - reach, at + reach, {dot.color, width});
        break;
    }
  }
}

void SvgPainter::raster(const Raster& raster, const Rect& area, const Palette& palette) {
  // Viewers blur a small picture when they enlarge it, so sharp pixels are enlarged here.
  const auto pixelsFor = [&](int shades, double length) {
    const int wanted = raster.smooth ? 0 : static_cast<int>(std::fmin(2 * length, 512));
    return shades > largestPicture_ ? largestPicture_ : shades * std::max(wanted / shades, 1);
  };
  const int width = pixelsFor(raster.width, area.width);
  const int height = pixelsFor(raster.height, area.height);
  std::vector<Color> colors;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      colors.push_back(resampled(raster, palette, x, y, width, height));
  }
  marks_ += "<image" + box(area) + attribute("preserveAspectRatio", "none") +
            attribute("xlink:href", encode_(width, height, colors)) + "/>\n";
}

void SvgPainter::text(const std::string& text, Vec2 at, const TextStyle& style) {
  if (text.empty()) return;
  // The viewer aligns the text, since it may set it in another font than the one measured.
  const double side = std::round(2 * style.anchor.x) / 2;
  const double shift = (side - style.anchor.x) * textWidth(text, style.font);
  auto place =
      attribute("x", at.x + shift) +
      attribute("y", at.y + fontSize(style.font) - style.anchor.y * lineHeight(style.font)) +
      attribute("font-size", fontSize(style.font));
  if (side > 0) place += attribute("text-anchor", side < 1 ? "middle" : "end");
  if (style.font == Font::Strong) place += attribute("font-weight", 600);
  if (style.rotated) {
    place += attribute("transform", "rotate(-90 " + decimal(at.x) + " " + decimal(at.y) + ")");
  }
  if (style.halo.a > 0) {
    place += paint("stroke", style.halo) + attribute("stroke-width", 3) +
             attribute("paint-order", "stroke");
  }
  texts_ += "<text" + place + paint("fill", style.color) + ">" + escaped(text) + "</text>\n";
}

std::string SvgPainter::document(const Rect& page, Color paper, const Figure& frame) const {
  const auto viewBox = decimal(page.x) + " " + decimal(page.y) + " " + decimal(page.width) + " " +
                       decimal(page.height);
  return "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") +
         attribute("xmlns:xlink", "http://www.w3.org/1999/xlink") + attribute("width", page.width) +
         attribute("height", page.height) + attribute("viewBox", viewBox) +
         attribute("stroke-linejoin", "round") +
         attribute("font-family",
                   "'Source Sans 3', 'Source Sans Pro', Calibri, Helvetica, Arial, sans-serif") +
         ">\n<title>" + escaped(frame.title) + "</title>\n<desc>" + escaped(frame.description) +
         "</desc>\n<rect" + box(page) + paint("fill", paper) + "/>\n" + marks_ + "</g>\n" + texts_ +
         "</svg>\n";
}

std::string svgOf(SvgPainter& painter, const ShownFigure& figure, Vec2 size, const Theme& theme,
                  bool marksOnly) {
  const Rect page = {0, 0, size.x, size.y};
  if (marksOnly) painter.limitPictures(128);
  const Plot plot(painter, figure, page.grown(-12), {.slow = !marksOnly, .hint = false});
  plot.paint(painter, theme);
  return painter.document(marksOnly ? plot.bounds() : page, theme.paper, figure.frame);
}

}  // namespace converge
