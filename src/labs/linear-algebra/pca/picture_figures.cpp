#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/figures.h"
#include "labs/linear-algebra/pca/report.h"
#include "labs/shared/picture_sheet.h"

namespace converge::pca {
namespace {

constexpr Index kMostPictured = 11;

class Sheet : public PictureSheet {
 public:
  Sheet(const Analysis& analysis, int columns, int rows)
      : PictureSheet(*analysis.image(), columns, rows),
        analysis_(&analysis),
        greys_{INFINITY, -INFINITY} {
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
    const Vector pixels = mean + analysis_->overAllColumns(centred);
    add(std::span(pixels.data(), pixels.size()), greys_, Colormap::Ink, std::move(caption));
  }

  void addAxis(const Vector& axis, std::string caption) {
    const Vector pixels = analysis_->overAllColumns(axis);
    addSigned(std::span(pixels.data(), pixels.size()), std::move(caption));
  }

 private:
  const Analysis* analysis_;
  Interval greys_;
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
