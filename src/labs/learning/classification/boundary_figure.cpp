#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/learning/classification/scene.h"
#include "numerics/classification/hull.h"

namespace converge::classification {
namespace {

// Scores over a frame whose coordinates u and v run from −1 to 1.
class ScoreMap {
 public:
  // From the scores at the middle of the frame, of its right edge and of its top.
  ScoreMap(const Matrix& landmarks, Interval x, Interval y)
      : terms_(Matrix::Zero(3, std::max<Index>(landmarks.cols(), 2))), x_(x), y_(y) {
    terms_.rightCols(landmarks.cols()) = landmarks;
    for (Index row = 1; row < 3; ++row) terms_.row(row) -= terms_.row(0);
  }

  // Tinted more strongly where the winner is further ahead.
  Image regions() const {
    constexpr int kSide = 72;
    Image image{.width = kSide, .height = kSide, .x = x_, .y = y_, .colormap = Colormap::Tints};
    Matrix scores(1, terms_.cols());
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        evaluate((2.0 * column + 1) / kSide - 1, 1 - (2.0 * row + 1) / kSide, scores);
        const Index winner = predictedClass(scores, 0);
        const double lead = marginOf(scores, 0, winner);
        image.values.push_back(static_cast<float>(winner + 0.8 * lead / (lead + 2)));
      }
    }
    return image;
  }

  // For each pair of classes, the stretch of their line of ties on which no third class wins.
  Line boundaries() const {
    Line line;
    for (Index a = 0; a < terms_.cols(); ++a) {
      for (Index b = 0; b < a; ++b) addBoundary(a, b, line);
    }
    return line;
  }

  // Along the x axis: the probability of a class, or its least-squares score put on that scale.
  Line profile(Index label, Loss loss) const {
    Line line;
    Matrix scores(1, terms_.cols());
    for (int i = -100; i <= 100; ++i) {
      evaluate(i / 100.0, 0, scores);
      line.x.push_back(place(x_, i / 100.0));
      line.y.push_back(loss == Loss::Square ? (scores(0, label) + 1) / 2
                                            : probabilities(scores)(0, label));
    }
    return line;
  }

 private:
  static double place(Interval frame, double u) {
    return std::lerp(frame.low, frame.high, (u + 1) / 2);
  }

  void evaluate(double u, double v, Matrix& scores) const {
    for (Index k = 0; k < terms_.cols(); ++k) {
      scores(0, k) = terms_(0, k) + u * terms_(1, k) + v * terms_(2, k);
    }
  }

  void addBoundary(Index a, Index b, Line& line) const {
    const auto lead = [&](Index term, Index other) {
      return terms_(term, a) - terms_(term, other);
    };
    const double length = std::hypot(lead(1, b), lead(2, b));
    const double alongU = -lead(2, b) / length;
    const double alongV = lead(1, b) / length;
    const double u = -lead(0, b) / length * alongV;
    const double v = lead(0, b) / length * alongU;
    Interval kept{-4, 4};
    for (Index other = 0; other < terms_.cols(); ++other) {
      if (other == a || other == b) continue;
      const double ahead = lead(0, other) + u * lead(1, other) + v * lead(2, other);
      const double slope = alongU * lead(1, other) + alongV * lead(2, other);
      if (std::abs(slope) <= 1e-9 * std::abs(ahead)) {
        if (ahead < 0) return;
      } else if (slope > 0) {
        kept.low = std::max(kept.low, -ahead / slope);
      } else {
        kept.high = std::min(kept.high, -ahead / slope);
      }
    }
    if (!(kept.low < kept.high)) return;
    for (const double t : {kept.low, kept.high, double{NAN}}) {
      line.x.push_back(place(x_, u + t * alongU));
      line.y.push_back(place(y_, v + t * alongV));
    }
  }

  Matrix terms_;
  Interval x_, y_;
};

// Two classes in many dimensions are drawn against their score, where the boundary is exact.
bool showsScores(const Scene& scene) {
  return scene.data().features.size() > 2 && scene.problem().classes() == 2;
}

Points pointsOf(const Scene& scene, bool held, Points& mistakes) {
  const auto& plane = scene.problem().plane();
  const auto& [rows, places] = held ? plane.heldOut : plane.training;
  const auto& sample = held ? scene.data().heldOut : scene.data().training;
  const Matrix& scores = held ? scene.heldOutScores() : scene.iterate().scores;
  Points points{.radius = mistakes.radius / 2,
                .shape = held ? Shape::Square : Shape::Disc,
                .groupNames = scene.data().classes};
  for (Index k = 0; k < places.rows(); ++k) {
    const Index i = rows[k];
    points.x.push_back(showsScores(scene) ? marginOf(scores, i, 1) : places(k, 0));
    points.y.push_back(places(k, showsScores(scene) ? 0 : 1));
    points.groups.push_back(sample.labels[i]);
    if (i < std::ssize(sample.rows)) points.rows.push_back(sample.rows[i]);
    if (std::cmp_equal(predictedClass(scores, i), sample.labels[i])) continue;
    mistakes.x.push_back(points.x.back());
    mistakes.y.push_back(points.y.back());
  }
  if (scene.data().editable) points.dragAction = held ? "drag-held-out" : "drag";
  return points;
}

