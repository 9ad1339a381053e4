#include "numerics/neural/network.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/kernels/quads.h"

namespace converge::neural {

Network::Network(std::vector<int> widths, Activation activation, Random random)
    : widths_(std::move(widths)), activation_(activation), weightsAt_(1), biasesAt_(1) {
  for (int layer = 1; layer <= depth(); ++layer) {
    const bool beforeRelu = activation == Activation::Relu && layer < depth();
    const double deviation = std::sqrt((beforeRelu ? 2.0 : 1.0) / width(layer - 1));
    weightsAt_.push_back(parameters.size());
    for (int i = width(layer - 1) * width(layer); i > 0; --i) {
      parameters.push_back(deviation * random.normal());
    }
  }
  parameters.resize(kernels::wholeQuads(parameters.size()));
  for (int layer = 1; layer <= depth(); ++layer) {
    // Without biases, every unit of the first layer would bend at the middle of the data.
    const double reach = layer == 1 && layer < depth() ? 1 / std::sqrt(width(0)) : 0;
    biasesAt_.push_back(parameters.size());
    for (int j = 0; j < width(layer); ++j) parameters.push_back(random.uniform(-reach, reach));
  }
  parameters.resize(kernels::wholeQuads(parameters.size()));
}

std::size_t parameterCount(std::span<const int> widths) {
  std::size_t count = 0;
  for (std::size_t layer = 1; layer < widths.size(); ++layer) {
    count += static_cast<std::size_t>(widths[layer - 1] + 1) * widths[layer];
  }
  return count;
}

Pass::Pass(const Network& network) {
  for (const std::size_t width : network.widths()) {
    deltas_.emplace_back(values_.empty() ? 0 : kMostRows * width);
    values_.emplace_back(kMostRows * width);
  }
}

// A⁽ˡ⁾ = ψ(A⁽ˡ⁻¹⁾ W⁽ˡ⁾ + b⁽ˡ⁾)
void Pass::forward(const Network& network, int rows) {
  for (int layer = 1; layer <= network.depth(); ++layer) {
    const FloatView weights = network.weights(layer);
    for (int row = 0; row < rows; ++row) {
      std::copy_n(network.biases(layer), weights.columns, values(layer, row).data());
    }
    float* const z = values_[layer].data();
    kernels::addProduct(z, {values_[layer - 1].data(), rows, weights.rows}, weights);
    if (layer < network.depth()) activate(network.activation(), z, rows * weights.columns);
  }
}

// ∂/∂W⁽ˡ⁾ = A⁽ˡ⁻¹⁾ᵀ Δ⁽ˡ⁾, ∂/∂b⁽ˡ⁾ is the sum of the rows of Δ⁽ˡ⁾, and Δ⁽ˡ⁻¹⁾ = ψ′ · (Δ⁽ˡ⁾ W⁽ˡ⁾ᵀ)
void Pass::backward(const Network& network, int rows, std::span<float> gradient) {
  for (int layer = network.depth(); layer >= 1; --layer) {
    const FloatView weights = network.weights(layer);
    const FloatView inputs{values_[layer - 1].data(), rows, weights.rows};
    const FloatView delta{deltas_[layer].data(), rows, weights.columns};
    kernels::addProduct(&gradient[network.weightsAt(layer)], inputs.transposed(), delta);
    float* const ofBiases = &gradient[network.biasesAt(layer)];
    for (int row = 0; row < rows; ++row) {
      for (int j = 0; j < delta.columns; ++j) ofBiases[j] += delta(row, j);
    }
    if (layer == 1) break;

    float* const earlier = deltas_[layer - 1].data();
    std::fill_n(earlier, rows * weights.rows, 0.0F);
    kernels::addProduct(earlier, delta, weights.transposed());
    multiplyBySlope(network.activation(), inputs.data, earlier, rows * weights.rows);
  }
}

}  // namespace converge::neural
