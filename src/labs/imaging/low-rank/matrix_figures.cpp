#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/imaging/low-rank/scene.h"
#include "labs/shared/matrix_display.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/picture_input.h"
#include "labs/shared/picture_sheet.h"

namespace converge::lowrank {
namespace {

constexpr Index kMostOfStack = 18;
constexpr int kStackColumns = 6;
constexpr Index kMostWrittenOut = 10;
constexpr Index kMostNamed = 7;

struct Shades {
  Interval range;
  Colormap colormap;
};

Shades signedShades(double size) {
  return {size > 0 ? Interval{-size, size} : Interval{-1, 1}, Colormap::Diverging};
}

// The same for A and for every approximation of it.
Shades shadesOf(const Subject& subject) {
  const auto [low, high] = subject.range;
  if (subject.isPicture) return {{0, 255}, Colormap::Grey};
  if (low < 0 || high == 0) return signedShades(std::max(-low, high));
  return {{0, high}, Colormap::Ink};
}

Figure stackFigure(ImageShape shape, const Matrix& entries, const Shades& shades) {
  const int count = std::min(entries.rows(), kMostOfStack);
  PictureSheet sheet(shape, std::min(count, kStackColumns), (count - 1) / kStackColumns + 1);
  for (Index i = 0; i < count; ++i) {
    sheet.add(entriesOf(entries.row(i).transpose()), shades.range, shades.colormap, "");
  }
  return sheet.figure("", "", "");
}

// Rounded to three digits of the largest entry of A, so that rounding errors read as 0.
Text writtenOut(const Subject& subject, const Matrix& entries) {
  const double place = std::pow(10, std::floor(std::log10(subject.unit)) - 2);
  Text text;
  for (Index i = 0; i < entries.rows(); ++i) {
    for (Index j = 0; j < entries.cols(); ++j) {
      text.x.push_back(j + 0.5);
      text.y.push_back(entries.rows() - i - 0.5);
      text.texts.push_back(formatNumber(place * std::round(entries(i, j) / place), 4));
    }
  }
  return text;
}

void nameColumns(const Names& names, double rows, Figure& figure) {
  Text text{.y = Numbers(names.size(), 1.04 * rows), .texts = names};
  while (text.x.size() < names.size()) text.x.push_back(text.x.size() + 0.5);
  figure.layers.push_back({"", std::move(text), {.ink = Ink::Muted}});
  figure.y.range = {0, 1.08 * rows};
}

Figure gridFigure(const Subject& subject, const Matrix& entries, Shades shades) {
  const auto [least, most] = std::minmax({entries.rows(), entries.cols()});
  const bool small = !subject.isPicture && most <= kMostWrittenOut;
  // Pale enough for the numbers to be read.
  if (small) shades.range = {4 * shades.range.low, 4 * shades.range.high};
  // An image holds floats, which the entries themselves might overflow.
  const double unit = std::abs(std::log10(subject.unit)) > 30 ? subject.unit : 1;
  Figure figure{.projection = Projection::Bare,
                .equalScales = subject.isPicture || (!small && most < 2 * least)};
  figure.layers.push_back(
      {"", imageOf(entries / unit, {shades.range.low / unit, shades.range.high / unit},
                   shades.colormap)});
  if (small) figure.layers.push_back({"", writtenOut(subject, entries), {.ink = Ink::Text}});
  if (!subject.columnNames.empty() && subject.cols() <= kMostNamed) {
    nameColumns(subject.columnNames, entries.rows(), figure);
  }
  if (entries.size() < subject.tall->size()) {
    figure.hint = "The first " +
                  (subject.transposed ? formatCount(entries.cols(), "column")
                                      : formatCount(entries.rows(), "row")) +
                  ".";
  }
  return figure;
}

struct Heading {
  std::string id, title, description;
};

Figure matrixFigure(const Subject& subject, const Matrix& entries, const Shades& shades,
                    Heading heading) {
  Figure figure = subject.stack ? stackFigure(*subject.stack, entries, shades)
                                : gridFigure(subject, entries, shades);
  figure.id = std::move(heading.id);
  figure.title = std::move(heading.title);
  figure.description = std::move(heading.description);
  return figure;
}

}  // namespace

Figure rebuiltFigure(const Scene& scene) {
  const auto& subject = scene.subject();
  return matrixFigure(subject, subject.upright(subject.excerpt - scene.remainder.matrix()),
                      shadesOf(subject),
                      {"rebuilt", "Rebuilt from " + formatCount(scene.k(), "singular triple"),
                       "The sum of the terms so far: the best approximation of its rank."});
}

Figure originalFigure(const Scene& scene) {
  const auto& subject = scene.subject();
  return matrixFigure(subject, subject.upright(subject.excerpt), shadesOf(subject),
                      {"original",
                       (scene.analysis.isNoisy() ? "A, with its noise: " : "The original A: ") +
                           formatShape(subject.rows(), subject.cols()),
                       "The matrix that is being approximated."});
}

Figure termFigure(const Scene& scene) {
  const auto& subject = scene.subject();
  const auto j = subscript(scene.k());
  const Matrix term = subject.upright(scene.k() > 0 ? scene.remainder.term(scene.k() - 1)
                                                    : Matrix(0 * subject.excerpt));
  return matrixFigure(
      subject, term, signedShades(std::max(-term.minCoeff(), term.maxCoeff())),
      {"term", scene.k() > 0 ? "The latest term, σ" + j + "u" + j + "v" + j + "ᵀ" : "No term yet",
       "A column times a row. Red adds and blue takes away, on a scale of its own."});
}

Figure remainderFigure(const Scene& scene) {
  const auto& subject = scene.subject();
  const auto [low, high] = subject.range;
  return matrixFigure(
      subject, subject.upright(scene.remainder.matrix()), signedShades(std::max(-low, high) / 2),
      {"remainder", "What is still missing",
       "A minus the approximation: red where that is too low, blue where too high."});
}

}  // namespace converge::lowrank
