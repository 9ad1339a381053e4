#include <utility>

#include "labs/foundations/counting/complex_plane.h"
#include "labs/shared/still_lab.h"
#include "numerics/counting/decimal.h"

namespace converge::counting {
namespace {

constexpr int kPowers = 12;
constexpr double kSmallestPart = 1e-6;

Complex complexSetting(const Settings& settings, const std::string& key) {
  const auto& given = settings.numbers(key);
  const auto& parts =
      given.empty() ? std::get<Numbers>(settings.parameter(key).initial.held) : given;
  if (parts.size() > 2) {
    throw InputError(key + " takes two numbers, its real and imaginary parts: 3, -2 for 3 − 2i.");
  }
  for (const double part : parts) {
    if (part == 0 || std::abs(part) >= kSmallestPart) continue;
    throw InputError("Each part of " + key + " must be 0, or at least 10⁻⁶ in size.");
  }
  return {parts[0], parts.size() == 2 ? parts[1] : 0};
}

// ab + cd, from the decimals as typed, so that what should cancel does.
double crossSum(double a, double b, double c, double d) {
  const auto exact = [](double part) { return *Decimal::typed(part); };
  return (exact(a) * exact(b) + exact(c) * exact(d)).rounded();
}

// (x + iy)(u + iv) = (xu − yv) + i(xv + yu)
Complex productOf(Complex z, Complex w) {
  return {crossSum(z.real(), w.real(), -z.imag(), w.imag()),
          crossSum(z.real(), w.imag(), z.imag(), w.real())};
}

// z/w = z w̄/|w|²
Complex quotientOf(Complex z, Complex w) {
  const Complex scaled = productOf(z, std::conj(w));
  const double square = productOf(w, std::conj(w)).real();
  return {scaled.real() / square, scaled.imag() / square};
}

Polygons triangleOf(Complex a, Complex b) {
  return {{0, a.real(), b.real()}, {0, a.imag(), b.imag()}};
}

class Product : public StillLab<Product> {
 public:
  explicit Product(const Settings& settings)
      : z_(complexSetting(settings, "z")),
        w_(complexSetting(settings, "w")),
        dividing_(settings.text("operation") == "quotient"),
        result_(dividing_ ? quotientOf(z_, w_) : productOf(z_, w_)) {}

  void update(const Settings& settings) override { *this = Product(settings); }

  Report report() const override {
    const double length = dividing_ ? std::abs(z_) / std::abs(w_) : std::abs(z_) * std::abs(w_);
    const double turned = std::remainder(degreesOf(z_) + turn(), 360);
    Report report{
        sentence(),
        {{"real", "Real part", result_.real(), "Of " + name() + "."},
         {"imaginary", "Imaginary part", result_.imag(), "Of " + name() + "."},
         {"length", "Length |" + name() + "|", std::abs(result_), "Its distance from 0."},
         {"exact_length", dividing_ ? "|z|/|w|" : "|z| |w|", defined() ? length : NAN,
          "From the lengths of z and w."},
         {"angle", "Angle (°)", degreesOf(result_), "From the real axis, between −180 and 180."},
         {"exact_angle", dividing_ ? "Difference of angles (°)" : "Sum of angles (°)",
          turned < -180 + 1e-12 ? 180 : turned, "From those of z and w, less any whole turn."}}};
    if (!defined()) {
      report.notices.push_back({"division-by-zero", "Nothing can be divided by 0.", true});
    } else if (result_ == 0.0) {
      report.notices.push_back({"no-angle", "The number 0 has no angle."});
    }
    return report;
  }

  std::vector<Figure> figures() const override { return {productFigure(), powersFigure()}; }

  std::vector<ResultTable> tables(std::size_t) const override {
    const auto column = [&](double (*quantity)(Complex)) {
      return Numbers{quantity(z_), quantity(w_), quantity(result_)};
    };
    return {{"numbers",
             "In both coordinates",
             {{"number", "Number", Names{"z", "w", name()}},
              {"real", "Real part", column([](Complex z) { return z.real(); })},
              {"imaginary", "Imaginary part", column([](Complex z) { return z.imag(); })},
              {"length", "Length", column([](Complex z) { return std::abs(z); })},
              {"angle", "Angle (°)", column(degreesOf)}}}};
  }

