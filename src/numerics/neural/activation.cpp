#include "numerics/neural/activation.h"

#include "numerics/kernels/quads.h"

namespace converge::neural {
namespace {

using kernels::Quad;

Quad valueOf(Activation psi, Quad z) {
  switch (psi) {
    case Activation::Identity:
      return z;
    case Activation::Relu:
      return kernels::atLeast(z, Quad{});
    case Activation::Sigmoid:
      return 1 / (1 + kernels::exp(-z));
    case Activation::Tanh:
      return 1 - 2 / (1 + kernels::exp(2 * z));
  }
}

Quad slopeOf(Activation psi, Quad a) {
  switch (psi) {
    case Activation::Identity:
      return kernels::splat(1);
    case Activation::Relu:
      return kernels::onlyWhere(a > Quad{}, kernels::splat(1));
    case Activation::Sigmoid:
      return a * (1 - a);
    case Activation::Tanh:
      return 1 - a * a;
  }
}

}  // namespace

void activate(Activation psi, float* z, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 4) {
    kernels::store(z + i, valueOf(psi, kernels::load(z + i)));
  }
}

void multiplyBySlope(Activation psi, const float* a, float* delta, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 4) {
    const Quad product = slopeOf(psi, kernels::load(a + i)) * kernels::load(delta + i);
    kernels::store(delta + i, kernels::flushed(product));
  }
}

bool isFlatBetween(Activation psi, float lowest, float highest) {
  switch (psi) {
    case Activation::Identity:
      return false;
    case Activation::Relu:
      return highest == 0;
    case Activation::Sigmoid:
      return highest < 0.005F || lowest > 0.995F;
    case Activation::Tanh:
      return highest < -0.99F || lowest > 0.99F;
  }
}

}  // namespace converge::neural
