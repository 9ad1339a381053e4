#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/graph_point.h"
#include "labs/foundations/calculus/ranges.h"
#include "labs/foundations/calculus/singularities.h"
#include "labs/foundations/calculus/topics.h"
#include "numerics/calculus/radius.h"

namespace converge::calculus_lab {
namespace {

// The series at the probe, degree by degree.
struct PartialSums {
  Numbers terms, sums, errors;
  double exact = NAN;
};

PartialSums partialSums(const ExactFunction& f, const calculus::Series& c, double a, double x) {
  constexpr int kBits = 512;
  using calculus::Precise;
  const auto exact = f.expand(x, 0).terms;
  const Precise offset = Precise::typed(x, kBits) - Precise::typed(a, kBits);
  PartialSums found{.exact = exact.empty() ? NAN : exact[0].resolved()};
  Precise power(1, kBits);
  Precise sum;
  for (const auto& coefficient : c) {
    const Precise term = coefficient.mayBeZero() ? 0 : coefficient * power;
    sum = sum + term;
    power = power * offset;
    found.terms.push_back(term.resolved());
    found.sums.push_back(sum.resolved());
    found.errors.push_back(exact.empty() ? NAN : std::abs((exact[0] - sum).resolved()));
  }
  return found;
}

class TaylorTopic : public CopyableLab<TaylorTopic> {
 public:
  explicit TaylorTopic(const Inputs& inputs) : graph_(inputs.settings) {
    TaylorTopic::update(inputs.settings);
  }

  void step() override { ++degree_; }
  void update(const Settings& settings) override {
    const double a = chosenPoint(graph_, settings);
    if (a != a_.x) {
      a_ = {graph_, a, kMostDegree};
      findRadius();
    }
    probe_ = oneNumber(settings, "probe").value_or(automaticProbe());
    sums_ = partialSums(graph_.f(), a_.expansion.terms, a_.x, probe_);
    wanted_ = settings.integer("degree");
    degree_ = std::min(degree_, lastDegree());
  }
  Status status() const override {
    return degree_ < lastDegree() ? Status::Running : Status::Finished;
  }
  double pace() const override { return std::max(1.0, wanted_ / 11.0); }
  Values act(const Action& action) const override { return graph_.dragged(action); }

  Report report() const override {
    const auto now = [&](const Numbers& values) { return values.empty() ? NAN : values[degree_]; };
    const double coefficient = a_.expansion.terms.empty() ? NAN : coefficients().back();
    return {a_.expansion.terms.empty()
                ? "f has no value at " + graph_.describe(a_.x) + ", and so no series there."
                : "At " + graph_.describe(probe_) + ", the polynomial of degree " +
                      formatNumber(degree_) + " gives " + formatNumber(now(sums_.sums), 7) +
                      ", and f is " + formatNumber(sums_.exact, 7) + ".",
            {{"degree", "Degree n", static_cast<double>(degree_), "It rises by one a step."},
             {"coefficient", "Coefficient cₙ", coefficient, "The n-th derivative at a, over n!."},
             {"polynomial", "Tₙ at the probe", now(sums_.sums), "The sum of the terms so far."},
             {"exact_polynomial", "f at the probe", sums_.exact, "What the sum should tend to."},
             {"remainder", "Error", now(sums_.errors), "|f − Tₙ| at the probe."},
             {"radius", std::isinf(radius_) ? "Radius of convergence" : "Estimated radius", radius_,
              "The series converges within this distance of a. It is read from the first 60 "
              "coefficients, usually to 2 %, and undefined where they do not settle on one.",
              std::isfinite(radius_) ? std::optional(0.02 * radius_) : std::nullopt}},
            notices(),
            {a_.hint(), {"probe", Numbers{probe_}}}};
  }

