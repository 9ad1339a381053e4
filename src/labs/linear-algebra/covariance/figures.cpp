#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "labs/linear-algebra/covariance/matrices.h"
#include "labs/linear-algebra/covariance/presentation.h"
#include "labs/shared/vector_marks.h"
#include "numerics/statistics/histogram.h"

namespace converge::scatter {
namespace {

// With more points than this, a line or a rectangle for each would hide them.
constexpr Index kMostWithLines = 200;
constexpr Index kMostWithRectangles = 60;
constexpr std::size_t kBins = 21;

double widestSpan(const Cloud& cloud) {
  const double span =
      (cloud.places.rowwise().maxCoeff() - cloud.places.rowwise().minCoeff()).maxCoeff();
  return span > 0 ? span : 1;
}

class Illustrator {
 public:
  Illustrator(const Analysis& analysis, const Settings& settings)
      : analysis_(analysis), settings_(settings), pair_(analysis.pair) {}

  std::vector<Figure> ellipses() const;
  std::vector<Figure> mean() const;
  std::vector<Figure> correlation() const;
  std::vector<Figure> direction() const;
  std::vector<Figure> flatness() const;

 private:
  bool canDrag(const Cloud& cloud) const {
    return settings_.isShown("points") && !cloud.standardised && cloud.mean.size() == 2;
  }
  Figure frameFor(const Cloud& cloud, const char* id, std::string title,
                  const char* description) const;
  void addPoints(const Cloud& cloud, Figure& figure) const;
  void addLaw(Figure& figure) const;
  Figure otherScale() const;
  Figure inSpace() const;
  Figure distanceCurve(const Vector& trial) const;
  Figure varianceCurve(double angle) const;
  Figure projections(const Vector& direction) const;
  Figure spectrum() const;

