#include "numerics/linear_algebra/checked_modes.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "numerics/linear_algebra/shaken_spectrum.h"

namespace converge {
namespace {

using Mode = Eigensystem::Mode;

constexpr double kAccuracy = 1e-6;

// Rounding splits the copies of a defective eigenvalue, and shaking then moves them about as far
// again. Values that lie near it and stay put are no copies.
bool hasItsCopies(const Mode& mode, const std::vector<Mode>& modes, const Eigenvalues& split,
                  const ShakenSpectrum& shaken) {
  const auto isCopy = [&](const std::complex<double>& value) {
    return std::abs(value - mode.value) <=
           kAccuracy * std::abs(mode.value) + 30 * shaken.distanceFrom(value);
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
  const ShakenSpectrum shaken(*scaled);
  const Matrix nullSpace = square.nullSpace();
  Vector lastVector = modes.back().vector;
  bool hasFurtherZero = false;
  for (Index j = 0; j < square.rank(); ++j) {
    auto& mode = modes[j];
    const bool tiny = std::abs(mode.value) <= 1e3 * system.resolution();
    const bool holds = mode.defective
                           ? hasItsCopies(mode, system.modes(), split, shaken)
                           : shaken.distanceFrom(mode.value) <= kAccuracy * std::abs(mode.value);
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