  std::vector<Figure> figures() const override {
    return {polynomialFigure(), errorFigure(), coefficientFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    Numbers derivatives;
    for (std::size_t k = 0; k < count(); ++k) derivatives.push_back(a_.expansion.derivative(k));
    return {{"series",
             "The series, term by term",
             {{"k", "k", degrees()},
              {"derivative", "k-th derivative at a", derivatives},
              {"coefficient", "Coefficient cₖ", coefficients()},
              {"sum", "Sum at the probe", soFar(sums_.sums)},
              {"remainder", "|f − sum|", soFar(sums_.errors)}}}};
  }

 private:
  void findRadius() {
    const auto& f = graph_.f().rough();
    if (isEntire(f)) {
      radius_ = roughRadius_ = INFINITY;
      return;
    }
    radius_ = hasEssentialSingularity(f) ? NAN : estimatedRadius(a_.expansion.terms);
    roughRadius_ = roughRadius(a_.expansion.terms);
  }

  int lastDegree() const {
    return std::clamp(static_cast<int>(a_.expansion.terms.size()) - 1, 0, wanted_);
  }
  std::size_t count() const { return a_.expansion.terms.empty() ? 0 : degree_ + 1; }
  Numbers soFar(Numbers values) const {
    values.resize(count());
    return values;
  }
  Numbers degrees() const {
    Numbers k;
    while (k.size() < count()) k.push_back(static_cast<double>(k.size()));
    return k;
  }
  Numbers coefficients() const {
    Numbers c;
    while (c.size() < count()) c.push_back(a_.expansion.terms[c.size()].resolved());
    return c;
  }

  double automaticProbe() const {
    const auto window = graph_.window();
    const double reach =
        std::fmin(graph_.width() / 5, 0.6 * (std::isnan(radius_) ? roughRadius_ : radius_));
    const double x = a_.x + reach <= window.high ? a_.x + reach : a_.x - reach;
    return calculus::shortestDecimal(x, reach / 20);
  }

  Notices notices() const {
    auto found = a_.notices(graph_, wanted_);
    if (std::abs(probe_ - a_.x) > 1.05 * radius_) {
      found.push_back({"outside-radius",
                       "The probe is " + formatNumber(std::abs(probe_ - a_.x)) +
                           " from a, beyond the radius of convergence, which is about " +
                           formatNumber(radius_, 2) + ". In the end, more terms do harm.",
                       true});
    } else if (std::abs(probe_ - a_.x) > 1.01 * roughRadius_) {
      found.push_back({"terms-grow",
                       "At the probe the terms are still growing at degree 60, so it may lie "
                       "beyond the radius of convergence.",
                       true});
    }
    return found;
  }

  // In a variable that is about 1 across the window, no coefficient overflows needlessly.
  Line polynomial(int degree) const {
    const int scale = std::ilogb(graph_.width());
    Numbers scaled;
    for (int k = std::min(degree, static_cast<int>(count()) - 1); k >= 0; --k) {
      scaled.push_back(a_.expansion.terms[k].timesPowerOfTwo(std::int64_t{k} * scale).resolved());
    }
    const auto [low, high] = graph_.heights();
    const auto byHorner = [&](double x) {
      const double t = std::ldexp(x - a_.x, -scale);
      double sum = scaled.empty() ? NAN : 0;
      for (const double coefficient : scaled) sum = sum * t + coefficient;
      return sum;
    };
    return graph_.trace(byHorner, {low, high});
  }

  Figure polynomialFigure() const {
    Figure figure = graph_.figure();
    figure.title = "Taylor polynomials";
    figure.description = "The function, and the polynomial that shares its first derivatives at a.";
    figure.hint = "Drag the centre a, or the probe.";
    for (int earlier = std::max(0, degree_ - 6); earlier < degree_; ++earlier) {
      if (a_.expansion.terms[earlier + 1].mayBeZero()) continue;
      figure.layers.push_back({"", polynomial(earlier), {Ink::Orange, 1, 0.35}});
    }
    figure.layers.push_back({"T" + subscript(degree_), polynomial(degree_), {Ink::Orange, 2.5}});
    if (std::isfinite(radius_)) {
      figure.layers.push_back({"", Rule{a_.x - radius_, true, "a − R"}, kTheory});
      figure.layers.push_back({"", Rule{a_.x + radius_, true, "a + R"}, kTheory});
    }
    figure.layers.push_back(graph_.handle(probe_, sums_.exact, "probe", "probe", Ink::Green));
    figure.layers.push_back(a_.handle(graph_));
    return figure;
  }

  Axis degreeAxis() const {
    return {.label = "degree n", .range = Interval{-0.5, wanted_ + 0.5}, .integer = true};
  }

  Figure errorFigure() const {
    Line next{degrees()};
    for (std::size_t k = 0; k < count(); ++k) {
      const auto term = std::find_if(sums_.terms.begin() + static_cast<std::ptrdiff_t>(k) + 1,
                                     sums_.terms.end(), [](double value) { return value != 0; });
      next.y.push_back(term == sums_.terms.end() ? NAN : std::abs(*term));
    }
    return {.id = "error",
            .title = "Error at the probe",
            .description =
                "Where the series converges, the error is about the size of the first "
                "term that is left out.",
            .x = degreeAxis(),
            .y = {.label = "|f − Tₙ|", .log = true},
            .layers = {{"error", Line{degrees(), soFar(sums_.errors)}, {Ink::Green}},
                       {"next term", next, kTheory}}};
  }

  Figure coefficientFigure() const {
    Points sizes{degrees(), coefficients()};
    for (double& size : sizes.y) size = std::abs(size);
    Figure figure{
        .id = "coefficients",
        .title = "Sizes of the coefficients",
        .description =
            "With a radius of convergence R they change like 1/Rⁿ, times a power of n. With no "
            "limit to it, they fall ever faster.",
        .x = degreeAxis(),
        .y = {.label = "|cₙ|", .log = true},
        .layers = {{"|cₙ|", sizes, {Ink::Orange}}}};
    if (std::isfinite(radius_)) {
      Line trend{degrees()};
      double level = 0;
      for (const double k : trend.x) {
        if (k >= degree_ / 2.0)
          level = std::max(level, sizes.y[static_cast<std::size_t>(k)] * std::pow(radius_, k));
      }
      for (const double k : trend.x) trend.y.push_back(level / std::pow(radius_, k));
      figure.layers.push_back({"final slope, 1/Rⁿ", trend, kTheory});
    }
    return figure;
  }

  FunctionGraph graph_;
  GraphPoint a_;
  double probe_ = 0;
  double radius_ = NAN;
  double roughRadius_ = NAN;
  int wanted_ = 0;
  int degree_ = 0;
  PartialSums sums_;
};

}  // namespace

std::unique_ptr<Lab> startTaylor(const Inputs& inputs) {
  return std::make_unique<TaylorTopic>(inputs);
}

}  // namespace converge::calculus_lab