  const Analysis& analysis_;
  const Settings& settings_;
  const Cloud& pair_;
};

// The curve x·Q⁻¹x = 1 about the mean, and its axes.
void addEllipse(const Cloud& cloud, std::string name, Figure& figure) {
  const Matrix arms = cloud.ellipse();
  const bool inSpace = cloud.mean.size() == 3;
  figure.layers.push_back(
      {"",
       segmentsBetween((-arms).colwise() + cloud.mean, arms.colwise() + cloud.mean),
       {.ink = Ink::Red, .width = 1}});
  figure.layers.push_back(
      {std::move(name),
       imageOfSphere(cloud.mean, arms),
       {.ink = Ink::Red, .width = inSpace ? 1 : 2.5F, .opacity = inSpace ? 0.6F : 1}});
}

// The curve x·Qx = 1 about the mean. It opens into two parallel lines where a variance is 0.
void addCovarianceEllipse(const Cloud& pair, Figure& figure) {
  if (pair.axes.cols() == 0) return;
  const Vector along = pair.axes.col(0);
  const double shortArm = 1 / std::sqrt(pair.variances[0]);
  Matrix arms(2, 2);
  arms << shortArm * along[0], -along[1], shortArm * along[1], along[0];
  Line curve;
  if (pair.axes.cols() == 2) {
    arms.col(1) /= std::sqrt(pair.variances[1]);
    curve = imageOfSphere(pair.mean, arms);
  } else {
    Matrix middles(2, 2);
    middles << pair.mean + arms.col(0), pair.mean - arms.col(0);
    const Vector reach = 4 * widestSpan(pair) * arms.col(1);
    curve = segmentsBetween(middles.colwise() - reach, middles.colwise() + reach);
  }
  figure.layers.push_back({"covariance: x·Qx = 1", std::move(curve), {.ink = Ink::Violet}});
}

Figure Illustrator::frameFor(const Cloud& cloud, const char* id, std::string title,
                             const char* description) const {
  Figure figure{
      .id = id, .title = std::move(title), .description = description, .equalScales = true};
  const Index size = cloud.mean.size();
  // Points that can be dragged need room to go.
  const double share = canDrag(cloud) ? 0.2 : 0.08;
  for (Index i = 0; i < size; ++i) {
    const double low =
        std::min(cloud.places.row(i).minCoeff(), cloud.mean[i] - cloud.deviations[i]);
    const double high =
        std::max(cloud.places.row(i).maxCoeff(), cloud.mean[i] + cloud.deviations[i]);
    const double margin = share * (high > low ? high - low : widestSpan(cloud));
    (i == 0   ? figure.x
     : i == 1 ? figure.y
              : figure.z) = {cloud.labels[i], Interval{low - margin, high + margin}};
  }
  if (size == 3) {
    figure.projection = Projection::Space;
    figure.hint = kTurningHint;
  } else if (canDrag(cloud)) {
    const bool canAdd =
        analysis_.dimension() == 2 && analysis_.source.table->rows() < kMostTypedPoints;
    figure.tapAction = canAdd ? kAddPoint : "";
    figure.hint = canAdd ? "Drag a point, or click to add one." : "Drag a point.";
  }
  return figure;
}

void Illustrator::addPoints(const Cloud& cloud, Figure& figure) const {
  const Index count = cloud.places.cols();
  auto points = dotsAt(cloud.places, count <= kMostTypedPoints ? 5.5F : count <= 500 ? 3 : 2);
  points.groups = analysis_.classes.ofRow;
  points.groupNames = analysis_.classes.names;
  points.rows = analysis_.drawnRows;
  if (canDrag(cloud)) points.dragAction = kMovePoint;
  figure.layers.push_back(
      {"", std::move(points), {.opacity = count <= kMostTypedPoints ? 1 : 0.6F}});
  figure.layers.push_back({"mean m", dotsAt(cloud.mean, 7, Shape::Cross), {.ink = Ink::Text}});
}

void Illustrator::addLaw(Figure& figure) const {
  if (!settings_.isShown("rho")) return;
  const double rho = settings_.number("rho");
  Matrix root(2, 2);
  root << 1, 0, rho, std::sqrt(1 - rho * rho);
  if (!analysis_.standardised) {
    root.row(0) *= settings_.number("sigma_x");
    root.row(1) *= settings_.number("sigma_y");
  }
  figure.layers.push_back({"that of the law",
                           imageOfSphere(Vector::Zero(2), root),
                           {.ink = Ink::Text, .width = 1.5, .theory = true}});
}

Figure Illustrator::otherScale() const {
  const auto& cloud = analysis_.otherPair;
  auto figure = cloud.standardised
                    ? frameFor(cloud, "standardised", "Standardised",
                               "Each axis less its mean, over its deviation. The ellipse then "
                               "lies along a diagonal.")
                    : frameFor(cloud, "given", "As given", "The points before standardising.");
  figure.equalScales = cloud.standardised;
  addPoints(cloud, figure);
  if (cloud.standardised) addEllipse(cloud, "x·Q⁻¹x = 1", figure);
  return figure;
}

Figure Illustrator::inSpace() const {
  const auto& cloud = *analysis_.triple;
  auto figure = frameFor(cloud, "space", "All three columns",
                         "The points in space with their inverse-covariance ellipsoid, and any "
                         "plane or line that holds them all.");
  const Matrix arms = 0.75 * widestSpan(cloud) * cloud.axes;
  if (arms.cols() == 2) {
    figure.layers.push_back({"their plane",
                             imageOfDisc(cloud.mean, arms),
                             {.ink = Ink::Slate, .width = 1, .opacity = 0.6, .theory = true}});
    const Vector u = cloud.axes.col(0);
    const Vector v = cloud.axes.col(1);
    Vector normal(3);
    normal << u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0];
    normal *= std::copysign(0.35 * widestSpan(cloud), normal[2]);
    figure.layers.push_back({"zero variance",
                             arrowBetween(cloud.mean, cloud.mean + normal, ""),
                             {.ink = Ink::Green, .width = 3}});
  } else if (arms.cols() == 1) {
    figure.layers.push_back({"their line",
                             segmentsBetween(cloud.mean - arms, cloud.mean + arms),
                             {.ink = Ink::Slate, .width = 1.5, .theory = true}});
  }
  addEllipse(cloud, "± one deviation", figure);
  addPoints(cloud, figure);
  return figure;
}

std::vector<Figure> Illustrator::ellipses() const {
  auto figure =
      frameFor(pair_, "points", "The points and their two ellipses",
               "The inverse-covariance ellipse has the shape of the cloud. The covariance "
               "ellipse is long where the cloud is thin.");
  const bool isFlat = pair_.axes.cols() < 2;
  addPoints(pair_, figure);
  addCovarianceEllipse(pair_, figure);
  addEllipse(pair_, isFlat ? "no inverse: the ellipse is flat" : "inverse covariance: x·Q⁻¹x = 1",
             figure);
  addLaw(figure);
  std::vector figures = {
      std::move(figure), otherScale(),
      covarianceMatrix(analysis_).figure("Variances on the diagonal, and covariances beside it.")};
  if (analysis_.triple) figures.push_back(inSpace());
  return figures;
}

Figure Illustrator::distanceCurve(const Vector& trial) const {
  const double least = analysis_.leastMeanSquareDistance();
  const double distance = (trial - pair_.mean).norm();
  const double reach = roundReach(std::max(1.1 * distance, 0.7 * widestSpan(pair_)));
  Line parabola;
  for (int i = 0; i <= 40; ++i) {
    parabola.x.push_back(reach * i / 40);
    parabola.y.push_back(least + parabola.x.back() * parabola.x.back());
  }
  return {.id = "distance",
          .title = "The price of missing the mean",
          .description =
              "The mean square distance rises with the square of p's distance from the mean.",
          .x = {"distance |p − m|", Interval{-0.03 * reach, reach}},
          .y = {"mean square distance", Interval{0, 1.05 * (least + reach * reach)}},
          .layers = {
              {"", Rule{least, false, "MSD(m)"}, {.ink = Ink::Muted, .width = 1, .theory = true}},
              {"MSD(m) + |p − m|²",
               std::move(parabola),
               {.ink = Ink::Text, .width = 1.5, .theory = true}},
              {"measured from p",
               Points{.x = {distance}, .y = {analysis_.meanSquareDistance(trial)}, .radius = 6},
               {.ink = Ink::Orange}}}};
}

std::vector<Figure> Illustrator::mean() const {
  const Vector trial = trialPoint(analysis_, settings_);
  auto figure =
      frameFor(pair_, "points", "The point of best fit",
               "Lines from a trial point p to the data. The mean of their squared lengths "
               "is least when p is the mean.");
  if (pair_.places.cols() <= kMostWithLines) {
    figure.layers.push_back({"",
                             segmentsBetween(trial.replicate(1, pair_.places.cols()), pair_.places),
                             {.ink = Ink::Orange, .width = 1.25, .opacity = 0.6}});
  }
  addPoints(pair_, figure);
  figure.layers.push_back({"", Handle{trial[0], trial[1], "trial", "p"}, {.ink = Ink::Orange}});
  figure.hint = "Drag the ring p. " + figure.hint;
  std::vector figures = {std::move(figure), distanceCurve(trial)};
  if (analysis_.standardised) figures.push_back(otherScale());
  return figures;
}

std::vector<Figure> Illustrator::correlation() const {
  auto figure = frameFor(pair_, "points", "Products of distances from the mean",
                         "Each point spans a rectangle with the mean. The covariance is their "
                         "average area, with a sign.");
  figure.equalScales = false;
  const Vector& m = pair_.mean;
  std::array<Polygons, 2> rectangles;
  for (const auto place : pair_.places.colwise()) {
    if (pair_.places.cols() > kMostWithRectangles) break;
    auto& [x, y] = rectangles[(place[0] < m[0]) == (place[1] < m[1]) ? 0 : 1];
    x.insert(x.end(), {m[0], place[0], place[0], m[0], NAN});
    y.insert(y.end(), {m[1], m[1], place[1], place[1], NAN});
  }
  for (std::size_t sign = 0; sign < 2; ++sign) {
    const char* name = rectangles[sign].x.empty() ? "" : sign == 0 ? "positive" : "negative";
    figure.layers.push_back(
        {name, std::move(rectangles[sign]), {.ink = seriesInk(sign), .opacity = 0.13}});
    figure.layers.push_back({"", Rule{m[sign], sign == 0}, {.ink = Ink::Muted, .width = 1}});
  }
  addPoints(pair_, figure);
  return {std::move(figure), otherScale(),
          correlationMatrix(analysis_).figure("The covariance of the standardised columns.")};
}

Figure Illustrator::varianceCurve(double angle) const {
  Line curve;
  for (int degrees = 0; degrees <= 180; degrees += 2) {
    curve.x.push_back(degrees);
    curve.y.push_back(analysis_.predictedVariance(directionAt(degrees)));
  }
  const Style bound{.ink = Ink::Muted, .width = 1, .theory = true};
  const double top = pair_.variances[0] > 0 ? pair_.variances[0] : 1;
  return {
      .id = "variance",
      .title = "Variance against direction",
      .description = "The variance of the projections swings between the two eigenvalues of Q.",
      .x = {"direction θ (°)", Interval{0, 180}},
      .y = {"variance", Interval{-0.05 * top, 1.2 * top}},
      .layers = {
          {"", Rule{pair_.variances[0], false, "λ₊"}, bound},
          {"", Rule{pair_.variances[1], false, "λ₋"}, bound},
          {"u·Qu", std::move(curve), {.ink = Ink::Text, .width = 1.5, .theory = true}},
          {"measured",
           Points{.x = {angle}, .y = {analysis_.measuredVariance(directionAt(angle))}, .radius = 6},
           {.ink = Ink::Orange}}}};
}

Figure Illustrator::projections(const Vector& direction) const {
  const Matrix& offsets = analysis_.offsets;
  const double reach = roundReach(1.02 * std::sqrt(offsets.colwise().squaredNorm().maxCoeff()));
  Histogram histogram(-reach, reach, kBins);
  for (const auto offset : offsets.colwise()) histogram.add(offset.dot(direction));
  Bars bars{.width = 0.92 * histogram.width()};
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    bars.position.push_back(histogram.centre(bin));
    bars.length.push_back(
        std::round(histogram.density(bin) * histogram.width() * analysis_.count()));
  }
  const double deviation = std::sqrt(analysis_.measuredVariance(direction));
  return {
      .id = "projections",
      .title = "The projections",
      .description = "Where the points fall along u. One deviation either way is shaded.",
      .x = {"u·(x − m)", Interval{-reach, reach}},
      .y = {.label = "points", .integer = true},
      .layers = {
          {"± one deviation", Span{{-deviation, deviation}}, {.ink = Ink::Slate, .opacity = 0.14}},
          {"", std::move(bars), {.ink = Ink::Orange}}}};
}

