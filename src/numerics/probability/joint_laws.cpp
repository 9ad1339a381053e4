#include "numerics/probability/joint_laws.h"

#include <cmath>
#include <numbers>

#include "numerics/statistics/running_moments.h"

namespace converge::probability {
namespace {

using std::numbers::pi;

// The density of scale × X.
std::function<double(double)> densityOf(const SharedLaw& law, double scale = 1) {
  return [=](double x) { return law->density(x / scale) / scale; };
}

}  // namespace

JointLaw normalVector(double sigmaX, double sigmaY, double rho) {
  const double rest = std::sqrt(1 - rho * rho);
  const auto draw = [=](Random& random) {
    const double z = random.normal();
    return Pair{sigmaX * z, sigmaY * (rho * z + rest * random.normal())};
  };
  const auto density = [=](double x, double y) {
    const double z1 = x / sigmaX;
    const double z2 = (y / sigmaY - rho * z1) / rest;
    return std::exp(-(z1 * z1 + z2 * z2) / 2) / (2 * pi * sigmaX * sigmaY * rest);
  };
  return {draw, density,  densityOf(normalLaw(0, sigmaX)), densityOf(normalLaw(0, sigmaY)),
          rho,  rho * rho};
}

JointLaw normalCross(double sigmaX, double sigmaY, double rho) {
  auto cross = normalVector(sigmaX, sigmaY, rho);
  cross.draw = [draw = cross.draw](Random& random) {
    const auto [x, y] = draw(random);
    return Pair{x, random.below(2) == 0 ? y : -y};
  };
  cross.density = [density = cross.density](double x, double y) {
    return (density(x, y) + density(x, -y)) / 2;
  };
  cross.correlation = 0;
  return cross;
}

JointLaw uniformDisc() {
  const auto draw = [](Random& random) {
    const double radius = std::sqrt(random.uniform());
    const double angle = random.uniform(0, 2 * pi);
    return Pair{radius * std::cos(angle), radius * std::sin(angle)};
  };
  const auto density = [](double x, double y) { return x * x + y * y < 1 ? 1 / pi : 0; };
  const auto semicircle = [](double x) { return x * x < 1 ? 2 / pi * std::sqrt(1 - x * x) : 0; };
  return {draw, density, semicircle, semicircle, 0, -1.0 / 3};
}

JointLaw meanAndVariance(const SharedLaw& law, int n) {
  const auto [mean, variance, skewness, kurtosis] = law->moments();
  // Var s² in units of σ⁴/n.
  const double scatter = kurtosis + 2.0 * n / (n - 1);
  JointLaw joint{.correlation = skewness / std::sqrt(scatter),
                 .spreadCorrelation = kurtosis / std::sqrt((2 * n + kurtosis) * scatter)};
  joint.draw = [=](Random& random) {
    RunningMoments sample;
    for (int i = 0; i < n; ++i) sample.add(law->draw(random));
    return Pair{sample.mean(), sample.deviation() * sample.deviation()};
  };
  if (variance > 0) {
    joint.densityOfX = densityOf(normalLaw(mean, std::sqrt(variance / n)));
    joint.densityOfY = densityOf(chiSquaredLaw(n - 1), variance / (n - 1));
  }
  return joint;
}

}  // namespace converge::probability
