#include <algorithm>
#include <cmath>
#include <numbers>

#include "labs/imaging/tomography/presentation.h"
#include "labs/shared/picture_input.h"

namespace converge::tomography {
namespace {

using Record = Reconstruction::Record;

constexpr Style kDirect = {.ink = Ink::Text, .theory = true};

double degrees(double radians) { return radians * 180 / std::numbers::pi; }

Image pictureOf(const Scan& scan, const Vector& w, Interval range, Colormap colormap) {
  return imageOf(w.reshaped(scan.grid.rows, scan.grid.columns), range, colormap);
}

Figure pictureFigure(const char* id, const char* title, const char* description, Image image) {
  return {.id = id,
          .title = title,
          .description = description,
          .projection = Projection::Bare,
          .equalScales = true,
          .x = {.range = image.x},
          .y = {.range = image.y},
          .layers = {{"", std::move(image)}}};
}

Index profileRow(const Reconstruction& run) {
  const Index rows = run.scan().grid.rows;
  return std::min(rows - 1, static_cast<Index>(run.settings().number("profile") * rows));
}

// The angle of the scan that is nearest to the one asked for.
double shownAngle(const Reconstruction& run) {
  const double wanted = run.settings().number("shown_angle");
  return std::ranges::min(run.scan().angles, {},
                          [&](double angle) { return std::abs(degrees(angle) - wanted); });
}

Figure reconstructionFigure(const Reconstruction& run) {
  const Scan& scan = run.scan();
  const bool difference = run.settings().flag("difference");
  const double reach = (scan.greys.high - scan.greys.low) / 2;
  auto figure =
      difference
          ? pictureFigure("reconstruction", "Reconstruction less object",
                          "Red where the reconstruction is too bright, and blue where too dark.",
                          pictureOf(scan, run.solver().w() - scan.truth, {-reach, reach},
                                    Colormap::Diverging))
          : pictureFigure("reconstruction", "Reconstruction",
                          "The present iterate, from the rays alone, in the greys of the object.",
                          pictureOf(scan, run.solver().w(), scan.greys, Colormap::Grey));
  const auto width = static_cast<double>(scan.grid.columns);
  const double level = scan.grid.rows - profileRow(run) - 0.5;
  figure.layers.push_back(
      {"",
       Line{{0, 0.04 * width, NAN, 0.96 * width, width}, {level, level, NAN, level, level}},
       {.ink = Ink::Sky, .width = 3}});
  figure.tapAction = "profile";
  figure.hint = "Click to choose the row of the profile.";
  return figure;
}

// The part of each ray x cos θ + y sin θ = s that lies within the picture.
Line raysOf(imaging::PixelGrid grid, double angle) {
  const Index spacing = 1 + std::max(grid.rows, grid.columns) / 24;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  Line rays;
  for (Index s = -grid.reach(); s <= grid.reach(); s += spacing) {
    const double x = grid.middleColumn() + 0.5 + s * cosine;
    const double y = grid.rows - grid.middleRow() - 0.5 + s * sine;
    const auto [fromX, toX] = std::minmax({x / sine, (x - grid.columns) / sine});
    const auto [fromY, toY] = std::minmax({-y / cosine, (grid.rows - y) / cosine});
    const double from = std::max(fromX, fromY);
    const double to = std::min(toX, toY);
    if (!(from < to)) continue;
    rays.x.insert(rays.x.end(), {x - from * sine, x - to * sine, NAN});
    rays.y.insert(rays.y.end(), {y + from * cosine, y + to * cosine, NAN});
  }
  return rays;
}

Figure objectFigure(const Reconstruction& run) {
  const Scan& scan = run.scan();
  auto figure = pictureFigure("object", "The object, with rays of one angle",
                              "What is being scanned, brighter where it absorbs more, and some of "
                              "the parallel rays at the angle that is marked in the sinogram.",
                              pictureOf(scan, scan.truth, scan.greys, Colormap::Grey));
  figure.layers.push_back(
      {"", raysOf(scan.grid, shownAngle(run)), {.ink = Ink::Orange, .width = 1, .opacity = 0.7F}});
  return figure;
}

Figure sinogramFigure(const Reconstruction& run) {
  const Scan& scan = run.scan();
  const Vector& y = run.solver().system().y;
  const auto [low, high] = std::ranges::minmax(scan.exactReadings);
  const Matrix byAngle = y.reshaped(scan.grid.raysPerAngle(), std::ssize(scan.angles));
  auto image =
      imageOf(byAngle.colwise().reverse(), {low, high > low ? high : low + 1}, Colormap::Grey);
  const double arc = run.settings().number("arc");
  const double half = arc / static_cast<double>(2 * scan.angles.size());
  image.x = {-half, arc - half};
  image.y = {-scan.grid.reach() - 0.5, scan.grid.reach() + 0.5};
  return {.id = "sinogram",
          .title = "What is measured: the sinogram",
          .description =
              "The reading of every ray, by its angle and its offset from the middle. "
              "A spot in the object traces a sine wave.",
          .hint = "Click to see the rays of an angle.",
          .x = {"angle θ (°)", Interval{-half, 180 - half}},
          .y = {"offset s (pixels)", image.y},
          .layers = {{"", image}, {"", Rule{degrees(shownAngle(run)), true}, {.ink = Ink::Orange}}},
          .tapAction = "shown_angle"};
}

Figure errorFigure(const Reconstruction& run) {
  const auto steps = run.history().steps();
  const Vector* direct = run.direct();
  const double noise = run.settings().number("noise");
  return {.id = "error",
          .title = "Error and misfit",
          .description =
              "How far the picture is from the object, and its rays from the readings. "
              "A real scan shows only the second.",
          .x = {.label = "step", .log = true},
          .y = {.label = "relative size", .log = true},
          .layers = {
              {"error", Line{steps, run.history().series(&Record::error)}},
              {"misfit", Line{steps, run.history().series(&Record::misfit)}, {.ink = Ink::Green}},
              {direct ? "direct" : "", Rule{direct ? run.errorOf(*direct) : NAN}, kDirect},
              {noise > 0 ? "noise" : "", Rule{noise}, {.ink = Ink::Green, .theory = true}}}};
}

Figure profileFigure(const Reconstruction& run) {
  const Scan& scan = run.scan();
  const Index row = profileRow(run);
  const auto along = [&](const Vector* w) {
    Line line;
    for (Index column = 0; w != nullptr && column < scan.grid.columns; ++column) {
      line.x.push_back(column + 1);
      line.y.push_back(scan.unit * (*w)[row + column * scan.grid.rows]);
    }
    return line;
  };
  return {
      .id = "profile",
      .title = "Along row " + std::to_string(row + 1),
      .description = "One row of the object, of the iterate and of the direct solve.",
      .x = {.label = "column", .integer = true},
      .y = {"absorption"},
      .layers = {{"object", along(&scan.truth), {.ink = Ink::Muted, .width = 4, .opacity = 0.5F}},
                 {"iterate", along(&run.solver().w()), {.glide = true}},
                 {run.direct() ? "direct" : "", along(run.direct()), kDirect}}};
}

Figure gradientFigure(const Reconstruction& run) {
  return {
      .id = "gradient",
      .title = "Convergence",
      .description = "The length of the loss's gradient, as a share of its first length.",
      .x = {.label = "step", .integer = true},
      .y = {.label = "gradient", .log = true},
      .layers = {{"gradient", Line{run.history().steps(), run.history().series(&Record::gradient)}},
                 {"solved", Rule{run.tolerance()}, {.ink = Ink::Muted, .width = 1}}}};
}

}  // namespace

std::vector<Figure> figuresOf(const Reconstruction& run) {
  return {reconstructionFigure(run), objectFigure(run),  sinogramFigure(run),
          errorFigure(run),          profileFigure(run), gradientFigure(run)};
}

}  // namespace converge::tomography
