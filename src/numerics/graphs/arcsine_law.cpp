#include "numerics/graphs/arcsine_law.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/graphs/spectrum.h"
#include "numerics/linear_algebra/tridiagonal.h"

namespace converge::spectra {
namespace {

// A ring is its own mirror image, so motions that the mirror keeps never mix with those that it
// reverses. In a basis of the first kind followed by the second, the matrix is tridiagonal.
void closeIntoRing(Tridiagonal& chain) {
  const Index d = chain.size();
  const Index lastKept = d / 2;
  if (d == 1) {
    chain.diagonal[0] = 0;
    return;
  }
  chain.beside[0] *= std::numbers::sqrt2;
  if (d > 2) chain.beside[lastKept] = 0;
  if (d % 2 == 0) {
    chain.beside[lastKept - 1] *= std::numbers::sqrt2;
  } else {
    chain.diagonal[lastKept] = 1;
    chain.diagonal[d - 1] = 3;
  }
}

}  // namespace

std::vector<double> chainEigenvalues(int masses, Ends ends) {
  Tridiagonal chain{Vector::Constant(masses, 2), Vector::Constant(masses - 1, -1)};
  if (ends == Ends::Ring) closeIntoRing(chain);
  const Vector falling = chain.eigenvalues();
  std::vector<double> values(falling.begin(), falling.end());
  std::ranges::reverse(values);
  tidyEigenvalues(values);
  return values;
}

std::vector<double> chainFormula(int masses, Ends ends) {
  std::vector<double> values;
  for (int place = 1; place <= masses; ++place) {
    const double turn =
        ends == Ends::Ring ? std::floor(place / 2.0) / masses : place / (2.0 * (masses + 1));
    values.push_back(4 * std::pow(std::sin(std::numbers::pi * turn), 2));
  }
  return values;
}

double arcsineShare(double eigenvalue) {
  return 2 / std::numbers::pi * std::asin(std::sqrt(std::clamp(eigenvalue, 0.0, 4.0)) / 2);
}

double arcsineDensity(double eigenvalue) {
  return 1 / (std::numbers::pi * std::sqrt(eigenvalue * (4 - eigenvalue)));
}

double distanceFromArcsine(const std::vector<double>& eigenvalues) {
  const auto count = static_cast<double>(eigenvalues.size());
  double distance = 0;
  double below = 0;
  for (const double eigenvalue : eigenvalues) {
    const double share = arcsineShare(eigenvalue);
    distance = std::max({distance, share - below / count, (below + 1) / count - share});
    ++below;
  }
  return distance;
}

}  // namespace converge::spectra
