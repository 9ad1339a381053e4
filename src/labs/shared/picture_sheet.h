#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/columns.h"
#include "lab/figure.h"

namespace converge {

// The shape of the table's pictures, if these columns are just their pixels, in order.
std::optional<ImageShape> pictureShape(const Table& table, const ColumnList& columns);

// Lays pictures out in a grid, row by row, with captions below them.
class PictureSheet {
 public:
  PictureSheet(ImageShape shape, int columns, int rows);
  // A grid for so many pictures, wider than it is tall.
  PictureSheet(ImageShape shape, int count);

  void add(std::span<const double> pixels, Interval range, Colormap colormap, std::string caption);
  // Weights or axes: red above zero and blue below, scaled to the largest.
  void addSigned(std::span<const double> pixels, std::string caption);

  // Hands over the pictures.
  Figure figure(std::string id, std::string title, std::string description);

 private:
  double captionDrop() const { return rows_ == 1 && columns_ == 1 ? 0.07 : 0.17; }

  ImageShape shape_;
  int columns_;
  int rows_;
  std::vector<Layer> layers_;
  Text captions_;
};

}  // namespace converge