// Takes away the points that are no rows of the table.
Points splitOffAdded(Points& points) {
  const auto count = points.rows.size();
  Points added{.x = {points.x.begin() + count, points.x.end()},
               .y = {points.y.begin() + count, points.y.end()},
               .radius = points.radius,
               .groups = {points.groups.begin() + count, points.groups.end()},
               .groupNames = points.groupNames,
               .dragAction = "drag-added"};
  points.x.resize(count);
  points.y.resize(count);
  points.groups.resize(count);
  return added;
}

void addHulls(const Points& points, std::vector<Layer>& layers) {
  for (std::size_t label = 0; label < points.groupNames.size(); ++label) {
    std::vector<Corner> corners;
    for (std::size_t i = 0; i < points.x.size(); ++i) {
      if (points.groups[i] == label) corners.emplace_back(points.x[i], points.y[i]);
    }
    Line outline;
    for (const auto& [x, y] : convexHull(std::move(corners))) {
      outline.x.push_back(x);
      outline.y.push_back(y);
    }
    layers.push_back({"", outline, {.ink = seriesInk(label), .width = 1.25, .opacity = 0.8}});
  }
}

void addProfiles(const Scene& scene, const ScoreMap& map, Figure& figure) {
  const Index classes = scene.problem().classes();
  figure.y.label = classes == 2 ? scene.data().label + " is " + scene.data().classes[1] : "class";
  if (scene.loss() == Loss::Perceptron) return;
  figure.y.label += scene.loss() == Loss::Square ? ", and the fit" : ", and its probability";
  for (Index label = classes == 2 ? 1 : 0; label < classes; ++label) {
    figure.layers.push_back(
        {"", map.profile(label, scene.loss()), {.ink = seriesInk(label), .glide = true}});
  }
}

// A power of two, so that the axis seldom changes.
double reachOf(const Points& training, const Points& heldOut) {
  double reach = 1;
  for (const auto* points : {&training, &heldOut}) {
    for (const double score : points->x) reach = std::max(reach, 1.05 * std::abs(score));
  }
  return std::exp2(std::ceil(std::log2(reach)));
}

Figure frameOf(const Scene& scene) {
  const auto& data = scene.data();
  const auto& axes = scene.problem().plane().axes;
  Figure figure{.id = "boundary",
                .title = "The boundary",
                .description =
                    "Rows by class, with the convex hull of each class's training rows. "
                    "The tint is the predicted class. Held-out rows are squares.",
                .x = axes[0],
                .y = axes[1]};
  if (showsScores(scene)) {
    figure.title = "The boundary, seen edge on";
    figure.x.label = "score";
    figure.y = axes[0];
  } else if (data.features.size() > 2) {
    figure.title = "The boundaries, cut by the principal plane";
    figure.hint = "Rows lie off this plane: only the ringed ones are misclassified.";
  } else if (data.editable) {
    const auto added = std::min<Index>(scene.settings().integer("add_class"), data.classes.size());
    figure.tapAction = "add";
    figure.hint = "Drag a point, or click to add one" +
                  (data.features.size() == 2 ? " of class " + data.classes[added - 1] : "") + ".";
  }
  return figure;
}

}  // namespace

Figure boundaryFigure(const Scene& scene) {
  const auto& plane = scene.problem().plane();
  Figure figure = frameOf(scene);
  Points mistakes{.radius = plane.training.rows.size() > 400 ? 4.5F : 8.0F, .shape = Shape::Ring};
  Points training = pointsOf(scene, false, mistakes);
  const Points heldOut = pointsOf(scene, true, mistakes);
  const auto mapOf = [&](const Matrix& landmarks) {
    return ScoreMap(landmarks, *figure.x.range, *figure.y.range);
  };
  Matrix landmarks = plane.landmarks * scene.iterate().weights;
  if (showsScores(scene)) {
    landmarks.setZero(3, 1);
    landmarks(1, 0) = reachOf(training, heldOut);
    figure.x.range = {-landmarks(1, 0), landmarks(1, 0)};
  }
  const ScoreMap map = mapOf(landmarks);

  auto& layers = figure.layers;
  layers.push_back({"", map.regions()});
  if (scene.settings().flag("hulls")) addHulls(training, layers);
  if (scene.data().features.size() == 1) addProfiles(scene, map, figure);
  const bool few = scene.problem().classes() <= 4;
  layers.push_back({"boundary",
                    map.boundaries(),
                    {.ink = Ink::Text,
                     .width = few ? 2.0F : 1.0F,
                     .glide = scene.problem().classes() == 2 && !showsScores(scene)}});
  if (scene.optimum() != nullptr && few && !showsScores(scene)) {
    layers.push_back({"optimum",
                      mapOf(plane.landmarks * scene.optimum()->weights).boundaries(),
                      {.ink = Ink::Muted, .theory = true}});
  }
  const Points added = splitOffAdded(training);
  layers.push_back({"", std::move(training)});
  layers.push_back({"", added});
  layers.push_back({"", heldOut});
  if (!heldOut.x.empty())
    layers.push_back({"held out", Points{.shape = Shape::Square}, {.ink = Ink::Muted}});
  layers.push_back({"wrong", std::move(mistakes), {.ink = Ink::Text, .opacity = 0.55}});
  return figure;
}

}  // namespace converge::classification