std::vector<Figure> Illustrator::direction() const {
  const double angle = settings_.number("angle");
  const Vector u = directionAt(angle);
  const Vector& m = pair_.mean;
  auto figure = frameFor(pair_, "points", "The variance along a direction",
                         "Each point is dropped onto the line of u through the mean.");
  // The handle goes round a circle, which the frame must hold.
  const double radius = 0.5 * widestSpan(pair_);
  for (Index i = 0; auto* axis : {&figure.x, &figure.y}) {
    axis->range = {std::min(axis->range->low, m[i] - 1.15 * radius),
                   std::max(axis->range->high, m[i] + 1.15 * radius)};
    ++i;
  }
  Matrix feet = pair_.places;
  for (auto foot : feet.colwise()) foot = m + u.dot(foot - m) * u;
  figure.layers.push_back({"",
                           segmentsBetween(m - 8 * radius * u, m + 8 * radius * u),
                           {.ink = Ink::Orange, .width = 1.5}});
  if (feet.cols() <= kMostWithLines) {
    figure.layers.push_back(
        {"", segmentsBetween(pair_.places, feet), {.ink = Ink::Muted, .width = 1, .opacity = 0.7}});
  }
  figure.layers.push_back({"projections",
                           dotsAt(feet, feet.cols() <= kMostTypedPoints ? 3.5F : 2),
                           {.ink = Ink::Orange}});
  addPoints(pair_, figure);
  const Vector tip = m + radius * u;
  figure.layers.push_back({"", Handle{tip[0], tip[1], "angle", "u"}, {.ink = Ink::Orange}});
  figure.hint = "Drag the ring to turn u. " + figure.hint;
  std::vector figures = {std::move(figure), varianceCurve(angle), projections(u)};
  if (analysis_.standardised) figures.push_back(otherScale());
  return figures;
}

