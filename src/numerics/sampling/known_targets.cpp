#include "numerics/sampling/known_targets.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace converge::sampling {
namespace {

using Place = std::span<const double>;
using Slope = std::span<double>;

// How many deviations a window reaches.
constexpr double kReach = 3.8;

Grid around(double centre, double reach) { return {centre - reach, centre + reach}; }

Marginal normalMarginal(double mean, double deviation) {
  const auto grid = around(mean, kReach * deviation);
  return {mean, deviation, grid,
          tabulate(grid, [&](double x) { return normalDensity(x, mean, deviation); })};
}

class DoubleWell : public KnownTarget {
 public:
  std::size_t dimension() const override { return 1; }
  double energy(Place at) const override {
    const double w = at[0];
    return w * w * w * w - 6 * w * w + 2 * w;
  }
  void gradient(Place at, Slope slope) const override {
    const double w = at[0];
    slope[0] = 4 * w * w * w - 12 * w + 2;
  }
  Marginal marginal(std::size_t axis, double temperature) const override {
    const double reach = reachOf(40 * temperature);
    return integratedMarginal(*this, axis, temperature, {-reach, reach, 601});
  }
  Grid window(std::size_t, double temperature) const override {
    return around(0, reachOf(9 * temperature));
  }

 private:
  // Where the walls stand about this high above the floor: w⁴ − 6w² = (w² − 3)² − 9.
  static double reachOf(double height) { return 0.3 + std::sqrt(3 + std::sqrt(height)); }
};

// Knowing the class lets the compiler work out several energies at once.
template <class Derived>
class PlaneTarget : public KnownTarget {
 public:
  std::size_t dimension() const override { return 2; }
  void energies(Place places, std::span<double> results) const override {
    const auto& self = static_cast<const Derived&>(*this);
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = self.Derived::energy(places.subspan(2 * i, 2));
    }
  }

 private:
  PlaneTarget() = default;
  friend Derived;
};

class CorrelatedGaussian : public PlaneTarget<CorrelatedGaussian> {
 public:
  explicit CorrelatedGaussian(double correlation) : rho_(correlation) {}

  double energy(Place at) const override {
    return (at[0] * at[0] - 2 * rho_ * at[0] * at[1] + at[1] * at[1]) / (2 * (1 - rho_ * rho_));
  }
  void gradient(Place at, Slope slope) const override {
    slope[0] = (at[0] - rho_ * at[1]) / (1 - rho_ * rho_);
    slope[1] = (at[1] - rho_ * at[0]) / (1 - rho_ * rho_);
  }
  Marginal marginal(std::size_t, double temperature) const override {
    return normalMarginal(0, std::sqrt(temperature));
  }
  Grid window(std::size_t, double temperature) const override {
    return around(0, kReach * std::sqrt(temperature));
  }

 private:
  double rho_;
};

// At temperature T, both variances are T times as large.
class Banana : public PlaneTarget<Banana> {
 public:
  double energy(Place at) const override {
    const double offRidge = (at[1] - ridge(at[0])) / kThickness;
    return (at[0] * at[0] + offRidge * offRidge) / 2;
  }
  void gradient(Place at, Slope slope) const override {
    slope[1] = (at[1] - ridge(at[0])) / (kThickness * kThickness);
    slope[0] = at[0] * (1 - slope[1]);
  }
  Marginal marginal(std::size_t axis, double temperature) const override {
    const double width = std::sqrt(temperature);
    if (axis == 0) return normalMarginal(0, width);
    const auto grid = window(axis, temperature);
    const auto density = [&](double y) {
      return normalAverage(
          [&](double z) { return normalDensity(y, ridge(width * z), kThickness * width); });
    };
    return {ridge(width), std::hypot(temperature / std::numbers::sqrt2, kThickness * width), grid,
            tabulate(grid, density)};
  }
  Grid window(std::size_t axis, double temperature) const override {
    const double width = std::sqrt(temperature);
    if (axis == 0) return around(0, kReach * width);
    return {ridge(0) - kReach * kThickness * width, ridge(3.2 * width) + kThickness * width};
  }

 private:
  static constexpr double kThickness = 0.5;
  static double ridge(double x) { return (x * x - 1) / 2; }
};

class Mixture : public PlaneTarget<Mixture> {
 public:
  double energy(Place at) const override {
    const auto [lowest, shares] = blend(at);
    return lowest - std::log(shares[0] + shares[1] + shares[2]);
  }
  void gradient(Place at, Slope slope) const override {
    const auto shares = blend(at).shares;
    const double scale = (shares[0] + shares[1] + shares[2]) * kWidth * kWidth;
    slope[0] = slope[1] = 0;
    for (std::size_t k = 0; k < kModes.size(); ++k) {
      slope[0] += shares[k] * (at[0] - kModes[k].x) / scale;
      slope[1] += shares[k] * (at[1] - kModes[k].y) / scale;
    }
  }
  Marginal marginal(std::size_t axis, double temperature) const override {
    const double reach = kOutermost + 6.5 * kWidth * std::sqrt(temperature);
    return integratedMarginal(*this, axis, temperature, {-reach, reach, 151});
  }
  Grid window(std::size_t, double temperature) const override {
    return around(0, kOutermost + kReach * kWidth * std::sqrt(temperature));
  }

