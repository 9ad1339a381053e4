#include "labs/shared/picture_sheet.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace converge {
namespace {

// The distances between pictures that are one unit across. The rows leave room for captions.
constexpr double kColumnPitch = 1.15;
constexpr double kRowPitch = 1.4;

int rowsFor(int count) {
  return std::max(1, static_cast<int>(std::lround(std::sqrt(count / 2.0))));
}

}  // namespace

std::optional<ImageShape> pictureShape(const Table& table, const ColumnList& columns) {
  if (!table.image || std::ssize(columns) != table.image->height * table.image->width) return {};
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (columns[j] != &table.columns[j]) return {};
  }
  return table.image;
}

PictureSheet::PictureSheet(ImageShape shape, int columns, int rows)
    : shape_(shape), columns_(columns), rows_(rows) {}

PictureSheet::PictureSheet(ImageShape shape, int count)
    : PictureSheet(shape, (count - 1) / rowsFor(count) + 1, rowsFor(count)) {}

void PictureSheet::add(std::span<const double> pixels, Interval range, Colormap colormap,
                       std::string caption) {
  const auto [height, width] = shape_;
  const auto [row, column] = std::div(static_cast<int>(layers_.size()), columns_);
  const double x = kColumnPitch * column;
  const double y = -kRowPitch * row;
  const double pixel = 0.5 / std::max(width, height);
  layers_.push_back({"", Image{.width = width,
                               .height = height,
                               .values = {pixels.begin(), pixels.end()},
                               .x = {x - pixel * width, x + pixel * width},
                               .y = {y - pixel * height, y + pixel * height},
                               .range = range,
                               .colormap = colormap}});
  captions_.x.push_back(x);
  captions_.y.push_back(y - 0.5 - captionDrop());
  captions_.texts.push_back(std::move(caption));
}

void PictureSheet::addSigned(std::span<const double> pixels, std::string caption) {
  double size = 0;
  for (const double pixel : pixels) size = std::fmax(size, std::abs(pixel));
  if (size == 0) size = 1;
  add(pixels, {-size, size}, Colormap::Diverging, std::move(caption));
}

Figure PictureSheet::figure(std::string id, std::string title, std::string description) {
  layers_.push_back({"", captions_, {.ink = Ink::Muted}});
  return {.id = std::move(id),
          .title = std::move(title),
          .description = std::move(description),
          .projection = Projection::Bare,
          .equalScales = true,
          .x = {.range = Interval{-0.55, (columns_ - 1) * kColumnPitch + 0.55}},
          .y = {.range = Interval{(1 - rows_) * kRowPitch - 0.5 - 2 * captionDrop(), 0.55}},
          .layers = std::move(layers_)};
}

}  // namespace converge
