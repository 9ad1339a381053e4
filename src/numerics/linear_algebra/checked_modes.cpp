#include "numerics/linear_algebra/checked_modes.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "numerics/linear_algebra/general_spectrum.h"
#include "numerics/random/generator.h"

namespace converge {
namespace {

using Mode = Eigensystem::Mode;

constexpr double kAccuracy = 1e-6;

// The eigenvalues after each entry has been disturbed by a few times its rounding.
Eigenvalues shakenEigenvalues(Matrix a) {
  Random random(1, 0);
  for (double& entry : a.reshaped()) entry *= 1 + random.uniform(-2e-15, 2e-15);
  return generalEigenvalues(a);
}

double distanceTo(const Eigenvalues& values, std::complex<double> from) {
  double least = INFINITY;
  for (const auto& value : values) least = std::min(least, std::abs(value - from));
  return least;
}

// Rounding splits the copies of a defective eigenvalue, and shaking then moves them about as far
// again. Values that lie near it and stay put are no copies.
bool hasItsCopies(const Mode& mode, const std::vector<Mode>& modes, const Eigenvalues& split,
                  const Eigenvalues& shaken) {
  const auto isCopy = [&](const std::complex<double>& value) {
    return std::abs(value - mode.value) <=
           kAccuracy * std::abs(mode.value) + 30 * distanceTo(shaken, value);
  };
  return std::ranges::count_if(split, isCopy) >=
         std::ranges::count(modes, mode.value, &Mode::value);
}

// The eigenvalues multiply to the determinant, which gives one that is lost beside the others.
double lastFromDeterminant(const std::vector<Mode>& modes, double determinant) {
  std::complex<double> last = determinant;
  for (std::size_t j = 0; j + 1 < modes.size(); ++j) last /= modes[j].value;
  return std::isnormal(last.real()) ? last.real() : NAN;
}

}  // namespace

std::vector<Mode> checkedModes(const LinearMap& square) {
  const double unit = square.elimination().unit();
  const auto scaled = std::make_shared<const Matrix>(square.matrix() / unit);
  Eigensystem system(scaled);
  for (double share = 0; share < 1;) share = system.advance();
  auto modes = system.modes();

  const Index size = std::ssize(modes);
  const bool singular = square.rank() < size;
  const auto split = generalEigenvalues(*scaled);
  const auto shaken = shakenEigenvalues(*scaled);
  const Matrix nullSpace = square.nullSpace();
  Vector lastVector = modes.back().vector;
  bool hasFurtherZero = false;
  for (Index j = 0; j < square.rank(); ++j) {
    auto& mode = modes[j];
    const bool tiny = std::abs(mode.value) <= 1e3 * system.resolution();
    const bool holds = mode.defective
                           ? hasItsCopies(mode, system.modes(), split, shaken)
                           : distanceTo(shaken, mode.value) <= kAccuracy * std::abs(mode.value);
    if (tiny && singular && mode.defective && holds) {
      mode = {.value = 0, .defective = true};
      hasFurtherZero = true;
    } else if (tiny || !holds) {
      mode = {.value = {NAN, NAN}};
    }
    mode.value *= unit;
  }
  for (Index j = square.rank(); j < size; ++j) {
    modes[j] = {0, nullSpace.col(j - square.rank()), hasFurtherZero};
  }
  if (!singular && std::isnan(modes.back().value.real())) {
    const double last = lastFromDeterminant(modes, square.elimination().determinant());
    if (!std::isnan(last)) modes.back() = {last, std::move(lastVector)};
  }
  for (auto& mode : modes) mode.vector = withoutNoise(mode.vector, 1e-15);
  return modes;
}

}  // namespace converge
