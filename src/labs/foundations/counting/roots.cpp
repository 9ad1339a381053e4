#include <numeric>
#include <utility>

#include "labs/foundations/counting/complex_plane.h"
#include "labs/shared/catch_up.h"
#include "numerics/counting/roots_of_unity.h"

namespace converge::counting {
namespace {

// Far above the rounding errors of a run, and far below the distance between two roots.
constexpr double kRounding = 1e-11;

Complex withoutRounding(Complex z) {
  const auto part = [](double value) {
    return std::abs(value - std::round(value)) < kRounding ? std::round(value) + 0 : value;
  };
  return {part(z.real()), part(z.imag())};
}

class Roots : public CopyableLab<Roots> {
 public:
  explicit Roots(const Settings& settings)
      : d_(settings.integer("d")), k_(settings.integer("root")), z_(rootOfUnity(k_, d_)) {}

  void step() override { powers_.push_back(withoutRounding(powers_.back() * z_)); }
  void update(const Settings& settings) override { *this = caughtUp(Roots(settings), *this); }
  int progress() const { return static_cast<int>(powers_.size()) - 1; }
  Status status() const override { return progress() < d_ ? Status::Running : Status::Finished; }
  double pace() const override { return std::max(1.5, d_ / 7.0); }

  Report report() const override {
    const Complex sum = sums().back();
    return {
        sentence(),
        {{"real", "Real part of z", z_.real(), "cos(2πk/d)."},
         {"imaginary", "Imaginary part of z", z_.imag(), "sin(2πk/d)."},
         {"order", "Steps back to 1", order(), "The first power that is 1; undefined until then."},
         {"exact_order", "d/gcd(k, d)", 1.0 * d_ / std::gcd(k_, d_),
          "How many roots the powers reach."},
         {"sum_length", "Length of the sum", std::abs(sum), "Of z, z², … so far."},
         {"ring_eigenvalue", "2 − z − 1/z", 2 - 2 * z_.real(),
          "An eigenvalue of a ring of d springs."}},
        {},
        {{.key = "root", .max = std::max(d_ - 1, 1)}}};
  }

  std::vector<Figure> figures() const override { return {circleFigure(), sumFigure()}; }

  std::vector<ResultTable> tables(std::size_t) const override {
    Numbers places, angles;
    for (int k = 0; k < d_; ++k) {
      places.push_back(k);
      angles.push_back(360.0 * k / d_);
    }
    const auto all = allRoots();
    return {{"roots",
             "The roots ωᵏ",
             {{"k", "k", std::move(places)},
              {"real", "Real part", all.x},
              {"imaginary", "Imaginary part", all.y},
              {"angle", "Angle (°)", std::move(angles)}}}};
  }

  Values act(const Action& action) const override {
    const auto [x, y] = spotOf(action);
    const double turns = std::atan2(y, x) / (2 * std::numbers::pi);
    return {{"root", (nearestWhole(turns * d_, -d_, d_) + d_) % d_}};
  }

 private:
  double order() const {
    const auto back = std::find(powers_.begin() + 1, powers_.end(), Complex(1));
    return back == powers_.end() ? NAN : static_cast<double>(back - powers_.begin());
  }

  std::vector<Complex> sums() const {
    std::vector<Complex> sums = {0};
    for (int j = 1; j <= progress(); ++j) sums.push_back(withoutRounding(sums.back() + powers_[j]));
    return sums;
  }

  Points allRoots() const {
    Points roots{.radius = d_ > 40 ? 3.0F : 6.0F, .shape = Shape::Ring};
    for (int k = 0; k < d_; ++k) {
      append(roots, rootOfUnity(k, d_).real(), rootOfUnity(k, d_).imag());
      roots.names.push_back("ω to the power " + std::to_string(k));
    }
    return roots;
  }

  std::string sentence() const {
    const auto power =
        "z to the power " + std::to_string(progress()) + " is " + formatComplex(powers_.back());
    if (status() == Status::Running) return power + ".";
    const auto reach = order() == d_
                           ? "every root"
                           : "only " + formatNumber(order()) + " of the " + formatCount(d_, "root");
    return power + ". The powers of z reach " + reach + ", and add up to " +
           formatComplex(sums().back()) + ".";
  }

  Figure circleFigure() const {
    Line path;
    for (const Complex power : powers_) append(path, power.real(), power.imag());
    auto figure = planeFigure(
        "roots", "The roots of zᵈ = 1",
        "They divide the unit circle evenly. Each multiplication by z = ωᵏ moves on by k of them.",
        1.2);
    figure.hint = "Drag z to another root.";
    figure.layers.insert(figure.layers.end(),
                         {{"roots", allRoots(), {Ink::Muted}},
                          {"powers of z", path, {.width = 1.5}},
                          {"", Points{path.x, path.y, {}, allRoots().radius - 1}},
                          {"", arrowTo(powers_.back()), {.ink = Ink::Green, .glide = true}},
                          {"", Handle{z_.real(), z_.imag(), "root", "z"}, {Ink::Orange}}});
    return figure;
  }

  Figure sumFigure() const {
    Arrows terms;
    const auto partial = sums();
    for (int j = 1; j <= progress(); ++j) {
      terms.fromX.push_back(partial[j - 1].real());
      terms.fromY.push_back(partial[j - 1].imag());
      append(terms, partial[j].real(), partial[j].imag());
    }
    Figure figure{
        .id = "sum",
        .title = "The powers, head to tail",
        .description = "They close up into a polygon or a star, so their sum is 0, unless z is 1.",
        .equalScales = true,
        .x = {.label = "real part"},
        .y = {.label = "imaginary part"},
        .layers = {{"z, z², …", std::move(terms), {.width = 1.5}}}};
    if (z_ == 1.0) return figure;
    // The geometric series z + … + zʲ = z (1 − zʲ)/(1 − z) stays on a circle.
    const Complex centre = z_ / (1.0 - z_);
    Line circle = arcOf(std::abs(centre), 0, 2 * std::numbers::pi);
    for (double& x : circle.x) x += centre.real();
    for (double& y : circle.y) y += centre.imag();
    figure.layers.push_back({"geometric series", std::move(circle), kTheory});
    return figure;
  }

  int d_, k_;
  Complex z_;
  std::vector<Complex> powers_ = {1};
};

}  // namespace

std::unique_ptr<Lab> startRoots(const Settings& settings) {
  return std::make_unique<Roots>(settings);
}

}  // namespace converge::counting
