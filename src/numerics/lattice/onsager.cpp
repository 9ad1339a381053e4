#include "numerics/lattice/onsager.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace converge::lattice {
namespace {

using std::numbers::pi;

// The complete elliptic integrals K and E at the modulus k = 2 sinh(2/T) / cosh²(2/T).
struct EllipticIntegrals {
  double complement;  // ±√(1 − k²), which changes sign at the critical point
  double first, second;
};

// By the arithmetic-geometric mean.
EllipticIntegrals integralsAt(double temperature) {
  const double complement = 2 * std::pow(std::tanh(2 / temperature), 2) - 1;
  double a = 1;
  double b = std::abs(complement);
  double deficit = (1 - b * b) / 2;
  for (int round = 0; round < 12; ++round) {
    deficit += std::ldexp((a - b) * (a - b) / 4, round);
    const double geometric = std::sqrt(a * b);
    a = (a + b) / 2;
    b = geometric;
  }
  return {complement, pi / (2 * a), pi / (2 * a) * (1 - deficit)};
}

// Z = ½ (2 sinh 2β)^(N/2) Σ (Π 2cosh(Lγₗ/2) + Π 2sinh(Lγₗ/2)), summed over the even and the odd l
// below 2L, where cosh γₗ = cosh 2β coth 2β − cos(πl/L), and γ₀ changes sign at the critical point.
double logPartitionFunction(int size, double beta) {
  std::array<double, 2> logCoshes{0, 0};
  std::array<double, 2> tanhs{1, 1};
  const double level = std::cosh(2 * beta) / std::tanh(2 * beta);
  for (int l = 0; l < 2 * size; ++l) {
    const double gamma =
        l == 0 ? 2 * beta + std::log(std::tanh(beta)) : std::acosh(level - std::cos(pi * l / size));
    const double half = size * gamma / 2;
    logCoshes[l % 2] += std::abs(half) + std::log1p(std::exp(-2 * std::abs(half)));
    tanhs[l % 2] *= std::tanh(half);
  }
  const double sum = 1 + tanhs[1] + std::exp(logCoshes[0] - logCoshes[1]) * (1 + tanhs[0]);
  return size * size / 2.0 * std::log(2 * std::sinh(2 * beta)) + logCoshes[1] + std::log(sum / 2);
}

}  // namespace

double onsagerMagnetization(double temperature) {
  if (temperature >= kCriticalTemperature) return 0;
  return std::pow(std::fdim(1, std::pow(std::sinh(2 / temperature), -4)), 0.125);
}

double onsagerEnergy(double temperature) {
  const auto [complement, first, second] = integralsAt(temperature);
  return -(1 + 2 / pi * complement * first) / std::tanh(2 / temperature);
}

double onsagerHeatCapacity(double temperature) {
  const auto [complement, first, second] = integralsAt(temperature);
  return 2 / pi / std::pow(temperature * std::tanh(2 / temperature), 2) *
         (2 * (first - second) - (1 - complement) * (pi / 2 + complement * first));
}

// ⟨E⟩ = −∂ ln Z / ∂β
double torusEnergy(int size, double temperature) {
  const double beta = 1 / temperature;
  // ln Z is nearly straight in the cold, where it is large enough for rounding to matter.
  const double step = 2e-6 * std::max(1.0, beta * beta);
  return (logPartitionFunction(size, beta - step) - logPartitionFunction(size, beta + step)) /
         (2 * step * size * size);
}

}  // namespace converge::lattice
