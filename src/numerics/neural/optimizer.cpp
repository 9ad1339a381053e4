#include "numerics/neural/optimizer.h"

#include <algorithm>
#include <cmath>

#include "numerics/kernels/quads.h"

namespace converge::neural {
namespace {

using namespace kernels;

// Kingma and Ba (2015): their β₂, and their guard against dividing by zero.
constexpr double kBeta2 = 0.999;
constexpr float kGuard = 1e-8F;

// Moves w towards zero, and not past it. This is how L1 makes weights exactly zero.
Quad shrunk(Quad w, Quad by) { return w - atMost(atLeast(w, -by), by); }

}  // namespace

Optimizer::Optimizer(const Network& network)
    : mean_(network.parameters.size()), meanSquare_(network.parameters.size()) {}

void Optimizer::tune(const Tuning& tuning) {
  if (tuning.method != tuning_.method) {
    std::ranges::fill(mean_, 0.0F);
    std::ranges::fill(meanSquare_, 0.0F);
    meanBias_ = meanSquareBias_ = 1;
  }
  tuning_ = tuning;
}

// Each method steps by w ← w − η d, with its own direction d and step size η.
template <Method kMethod>
void Optimizer::updateRange(float* parameters, float* gradientSum, float perRow, std::size_t first,
                            std::size_t end, bool penalised) {
  const float gamma = tuning_.rate;
  const float beta = tuning_.momentum;
  const float l1 = penalised ? tuning_.l1 : 0;
  const float l2 = penalised ? tuning_.l2 : 0;
  const float unbiasMean = 1 / (1 - meanBias_);
  const float unbiasSquare = 1 / (1 - meanSquareBias_);
  float* const means = mean_.data();
  float* const meanSquares = meanSquare_.data();
  // Without a penalty or a memory nothing decays, and the bare step is twice as quick.
  const bool bare = kMethod == Method::Plain && l1 == 0 && l2 == 0;
  for (; bare && first < end; first += 4) {
    store(parameters + first,
          load(parameters + first) - gamma * (perRow * load(gradientSum + first)));
    store(gradientSum + first, Quad{});
  }
  for (std::size_t i = first; i < end; i += 4) {
    const Quad w = load(parameters + i);
    const Quad g = perRow * load(gradientSum + i) + 2 * l2 * w;
    Quad direction = g;
    Quad eta = splat(gamma);
    if constexpr (kMethod != Method::Plain) {
      direction = flushed(beta * load(means + i) + (1 - beta) * g);
      store(means + i, direction);
    }
    // The same as v ← βv + g and w ← w − γv.
    if constexpr (kMethod == Method::Momentum) eta /= 1 - beta;
    if constexpr (kMethod == Method::Adam) {
      const Quad square =
          flushed(float{kBeta2} * load(meanSquares + i) + float{1 - kBeta2} * g * g);
      store(meanSquares + i, square);
      direction *= unbiasMean;
      eta /= sqrt(unbiasSquare * square) + kGuard;
    }
    store(parameters + i, flushed(shrunk(w - eta * direction, eta * l1)));
    store(gradientSum + i, Quad{});
  }
}

void Optimizer::update(Network& network, std::span<float> gradientSum, int rows) {
  meanBias_ *= tuning_.momentum;
  meanSquareBias_ *= kBeta2;
  const auto rule = tuning_.method == Method::Plain      ? &Optimizer::updateRange<Method::Plain>
                    : tuning_.method == Method::Momentum ? &Optimizer::updateRange<Method::Momentum>
                                                         : &Optimizer::updateRange<Method::Adam>;
  float* const parameters = network.parameters.data();
  const float perRow = 1.0F / rows;
  (this->*rule)(parameters, gradientSum.data(), perRow, 0, network.biasesAt(1), true);
  (this->*rule)(parameters, gradientSum.data(), perRow, network.biasesAt(1), mean_.size(), false);
}

double Optimizer::steepness(const Network& network, std::span<const float> gradientSum,
                            int rows) const {
  double squares = 0;
  for (std::size_t i = 0; i < gradientSum.size(); ++i) {
    double g = static_cast<double>(gradientSum[i]) / rows;
    if (i < network.biasesAt(1)) {
      const double w = network.parameters[i];
      const double l1 = tuning_.l1;
      g += 2 * tuning_.l2 * w + (w == 0 ? std::clamp(-g, -l1, l1) : std::copysign(l1, w));
    }
    squares += g * g;
  }
  return std::sqrt(squares);
}

}  // namespace converge::neural
