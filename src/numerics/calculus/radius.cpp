#include "numerics/calculus/radius.h"

#include <array>

namespace converge::calculus {
namespace {

constexpr std::size_t kLeastCoefficients = 40;

struct Peak {
  double order = NAN;
  double logSize = NAN;
};

// Coefficients may vanish or swing, so each stretch is represented by the one that stands highest
// above the trend. Three such peaks give a better trend. Returns log₂ R.
double logRadiusUpTo(const Series& c, std::size_t end, bool fitsPower) {
  double slope = 0;
  double power = 0;
  const auto height = [&](const Peak& peak) {
    return peak.logSize - slope * peak.order - power * std::log2(peak.order);
  };
  for (int round = 0; round < 6; ++round) {
    std::array<Peak, 3> peaks;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
      // The gaps between the stretches keep the peaks apart.
      for (std::size_t k = end * (4 * i + 2) / 13; k < end * (4 * i + 5) / 13; ++k) {
        const Peak peak{static_cast<double>(k), c[k].logSize()};
        if (!c[k].mayBeZero() && !(height(peak) <= height(peaks[i]))) peaks[i] = peak;
      }
    }
    const auto perOrder = [&](std::size_t i, double (*part)(const Peak&)) {
      return (part(peaks[i + 1]) - part(peaks[i])) / (peaks[i + 1].order - peaks[i].order);
    };
    const auto size = [](const Peak& peak) { return peak.logSize; };
    const auto logOrder = [](const Peak& peak) { return std::log2(peak.order); };
    if (fitsPower && round > 1) {
      power =
          (perOrder(1, size) - perOrder(0, size)) / (perOrder(1, logOrder) - perOrder(0, logOrder));
    }
    slope = perOrder(1, size) - power * perOrder(1, logOrder);
  }
  return -slope;
}

double settledLogRadius(const Series& c, double tolerance) {
  const double late = logRadiusUpTo(c, c.size(), true);
  const double early = logRadiusUpTo(c, c.size() * 2 / 3, true);
  return std::abs(late - early) < tolerance ? late : NAN;
}

// A pair of complex poles makes cₖ swing like a cosine, but not cₖ² − cₖ₋₁cₖ₊₁, which goes as
// 1/R²ᵏ.
Series withoutSwing(const Series& c) {
  Series squares(1);
  for (std::size_t k = 1; k + 1 < c.size(); ++k)
    squares.push_back(c[k] * c[k] - c[k - 1] * c[k + 1]);
  return squares;
}

}  // namespace

double roughRadius(const Series& coefficients) {
  if (coefficients.size() < kLeastCoefficients) return NAN;
  return std::exp2(logRadiusUpTo(coefficients, coefficients.size(), false));
}

double estimatedRadius(const Series& coefficients) {
  if (coefficients.size() < kLeastCoefficients) return NAN;
  const double tolerance = std::log2(1.02);
  const double plain = settledLogRadius(coefficients, tolerance);
  const double paired = settledLogRadius(withoutSwing(coefficients), tolerance) / 2;
  // Beside one real pole the squares cancel, and measure the next pole out as much as the first.
  const double crude = logRadiusUpTo(coefficients, coefficients.size(), false);
  const bool isPair = std::isnan(plain) ? std::abs(paired - crude) < 4 * tolerance
                                        : std::abs(paired - plain) < tolerance / 2;
  return std::exp2(isPair ? paired : plain);
}

}  // namespace converge::calculus
