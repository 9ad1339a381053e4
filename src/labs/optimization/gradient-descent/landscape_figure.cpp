#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/optimization/gradient-descent/scene.h"

namespace converge::descent {
namespace {

// Places points of the objective in the main picture, whichever kind it is.
class Placer {
 public:
  explicit Placer(const Scene& scene)
      : scene_(scene),
        field_(scene.landscape->field),
        isCurve_(field_.height == 1),
        inSpace_(!isCurve_ && scene.settings.text("view") == "surface") {}

  bool isCurve() const { return isCurve_; }
  bool inSpace() const { return inSpace_; }

  // Rosenbrock's walls would flatten its valley out of sight.
  bool compressesHeights() const { return scene_.settings.text("objective") == "rosenbrock"; }
  double height(double loss) const { return compressesHeights() ? std::log10(1 + loss) : loss; }

  template <class Marks>
  void add(Marks& marks, const Vector& w) const {
    const double x = w[scene_.landscape->axes[0]];
    const double y = isCurve_ ? scene_.objective->value(w) : w[scene_.landscape->axes[1]];
    marks.x.push_back(x);
    marks.y.push_back(y);
    if (inSpace_) marks.z.push_back(heightAt(w, x, y));
  }

 private:
  // A fit's path lies on the drawn slice, which is far cheaper to read than the data.
  double heightAt(const Vector& w, double x, double y) const {
    const double across = (x - field_.x.low) / (field_.x.high - field_.x.low) * (field_.width - 1);
    const double up = (y - field_.y.low) / (field_.y.high - field_.y.low) * (field_.height - 1);
    if (!(across >= 0 && across < field_.width - 1 && up >= 0 && up < field_.height - 1))
      return NAN;
    if (!scene_.fit) return height(scene_.objective->value(w));
    const int column = static_cast<int>(across);
    const int row = static_cast<int>(up);
    const auto along = [&](int line) {
      const double* corner = &field_.values[line * field_.width + column];
      return std::lerp(corner[0], corner[1], across - column);
    };
    return std::lerp(along(row), along(row + 1), up - row);
  }

  const Scene& scene_;
  const Field& field_;
  bool isCurve_;
  bool inSpace_;
};

void addPath(Figure& figure, const Placer& placer, const Racer& racer) {
  constexpr std::int64_t kDottedSteps = 60;
  Line line;
  Points dots{.radius = 2.5};
  for (const auto& [step, w] : racer.path()) {
    placer.add(line, w);
    if (step <= kDottedSteps) placer.add(dots, w);
  }
  Points head{.radius = 6};
  placer.add(head, racer.descent().iterate().w);
  const Ink ink = racer.ink();
  figure.layers.push_back({racer.label(), std::move(line), {.ink = ink, .width = 1.75}});
  figure.layers.push_back({"", std::move(dots), {.ink = ink}});
  figure.layers.push_back({"", std::move(head), {.ink = ink, .glide = true}});
}

// The parabola that touches the curve at the iterate, and whose vertex is the next one.
void addParabola(Figure& figure, const Scene& scene) {
  const Descent& lead = scene.lead();
  const bool newton = lead.tuning().method == Method::Newton;
  if (!newton && lead.tuning().method != Method::Plain) return;
  const double w = lead.iterate().w[0];
  const double g = lead.iterate().gradient[0];
  const double curvature =
      newton ? scene.objective->hessian(lead.iterate().w)(0, 0) : 1 / lead.tuning().rate;
  const auto at = [&](double x) {
    return lead.loss() + g * (x - w) + curvature / 2 * (x - w) * (x - w);
  };
  const double vertex = w - g / curvature;
  const Interval heights = scene.landscape->field.y;
  const double half =
      std::abs(w - vertex) + std::sqrt((heights.high - heights.low) / std::abs(curvature));
  Line parabola{.x = evenlySpaced({vertex - half, vertex + half}, 81)};
  for (const double x : parabola.x) parabola.y.push_back(at(x));
  figure.layers.push_back({newton ? "parabola of curvature f″" : "parabola of curvature 1/γ",
                           std::move(parabola),
                           {.ink = Ink::Orange, .theory = true, .glide = true}});
  figure.layers.push_back(
      {"its vertex",
       Points{.x = {vertex}, .y = {at(vertex)}, .radius = 5, .shape = Shape::Ring},
       {.ink = Ink::Orange, .glide = true}});
}

void addCurve(Figure& figure, const Scene& scene) {
  const Field& field = scene.landscape->field;
  const auto name = scene.coordinateName(0);
  figure.y.label = "loss f(" + name + ")";
  figure.description = "The loss against " + name + ", with the steps taken along it.";
  figure.layers.push_back({"f(" + name + ")",
                           Line{evenlySpaced(field.x, field.width), field.values},
                           {.ink = Ink::Text}});
  addParabola(figure, scene);
}

void addSurface(Figure& figure, const Scene& scene, const Placer& placer) {
  Field field = scene.landscape->field;
  figure.y.label = scene.coordinateName(scene.landscape->axes[1]);
  figure.description = "The loss over two coordinates, with the path of each optimiser.";
  if (scene.objective->dimension() > 2) {
    figure.title = "A slice of the loss";
    figure.description += " The others are held at the optimum, and the path is projected.";
  }
  const double aspect = (field.x.high - field.x.low) / (field.y.high - field.y.low);
  figure.equalScales = !placer.inSpace() && (!scene.typed || (aspect > 0.2 && aspect < 5));
  if (placer.inSpace()) {
    for (double& value : field.values) value = placer.height(value);
    for (double& level : field.levels) level = placer.height(level);
    figure.projection = Projection::Space;
    figure.z.label = placer.compressesHeights() ? "log₁₀(1 + f)" : "loss f";
    figure.hint = "Drag to turn the surface. The start is dragged in the contour view.";
  }
  figure.layers.push_back({"", std::move(field), {.ink = Ink::Slate}});
}

}  // namespace

Figure landscapeFigure(const Scene& scene) {
  const Placer placer(scene);
  const auto& [axes, field] = *scene.landscape;
  Figure figure{.id = "landscape",
                .title = "The way down",
                .hint = "Drag the start.",
                .x = {scene.coordinateName(axes[0]), field.x},
                .y = {.range = field.y}};
  if (placer.isCurve()) {
    addCurve(figure, scene);
  } else {
    addSurface(figure, scene, placer);
  }

  // The lead is drawn last, on top.
  for (auto racer = scene.racers.rbegin(); racer != scene.racers.rend(); ++racer) {
    addPath(figure, placer, *racer);
  }
  Points minima{.radius = 5, .shape = Shape::Cross};
  for (const auto& minimum : scene.objective->facts().minima) placer.add(minima, minimum);
  if (!minima.x.empty()) {
    const char* name = minima.x.size() == 1 ? "minimum" : "minima";
    figure.layers.push_back({name, std::move(minima), {.ink = Ink::Text}});
  }
  if (!placer.inSpace()) {
    Points start;
    placer.add(start, scene.start());
    figure.layers.push_back(
        {"", Handle{start.x[0], start.y[0], "start", "start"}, {.ink = Ink::Text}});
  }
  return figure;
}

}  // namespace converge::descent
