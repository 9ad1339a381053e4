#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/figures.h"
#include "labs/linear-algebra/pca/report.h"

namespace converge::pca {
namespace {

// The distances between pictures that are one unit across. The rows leave room for captions.
constexpr double kColumnPitch = 1.15;
constexpr double kRowPitch = 1.4;
constexpr Index kMostPictured = 11;

// Lays pictures out in a grid, with captions below them.
class Sheet {
 public:
  Sheet(const Analysis& analysis, Index columns, Index rows)
      : analysis_(&analysis), columns_(columns), rows_(rows), greys_{INFINITY, -INFINITY} {
    for (const auto& variable : analysis.data().variables()) {
      greys_ = {std::min(greys_.low, variable.moments.min),
                std::max(greys_.high, variable.moments.max)};
    }
  }

  // A row of X, shown with its scale and the mean put back.
  void addSample(Vector centred, std::string caption) {
    const auto& data = analysis_->data();
    for (Index j = 0; j < centred.size(); ++j) centred[j] *= data.divisor(j);
    const Eigen::Map<const Vector> mean(data.means().data(), std::ssize(data.means()));
    add(mean + analysis_->overAllColumns(centred), greys_, Colormap::Ink, std::move(caption));
  }

  void addAxis(const Vector& axis, std::string caption) {
    const double size = axis.cwiseAbs().maxCoeff();
    add(analysis_->overAllColumns(axis), {-size, size}, Colormap::Diverging, std::move(caption));
  }

  Figure figure(std::string id, std::string title, std::string description) {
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

 private:
  double captionDrop() const { return rows_ == 1 && columns_ == 1 ? 0.07 : 0.17; }

  void add(const Vector& pixels, Interval range, Colormap colormap, std::string caption) {
    const auto [height, width] = *analysis_->image();
    const auto [row, column] = std::div(std::ssize(layers_), columns_);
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

  const Analysis* analysis_;
  Index columns_;
  Index rows_;
  Interval greys_;
  std::vector<Layer> layers_;
  Text captions_;
};

}  // namespace

Figure componentPictures(const Scene& scene) {
  const Index shown = std::min(scene.search.kept(), kMostPictured);
  const Index columns = shown < 6 ? 3 : 4;
  Sheet sheet(scene.analysis, columns, shown / columns + 1);
  sheet.addSample(Vector::Zero(scene.pose.axes.rows()), "mean");
  for (Index j = 0; j < shown; ++j) sheet.addAxis(scene.pose.axes.col(j), componentName(j));
  return sheet.figure("components", "The axes as pictures",
                      "The mean picture and the present axes. Red adds ink and blue removes it.");
}

Figure reconstructionPictures(const Scene& scene) {
  const auto& drawn = scene.analysis.drawn();
  const auto axes = scene.pose.axes.leftCols(scene.search.kept());
  const Index shown = std::min<Index>(drawn.rows(), 4);
  Sheet sheet(scene.analysis, shown, 2);
  for (Index i = 0; i < shown; ++i) {
    sheet.addSample(drawn.row(i), "row " + formatCount(scene.analysis.drawnRows()[i] + 1));
  }
  for (Index i = 0; i < shown; ++i) {
    const Vector row = drawn.row(i);
    const Vector scores = axes.transpose() * row;
    sheet.addSample(axes * scores, "k = " + formatCount(axes.cols()));
  }
  return sheet.figure("reconstruction", "Rebuilt from " + formatCount(axes.cols(), "component"),
                      "Rows of the data above, and below what the first k scores keep of them.");
}

Vector draggedScores(const Scene& scene) {
  const auto& point = scene.settings.numbers("point");
  Vector scores(std::min<Index>(scene.pose.axes.cols(), 2));
  for (Index j = 0; j < scores.size(); ++j) {
    scores[j] = (j < std::ssize(point) ? point[j] : 0) * std::sqrt(scene.analysis.variance(j));
  }
  return scores;
}

Figure generatedPicture(const Scene& scene) {
  const Vector scores = draggedScores(scene);
  std::string recipe = "mean";
  for (Index j = 0; j < scores.size(); ++j) {
    recipe += (scores[j] < 0 ? " − " : " + ") + formatNumber(std::abs(scores[j])) + " " +
              componentName(j);
  }
  Sheet sheet(scene.analysis, 1, 1);
  sheet.addSample(scene.pose.axes.leftCols(scores.size()) * scores / scene.analysis.data().unit(),
                  recipe);
  return sheet.figure("generated", "A new sample, at the ring",
                      "A picture that is not in the data, made from the scores of the ring.");
}

}  // namespace converge::pca
