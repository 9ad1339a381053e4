#include "labs/phase-transitions/spiked-matrix/recovery.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/random_matrices/tridiagonal_spectrum.h"

namespace converge::spiked {
namespace {

using namespace random_matrices;

// The vector's error is this over the gap to the next eigenvalue, which is about N^(−2/3) at least.
constexpr double kResidualTolerance = 1e-9;

// Bins have edges at ±2, where the semicircle ends.
Bars densityOf(const Tridiagonal& matrix) {
  const auto size = static_cast<double>(matrix.size());
  const double width = 2 / std::clamp(std::round(0.7 * std::sqrt(size)), 4.0, 30.0);
  Bars bars{.width = width};
  auto bin = static_cast<int>(std::floor(eigenvalueAt(matrix, matrix.size() - 1) / width));
  for (Index above = matrix.size(); above > 0; ++bin) {
    const Index beyond = countAbove(matrix, (bin + 1) * width);
    bars.position.push_back((bin + 0.5) * width);
    bars.length.push_back(static_cast<double>(above - beyond) / (size * width));
    above = beyond;
  }
  return bars;
}

}  // namespace

Recovery::Recovery(std::shared_ptr<const Realisation> drawn, double signalToNoise,
                   const Vector& start)
    : realisation(std::move(drawn)),
      snr(signalToNoise),
      scatter(realisation->scatter(snr)),
      density(densityOf(withSpike(realisation->reduced(), snr))),
      lanczos(start) {
  step();
}

void Recovery::step() {
  lanczos.step(realisation->times(lanczos.next(), snr));
  const auto top = topPair(lanczos.reduced());
  estimate = lanczos.expand(top.vector);
  const double overlap = estimate.dot(realisation->signal());
  if (overlap < 0) estimate = -estimate;
  now = {std::abs(overlap), top.value, lanczos.residual(top.vector)};
  history.add(lanczos.steps(), now);
}

bool Recovery::converged() const {
  return now.residual < kResidualTolerance || lanczos.steps() == realisation->size();
}

}  // namespace converge::spiked