  Values act(const Action& action) const override {
    const auto part = [](double value) {
      return std::clamp(std::round(100 * value) / 100, -kWidestPart, kWidestPart);
    };
    const auto [x, y] = spotOf(action);
    return {{action.name, Numbers{part(x), part(y)}}};
  }

 private:
  bool defined() const { return !dividing_ || w_ != 0.0; }
  std::string name() const { return dividing_ ? "z/w" : "zw"; }
  double turn() const { return dividing_ ? -degreesOf(w_) : degreesOf(w_); }

  std::string sentence() const {
    if (!defined()) return "z/w is undefined, since w is 0.";
    const auto result = name() + " = " + formatComplex(result_);
    if (result_ == 0.0) return result + ".";
    return result + ": z is turned by " + formatNumber(turn(), 4) + "°, and its length is " +
           (dividing_ ? "divided" : "multiplied") + " by " + formatNumber(std::abs(w_), 4) + ".";
  }

  // In jumps, so that the axes mostly stand still during a drag.
  static double reachFor(double length) {
    return 2.5 * std::exp2(std::ceil(std::log2(std::fmax(1, length / 2.3))));
  }

  Figure productFigure() const {
    const double longest = std::fmax(std::abs(result_), std::max(std::abs(z_), std::abs(w_)));
    auto figure = planeFigure(
        "product", dividing_ ? "Lengths divide, angles subtract" : "Lengths multiply, angles add",
        "The two shaded triangles have the same shape: one is the other, turned and stretched.",
        reachFor(longest));
    figure.hint = "Drag z and w.";
    const double unit = reachFor(longest) / 2.5;
    const double radians = turn() / 180 * std::numbers::pi;
    figure.layers.insert(figure.layers.end(),
                         {{"", triangleOf(1, w_), {.ink = Ink::Orange, .opacity = 0.15F}},
                          {"", triangleOf(z_, result_), {.ink = Ink::Green, .opacity = 0.15F}},
                          {"angle of z", arcOf(0.6 * unit, 0, std::arg(z_))},
                          {"angle of w", arcOf(0.4 * unit, 0, std::arg(w_)), {Ink::Orange}},
                          {"", arcOf(0.6 * unit, std::arg(z_), radians), {Ink::Orange}},
                          {"", arrowTo(z_)},
                          {"", arrowTo(w_), {Ink::Orange}},
                          {"", arrowTo(result_, name()), {Ink::Green, 2.5}},
                          {"", Handle{z_.real(), z_.imag(), "z", "z"}},
                          {"", Handle{w_.real(), w_.imag(), "w", "w"}, {Ink::Orange}}});
    return figure;
  }

  Figure powersFigure() const {
    Points powers{.radius = 4};
    Complex power = 1;
    for (int exponent = 0; exponent <= kPowers; ++exponent, power *= z_) {
      append(powers, power.real(), power.imag());
      powers.names.push_back("z to the power " + std::to_string(exponent));
    }
    auto figure = planeFigure(
        "powers", "The powers 1, z, z² …",
        "Each is the one before, turned and stretched alike. They spiral outwards if z is outside "
        "the unit circle, and inwards if it is inside.",
        std::min(reachFor(std::pow(std::abs(z_), kPowers)), 2 * reachFor(std::abs(z_))));
    figure.layers.push_back({"", Line{powers.x, powers.y}, {.width = 1}});
    figure.layers.push_back({"powers of z", std::move(powers)});
    return figure;
  }

  Complex z_, w_;
  bool dividing_;
  Complex result_;
};

}  // namespace

std::unique_ptr<Lab> startProduct(const Settings& settings) {
  return std::make_unique<Product>(settings);
}

}  // namespace converge::counting