Figure Illustrator::spectrum() const {
  Numbers variances = entriesOf(analysis_.axes.variances);
  const Index rank = std::ssize(variances);
  const Index size = analysis_.dimension();
  // A few can be compared as bars, whereas many span powers of ten.
  const bool few = size <= 3;
  Figure figure{
      .id = "spectrum",
      .title = "The eigenvalues of Q",
      .description =
          "The variance along each eigenvector. On a logarithmic axis, which has no place for 0, "
          "those with none are shaded.",
      .x = {.label = "eigenvector j", .range = Interval{0.5, size + 0.5}, .integer = true},
      .y = {.label = "variance λ", .log = !few}};
  if (few) {
    variances.resize(size);
    figure.layers = {{"", Bars{countTo(size), variances, 0.6}}};
  } else {
    figure.layers = {{rank < size ? "zero variance" : "",
                      Span{{rank + 0.5, size + 0.5}},
                      {.ink = Ink::Green, .opacity = 0.14}},
                     {"", Points{.x = countTo(rank), .y = variances, .radius = 4}}};
  }
  return figure;
}

std::vector<Figure> Illustrator::flatness() const {
  auto plane =
      frameFor(pair_, "points", analysis_.dimension() == 2 ? "The points" : "Two of the columns",
               "The points, and any line that holds them all.");
  if (pair_.axes.cols() == 1) {
    const Vector& m = pair_.mean;
    const Vector along = widestSpan(pair_) * pair_.axes.col(0);
    Vector across(2);
    across << along[1] / 4, -along[0] / 4;
    plane.layers.push_back({"their line",
                            segmentsBetween(m - 4 * along, m + 4 * along),
                            {.ink = Ink::Slate, .width = 1.5, .theory = true}});
    plane.layers.push_back(
        {"zero variance", arrowBetween(m, m + across, ""), {.ink = Ink::Green, .width = 3}});
  }
  addEllipse(pair_, pair_.axes.cols() < 2 ? "± one deviation" : "x·Q⁻¹x = 1", plane);
  addPoints(pair_, plane);

  std::vector<Figure> figures;
  if (analysis_.dimension() > 2) figures.push_back(analysis_.triple ? inSpace() : spectrum());
  figures.push_back(std::move(plane));
  if (analysis_.dimension() <= 3) figures.push_back(spectrum());
  figures.push_back(covarianceMatrix(analysis_).figure(
      "The directions of zero variance are the solutions of Qb = 0."));
  if (analysis_.standardised && canDrag(analysis_.otherPair)) figures.push_back(otherScale());
  return figures;
}

}  // namespace

std::vector<Figure> figuresOf(const Analysis& analysis, const Settings& settings) {
  const Illustrator illustrator(analysis, settings);
  const auto& view = settings.text("view");
  if (view == "ellipses") return illustrator.ellipses();
  if (view == "mean") return illustrator.mean();
  if (view == "correlation") return illustrator.correlation();
  return view == "direction" ? illustrator.direction() : illustrator.flatness();
}

}  // namespace converge::scatter
