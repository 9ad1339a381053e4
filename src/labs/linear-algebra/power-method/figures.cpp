#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/power-method/presentation.h"
#include "labs/shared/matrix_display.h"
#include "labs/shared/vector_marks.h"
#include "numerics/optimization/factorizations.h"

namespace converge::power {
namespace {

constexpr double kFrame = 1.2;
constexpr std::size_t kMostInTrail = 60;

// The exact eigenvectors are numbered, like the stages, from the farthest from σ.
const auto& orderedModes(const Search& search) { return search.stages().front().left; }

void addEigenlines(const Search& search, Figure& figure) {
  for (int j = 0; const auto* mode : orderedModes(search)) {
    const Ink ink = seriesInk(j++);
    if (mode->vector.size() == 0) continue;
    figure.layers.push_back(
        {"λ" + subscript(j) + " = " + formatNumber(mode->value.real() * search.problem().unit),
         segmentsBetween(-kFrame * mode->vector, kFrame * mode->vector),
         {.ink = ink, .width = 1.5, .theory = true}});
  }
}

void addStage(const Search& search, int j, Figure& figure) {
  const auto& stage = search.stages()[j];
  const Ink ink = seriesInk(j);
  const auto& entries = stage.history.entries();
  Matrix places(search.problem().size(), std::min(entries.size(), kMostInTrail));
  Names steps;
  for (Index i = 0; i < places.cols(); ++i) {
    places.col(i) = entries[i].record.place;
    steps.push_back("step " + formatCount(entries[i].step));
  }
  Points trail = dotsAt(places, 3.5);
  trail.names = std::move(steps);
  figure.layers.push_back(
      {"", segmentsBetween(0 * places, places), {.ink = ink, .width = 1, .opacity = 0.22}});
  figure.layers.push_back({"", std::move(trail), {.ink = ink, .opacity = 0.55}});

  Vector tip = stage.iteration.vector();
  std::string label = "w";
  if (search.hasFound(stage)) {
    const Vector eigenvector = stage.iteration.eigenvector();
    const double sign = std::copysign(1.0, eigenvector.dot(tip));
    tip = sign * eigenvector;
    label = (sign < 0 ? "−v" : "v") + subscript(j + 1);
  }
  // A vector that flips would shrink through the origin if it slid.
  const bool flips = stage.iteration.estimate() < search.shift();
  figure.layers.push_back({"",
                           arrowBetween(0 * tip, tip, std::move(label)),
                           {.ink = ink, .width = 3.5, .glide = !flips}});
}

Figure swingFigure(const Search& search) {
  const Index n = search.problem().size();
  const Interval frame{-kFrame, kFrame};
  Figure figure{.id = "vector",
                .title = "The vector, step by step",
                .description =
                    "The arrow is the present vector and the dots are its earlier places. The "
                    "dashed lines are the exact eigenvectors.",
                .hint = n == 3 ? kTurningHint : "Drag the ring to start elsewhere.",
                .projection = n == 3 ? Projection::Space : Projection::Plane,
                .equalScales = true,
                .x = {"w₁", frame},
                .y = {"w₂", frame},
                .z = {"w₃", frame}};
  for (Index i = 0; i < (n == 3 ? 3 : 1); ++i) {
    Matrix plane = Matrix::Zero(n, 2);
    plane(i, 0) = plane((i + 1) % n, 1) = 1;
    figure.layers.push_back({"",
                             imageOfSphere(Vector::Zero(n), plane),
                             {.ink = Ink::Muted, .width = 1, .opacity = 0.5}});
  }
  addEigenlines(search, figure);
  for (int j = 0; j < std::ssize(search.stages()); ++j) addStage(search, j, figure);
  if (n == 2) {
    const auto& start = search.stages().front().history.entries().front().record.place;
    figure.layers.push_back({"", Handle{start[0], start[1], "start", "start"}, {.ink = Ink::Text}});
  }
  return figure;
}

Figure entriesFigure(const Search& search) {
  const auto& stage = search.present();
  const Index n = search.problem().size();
  const Vector w = stage.iteration.vector();
  const auto places = countTo(n);
  const double reach = std::max(std::min(1.0, 2 / std::sqrt(n)), w.cwiseAbs().maxCoeff()) * 1.05;
  Figure figure{.id = "vector",
                .title = "The entries of the vector",
                .description =
                    "The bars are the present vector, and the thin lines the vectors found "
                    "before it. An exact eigenvector is dashed, where it is the only one.",
                .x = {.label = "entry", .integer = true},
                .y = {.label = "w", .range = Interval{-reach, reach}}};
  const int last = static_cast<int>(search.stages().size()) - 1;
  figure.layers.push_back(
      {"w", Bars{places, entriesOf(w)}, {.ink = seriesInk(last), .opacity = 0.75, .glide = true}});
  for (int j = std::max(0, last - 4); j < last; ++j) {
    figure.layers.push_back({"vector " + formatCount(j + 1),
                             Line{places, entriesOf(search.stages()[j].iteration.vector())},
                             {.ink = seriesInk(j), .width = 1.25, .opacity = 0.6}});
  }
  const Vector& exact = stage.left.front()->vector;
  if (last == 0 && exact.size() > 0 && (n == 1 || stage.left[1] == stage.rival)) {
    figure.layers.push_back({"v₁",
                             Line{places, entriesOf(std::copysign(1.0, exact.dot(w)) * exact)},
                             {.ink = Ink::Text, .width = 1.5, .theory = true}});
  }
  return figure;
}

// The theory gives only the slope, so the line starts from the largest error and runs on to ε.
Line predictedError(const Search& search, const Stage& stage) {
  const auto& entries = stage.history.entries();
  if (stage.outlook != Outlook::Converges || stage.rate == 0) return {};
  const auto peak =
      std::ranges::max_element(entries, {}, [](const auto& entry) { return entry.record.error; });
  const double error = peak->record.error;
  if (error <= search.tolerance()) return {};
  const auto first = static_cast<double>(peak->step);
  const double steps = std::min(std::log(search.tolerance() / error) / std::log(stage.rate),
                                4.0 * static_cast<double>(stage.steps) + 200);
  return {{first, first + steps}, {error, error * std::pow(stage.rate, steps)}};
}

Figure errorFigure(const Search& search) {
  Figure figure{.id = "error",
                .title = "Error against theory",
                .description =
                    "The sine of the angle by which each step turns the vector. The dashed line "
                    "starts at the largest error and falls as |λ₂/λ₁|ᵗ.",
                .x = {.label = "step t", .integer = true},
                .y = {.label = "error", .log = true}};
  double lowest = 0.01;
  for (int j = 0; const auto& stage : search.stages()) {
    const Ink ink = seriesInk(j++);
    auto errors = stage.history.series(&Record::error);
    for (double& error : errors) error = std::max(error, 1e-17);
    const auto predicted = predictedError(search, stage);
    lowest = std::min({lowest, std::ranges::min(errors), predicted.y.empty() ? 1 : predicted.y[1]});
    const bool named = j <= 3 && !predicted.x.empty();
    figure.layers.push_back({j == 1 ? "measured" : "",
                             Line{stage.history.steps(), errors},
                             {.ink = ink, .width = 3.5, .opacity = 0.5}});
    figure.layers.push_back({named ? "(" + formatRate(stage.rate) + ")ᵗ" : "",
                             predicted,
                             {.ink = ink, .width = 1.5, .theory = true}});
  }
  figure.y.range = {std::max(lowest / 5, 1e-16), 3};
  return figure;
}

Figure spectrumFigure(const Search& search) {
  const auto& stage = search.present();
  const double unit = search.problem().unit;
  const double centre = search.shift() * unit;
  const double farthest = std::abs(search.stages().front().target() * unit - centre);
  const double reach = 1.15 * (farthest > 0 ? farthest : unit);
  Figure figure{.id = "spectrum",
                .title = "The eigenvalues in the complex plane",
                .description =
                    "The method finds the eigenvalue on the outer circle. The ratio of the inner "
                    "radius to the outer is its rate. A deflated eigenvalue is a ring.",
                .equalScales = true,
                .x = {"real part", Interval{centre - reach, centre + reach}},
                .y = {"imaginary part", Interval{-reach, reach}}};
  const double radius = std::abs(stage.target() * unit - centre);
  for (const double each : {radius, radius * stage.rate}) {
    figure.layers.push_back(
        {"", Ellipse{centre, 0, each, each}, {.ink = Ink::Muted, .width = 1, .theory = true}});
  }
  Points left{.radius = stage.left.size() > 40 ? 2.0F : 4.5F};
  for (const auto* mode : stage.left) {
    left.x.push_back(search.problem().quoted(*mode).real());
    left.y.push_back(search.problem().quoted(*mode).imag());
  }
  Points found{.radius = 4.5, .shape = Shape::Ring};
  for (const auto& each : search.stages()) {
    if (&each != &stage) found.x.push_back(each.iteration.estimate() * unit);
  }
  found.y.resize(found.x.size());
  figure.layers.push_back({"exact", left, {.ink = Ink::Slate}});
  figure.layers.push_back({found.x.empty() ? "" : "deflated", found, {.ink = Ink::Slate}});
  figure.layers.push_back(
      {"estimate μ",
       Points{
           .x = {stage.iteration.estimate() * unit}, .y = {0}, .radius = 8, .shape = Shape::Ring},
       {.ink = seriesInk(search.stages().size() - 1), .glide = true}});
  return figure;
}

Figure estimateFigure(const Search& search) {
  const double unit = search.problem().unit;
  Figure figure{.id = "estimate",
                .title = "The estimate of the eigenvalue",
                .description = "The Rayleigh quotient at each step, beside the exact eigenvalue.",
                .x = {.label = "step t", .integer = true},
                .y = {.label = "μ = wᵀAw"}};
  for (int j = 0; const auto& stage : search.stages()) {
    const Ink ink = seriesInk(j++);
    const auto estimates =
        stage.history.series([&](const Record& record) { return record.estimate * unit; });
    figure.layers.push_back({"", Line{stage.history.steps(), estimates}, {.ink = ink}});
    if (stage.outlook == Outlook::ComplexPair) continue;
    figure.layers.push_back({"",
                             Rule{stage.target().real() * unit, false, "λ" + subscript(j)},
                             {.ink = ink, .width = 1, .theory = true}});
  }
  return figure;
}

// Only where the real eigenvectors make a basis.
void addMixtureFigure(const Search& search, std::vector<Figure>& figures) {
  const Index n = search.problem().size();
  Matrix basis(n > Eigensystem::kMostWithVectors ? 0 : n, n);
  for (Index j = 0; j < n; ++j) {
    const Vector& vector = orderedModes(search)[j]->vector;
    if (vector.size() == 0) return;
    basis.col(j) = vector;
  }
  const Matrix parts = optimization::leastSquares(basis, search.present().iteration.vector());
  Figure figure{.id = "mixture",
                .title = "The vector as a mixture of eigenvectors",
                .description =
                    "The coefficients of w = c₁v₁ + c₂v₂ + …. A step multiplies each by its "
                    "eigenvalue, so the one with the largest modulus takes over.",
                .x = {.label = "eigenvector j", .integer = true},
                .y = {.label = "coefficient c"}};
  double reach = 1;
  for (Index j = 0; j < n; ++j) {
    reach = std::fmax(reach, std::abs(parts(j, 0)));
    figure.layers.push_back(
        {"", Bars{{j + 1.0}, {parts(j, 0)}, 0.6}, {.ink = seriesInk(j), .glide = true}});
  }
  figure.y.range = {-1.1 * reach, 1.1 * reach};
  figures.push_back(std::move(figure));
}

}  // namespace

std::vector<Figure> figuresOf(const Search& search) {
  const Index n = search.problem().size();
  std::vector<Figure> figures;
  figures.push_back(n == 2 || n == 3 ? swingFigure(search) : entriesFigure(search));
  figures.push_back(errorFigure(search));
  figures.push_back(spectrumFigure(search));
  figures.push_back(estimateFigure(search));
  addMixtureFigure(search, figures);
  return figures;
}

}  // namespace converge::power