 private:
  struct Mode {
    double x, y, weight;
  };
  static constexpr std::array<Mode, 3> kModes{
      {{-1.7, -1.2, 0.5}, {1.7, -1.4, 0.3}, {0.2, 1.6, 0.2}}};
  static constexpr double kOutermost = 1.7;
  static constexpr double kWidth = 0.55;

  // The terms of the density, relative to the nearest mode's so that they do not all underflow.
  struct Blend {
    double lowest;
    std::array<double, 3> shares;
  };
  static Blend blend(Place at) {
    std::array<double, 3> terms{};
    for (std::size_t k = 0; k < kModes.size(); ++k) {
      const double dx = at[0] - kModes[k].x;
      const double dy = at[1] - kModes[k].y;
      terms[k] = (dx * dx + dy * dy) / (2 * kWidth * kWidth);
    }
    const double lowest = std::ranges::min(terms);
    for (std::size_t k = 0; k < kModes.size(); ++k) {
      terms[k] = kModes[k].weight * std::exp(lowest - terms[k]);
    }
    return {lowest, terms};
  }
};

// At temperature T, x ~ N(0, Teᵛ). Integrating it out leaves v ~ N(9(T − 1)/2, 9T): heat drives
// the probability into the mouth, where there is more room.
class Funnel : public PlaneTarget<Funnel> {
 public:
  double energy(Place at) const override {
    const double v = at[0];
    return v * v / 18 + v / 2 + at[1] * at[1] * std::exp(-v) / 2;
  }
  void gradient(Place at, Slope slope) const override {
    slope[1] = at[1] * std::exp(-at[0]);
    slope[0] = at[0] / 9 + 0.5 - at[1] * slope[1] / 2;
  }
  Marginal marginal(std::size_t axis, double temperature) const override {
    if (axis == 0) return normalMarginal(vAt(0, temperature), 3 * std::sqrt(temperature));
    const auto grid = window(axis, temperature);
    const auto density = [&](double x) {
      return normalAverage([&](double z) { return normalDensity(x, 0, widthAt(z, temperature)); });
    };
    return {0, widthAt(0, temperature) * std::exp(9 * temperature / 4), grid,
            tabulate(grid, density)};
  }
  Grid window(std::size_t axis, double temperature) const override {
    if (axis == 0) return {vAt(-kReach, temperature), vAt(kReach, temperature)};
    return around(0, 3 * widthAt(1, temperature));
  }

 private:
  // z deviations above the mean of v, and the deviation of x there.
  static double vAt(double z, double temperature) {
    return 4.5 * (temperature - 1) + 3 * std::sqrt(temperature) * z;
  }
  static double widthAt(double z, double temperature) {
    return std::sqrt(temperature) * std::exp(vAt(z, temperature) / 2);
  }
};

// At temperature T it is again a t, with (ν + 2)/T − 2 degrees of freedom.
class StudentT : public PlaneTarget<StudentT> {
 public:
  explicit StudentT(double degrees) : nu_(degrees) {}

  double energy(Place at) const override {
    return (nu_ + 2) / 2 * std::log1p((at[0] * at[0] + at[1] * at[1]) / nu_);
  }
  void gradient(Place at, Slope slope) const override {
    const double pull = (nu_ + 2) / (nu_ + at[0] * at[0] + at[1] * at[1]);
    slope[0] = pull * at[0];
    slope[1] = pull * at[1];
  }
  Marginal marginal(std::size_t axis, double temperature) const override {
    const double degrees = degreesAt(temperature);
    const auto grid = window(axis, temperature);
    if (degrees <= 0) return {.grid = grid};
    const double peak = std::exp(std::lgamma((degrees + 1) / 2) - std::lgamma(degrees / 2)) /
                        std::sqrt(std::numbers::pi * nu_);
    const auto density = [&](double x) {
      return peak * std::exp(-(degrees + 1) / 2 * std::log1p(x * x / nu_));
    };
    return {degrees > 1 ? 0 : NAN, degrees > 2 ? std::sqrt(nu_ / (degrees - 2)) : NAN, grid,
            tabulate(grid, density)};
  }
  Grid window(std::size_t, double temperature) const override {
    return around(0, kReach * std::sqrt(nu_ / std::max(degreesAt(temperature) - 2, 0.5)));
  }
  // A random walk's mean obeys the central limit theorem only with more than four degrees.
  double hottest() const override { return (nu_ + 2) / (5 + 2); }

 private:
  double degreesAt(double temperature) const { return (nu_ + 2) / temperature - 2; }

  double nu_;
};

}  // namespace

SharedTarget doubleWell() { return std::make_shared<DoubleWell>(); }
SharedTarget correlatedGaussian(double correlation) {
  return std::make_shared<CorrelatedGaussian>(correlation);
}
SharedTarget banana() { return std::make_shared<Banana>(); }
SharedTarget mixture() { return std::make_shared<Mixture>(); }
SharedTarget funnel() { return std::make_shared<Funnel>(); }
SharedTarget studentT(double degrees) { return std::make_shared<StudentT>(degrees); }

}  // namespace converge::sampling
