#include <algorithm>
#include <cmath>
#include <numbers>

#include "labs/phase-transitions/ising/scene.h"
#include "labs/shared/ensemble.h"
#include "numerics/lattice/onsager.h"

namespace converge::ising {
namespace {

using ensemble::kTheory;
using ensemble::kUnboundedTheory;

Figure latticeFigure(const Scene& scene) {
  const auto& spins = scene.run.chain.spins();
  const int size = spins.size();
  const Interval side = {0, static_cast<double>(size)};
  constexpr auto kBlue = static_cast<std::uint8_t>(Ink::Blue);
  const int up = scene.hidesSign() && spins.spinSum() < 0 ? -1 : 1;
  const auto blue = [&](int pixels) {
    return Image{.width = pixels,
                 .height = pixels,
                 .x = side,
                 .y = side,
                 .colormap = Colormap::Series,
                 .series = std::vector(std::size_t{1} * pixels * pixels, kBlue)};
  };
  Image image = blue(size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      image.series[y * size + x] = spins.spin({x, y}) == up ? kBlue : kNoSeries;
    }
  }
  return {.id = "lattice",
          .title = "The spins",
          .description = "Each square is a spin. Opposite edges of the lattice are joined.",
          .hint = scene.hidesSign() ? "Strong blue is the majority, whichever way it points."
                                    : "Strong blue is up, and faint blue is down.",
          .projection = Projection::Bare,
          .equalScales = true,
          .layers = {{"", blue(1), {.opacity = 0.12}}, {"", std::move(image)}}};
}

Figure traceFigure(const Scene& scene) {
  const auto& history = scene.history;
  const auto began = static_cast<double>(scene.step - scene.run.sweeps);
  Figure figure = {
      .id = "trace",
      .title = "Sweep by sweep",
      .description =
          "The magnetisation and energy of the lattice, for one spin. Averages start "
          "after the shaded burn-in.",
      .x = {.label = "sweep", .integer = true},
      .y = {.label = "for one spin"},
      .layers = {{"", Span{{began, began + scene.run.burnIn}, "burn-in"}, {.ink = Ink::Muted}},
                 {scene.hidesSign() ? "|m|" : "m",
                  Line{history.steps(), history.series(&Snapshot::magnetization)},
                  {.width = 1.2}},
                 {"e",
                  Line{history.steps(), history.series(&Snapshot::energy)},
                  {.ink = Ink::Green, .width = 1.2}}}};
  if (scene.hasField()) return figure;
  const double temperature = scene.run.temperature();
  const double sign = history.entries().back().record.magnetization < 0 ? -1 : 1;
  figure.layers.push_back(
      {"Onsager", Rule{sign * lattice::onsagerMagnetization(temperature)}, kTheory});
  figure.layers.push_back({"", Rule{lattice::onsagerEnergy(temperature)}, kTheory});
  return figure;
}

// The leading term near the critical point (Barouch, McCoy and Wu). Above it m is Gaussian, so
// that |m| has 1 − 2/π of its variance.
double criticalSusceptibility(double temperature) {
  const double distance = 1 - lattice::kCriticalTemperature / temperature;
  const double amplitude = distance > 0 ? 0.96258 * (1 - 2 / std::numbers::pi) : 0.025537;
  return amplitude * std::pow(std::abs(distance), -1.75) / temperature;
}

// The figures that have the temperature across.
class Curves {
 public:
  explicit Curves(const Scene& scene)
      : scene_(scene),
        own_(scene.visited),
        range_{std::min(1.2, 0.9 * scene.run.temperature()),
               std::max(3.6, 1.05 * scene.run.temperature())} {
    if (!scene.hasField()) own_.push_back(readingOf(scene.run));
  }

  Figure measured(Figure figure, lattice::Estimate Reading::* member, const char* theory,
                  double (*law)(double), Style style) const {
    const auto bars = [&](const std::vector<Reading>& readings) {
      ErrorBars mark;
      for (const auto& reading : readings) {
        const auto [value, error] = reading.*member;
        mark.x.push_back(reading.temperature);
        mark.y.push_back(value);
        mark.error.push_back(std::isnan(error) ? 0 : error);
      }
      return mark;
    };
    frame(figure);
    figure.layers.push_back({theory, graphAround(law), style});
    if (scene_.scanning) figure.layers.push_back({"32 × 32", bars(scene_.scan.wolff())});
    figure.layers.push_back({"your lattice", bars(own_), {.ink = Ink::Orange}});
    return figure;
  }

  Figure slowingDown() const {
    Figure figure = {.id = "slowing-down",
                     .title = "Critical slowing down",
                     .description =
                         "The sweeps that |m| takes to forget its past. Metropolis "
                         "slows near the critical point, and Wolff hardly does.",
                     .y = {.label = "correlation time τ (sweeps)", .log = true}};
    const auto times = [](const std::vector<Reading>& readings) {
      Line line;
      for (const auto& reading : readings) {
        line.x.push_back(reading.temperature);
        line.y.push_back(reading.correlationTime);
      }
      return line;
    };
    frame(figure);
    if (scene_.scanning) {
      figure.layers.push_back({"Metropolis 32²", times(scene_.scan.metropolis()), {Ink::Green}});
      figure.layers.push_back({"Wolff 32²", times(scene_.scan.wolff())});
    }
    const auto own = times(own_);
    figure.layers.push_back({"yours", Points{.x = own.x, .y = own.y, .radius = 4}, {Ink::Orange}});
    return figure;
  }

 private:
  void frame(Figure& figure) const {
    figure.x = {.label = "temperature T", .range = range_};
    figure.layers.push_back(
        {"", Rule{scene_.run.temperature(), true}, {.ink = Ink::Orange, .width = 1}});
  }

  // The points crowd towards the critical temperature, where the laws are singular.
  Line graphAround(double (*law)(double)) const {
    constexpr double kCentre = lattice::kCriticalTemperature;
    Line line;
    for (int i = -60; i < 60; ++i) {
      const double reach = i < 0 ? kCentre - range_.low : range_.high - kCentre;
      line.x.push_back(kCentre + reach * std::pow((i + 0.5) / 59.5, 3));
      line.y.push_back(law(line.x.back()));
    }
    return line;
  }

  const Scene& scene_;
  std::vector<Reading> own_;
  Interval range_;
};

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene) {
  const Curves curves(scene);
  std::vector<Figure> figures;
  figures.push_back(latticeFigure(scene));
  figures.push_back(curves.measured(
      {.id = "magnetization",
       .title = "Magnetisation",
       .description = "Order sets in below the critical point. A finite lattice rounds the corner.",
       .y = {.label = "magnetisation |m|", .range = Interval{-0.03, 1.05}}},
      &Reading::magnetization, "Onsager", lattice::onsagerMagnetization, kTheory));
  figures.push_back(traceFigure(scene));
  figures.push_back(
      curves.measured({.id = "energy",
                       .title = "Energy",
                       .description = "The energy of one spin is steepest at the critical point.",
                       .y = {.label = "energy e"}},
                      &Reading::energy, "Onsager", lattice::onsagerEnergy, kTheory));
  figures.push_back(curves.measured(
      {.id = "susceptibility",
       .title = "Susceptibility",
       .description = "The fluctuations of |m|, beside the power −7/4 with which they diverge at "
                      "the critical point of an infinite lattice.",
       .y = {.label = "susceptibility χ", .log = true}},
      &Reading::susceptibility, "power −7/4", criticalSusceptibility, kUnboundedTheory));
  figures.push_back(curves.slowingDown());
  return figures;
}

}  // namespace converge::ising
