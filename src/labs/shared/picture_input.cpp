#include "labs/shared/picture_input.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/unused_texts.h"

namespace converge {
namespace {

std::string sizeText(Index rows, Index columns) {
  return formatCount(rows) + " × " + formatCount(columns);
}

// Cuts a length into `from` equal cells and into `to`, and calls back for each pair that overlaps,
// with the share of the second that the first fills.
void forEachOverlap(Index from, Index to, auto visit) {
  for (std::int64_t source = 0, target = 0, at = 0; source < from;) {
    const std::int64_t sourceEnd = (source + 1) * to;
    const std::int64_t targetEnd = (target + 1) * from;
    const std::int64_t end = std::min(sourceEnd, targetEnd);
    visit(source, target, static_cast<double>(end - at) / static_cast<double>(from));
    at = end;
    source += end == sourceEnd;
    target += end == targetEnd;
  }
}

// Takes one column at a time, so that a large picture is never held as doubles.
Matrix averaged(Index height, Index width, Index rows, Index columns, auto readColumn) {
  Matrix picture = Matrix::Zero(rows, columns);
  Numbers cells(height);
  forEachOverlap(width, columns, [&](Index sourceColumn, Index column, double across) {
    readColumn(sourceColumn, cells);
    forEachOverlap(height, rows, [&](Index sourceRow, Index row, double down) {
      picture(row, column) += across * down * cells[sourceRow];
    });
  });
  return picture;
}

Matrix withinLimit(Index height, Index width, Index longestSide, Notices& notices,
                   auto readColumn) {
  if (height < 2 || width < 2) {
    throw InputError(
        "A picture needs at least 2 rows and 2 columns of numbers, and this data has " +
        sizeText(height, width) + ". Load a PNG or JPEG file, or a table of grey levels.");
  }
  const double scale = std::min(1.0, static_cast<double>(longestSide) / std::max(height, width));
  const Index rows = std::max<Index>(2, std::lround(scale * height));
  const Index columns = std::max<Index>(2, std::lround(scale * width));
  if (scale < 1) {
    notices.push_back({"picture-reduced", "The picture was reduced from " +
                                              sizeText(height, width) + " to " +
                                              sizeText(rows, columns) + " pixels, by averaging."});
  }
  return averaged(height, width, rows, columns, readColumn);
}

double greyLevel(const Column& column, std::uint32_t row) {
  const double level = column.number(row);
  if (!std::isnan(level)) return level;
  throw InputError("A picture needs a number in every cell, and " + describeRows({row}) + " of " +
                   quoted(column.name) + " has none.");
}

Matrix firstOfStack(const Table& table, const Rows& rows, Index longestSide, Notices& notices) {
  if (rows.empty()) throw InputError("Every picture of this data is left out.");
  if (rows.size() > 1) {
    notices.push_back({"picture-chosen", "Of " + formatCount(rows.size(), "picture") +
                                             ", the one in " + describeRows({rows[0]}) +
                                             " is used."});
  }
  const ImageShape shape = *table.image;
  return withinLimit(shape.height, shape.width, longestSide, notices,
                     [&](Index column, Numbers& cells) {
                       for (Index row = 0; row < shape.height; ++row) {
                         cells[row] = greyLevel(table.columns[row * shape.width + column], rows[0]);
                       }
                     });
}

}  // namespace

Matrix greyPicture(const Table& table, const Settings& settings, Index longestSide,
                   Notices& notices) {
  const Rows rows = usableRows(table, {}, settings, notices);
  if (table.image) return firstOfStack(table, rows, longestSide, notices);
  noteUnusedTexts(table, nullptr, notices);
  const ColumnList columns = featureColumns(table, {}, {}, notices);
  return withinLimit(std::ssize(rows), std::ssize(columns), longestSide, notices,
                     [&](Index column, Numbers& cells) {
                       for (std::size_t i = 0; i < rows.size(); ++i) {
                         cells[i] = greyLevel(*columns[column], rows[i]);
                       }
                     });
}

Matrix resampled(const Matrix& picture, Index rows, Index columns) {
  return averaged(picture.rows(), picture.cols(), rows, columns, [&](Index column, Numbers& cells) {
    std::copy_n(&picture(0, column), picture.rows(), cells.begin());
  });
}

Image imageOf(const Matrix& picture, Interval range, Colormap colormap) {
  Image image{.width = static_cast<int>(picture.cols()),
              .height = static_cast<int>(picture.rows()),
              .x = {0, static_cast<double>(picture.cols())},
              .y = {0, static_cast<double>(picture.rows())},
              .range = range,
              .colormap = colormap};
  image.values.reserve(picture.size());
  for (Index row = 0; row < picture.rows(); ++row) {
    for (Index column = 0; column < picture.cols(); ++column) {
      image.values.push_back(static_cast<float>(picture(row, column)));
    }
  }
  return image;
}

}  // namespace converge
