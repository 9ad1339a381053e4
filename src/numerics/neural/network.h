#pragma once

#include <span>
#include <vector>

#include "numerics/kernels/aligned.h"
#include "numerics/kernels/product.h"
#include "numerics/neural/activation.h"
#include "numerics/random/generator.h"

// Networks compute in float. A register holds twice as many floats as doubles, and their rounding,
// 10⁻⁷, is far below the noise of a batch's gradient. Losses are summed in double.

namespace converge::neural {

using kernels::AlignedFloats;
using kernels::FloatView;

// A multilayer perceptron. Layer 0 is the input, and the last layer has no activation.
class Network {
 public:
  // Random weights of variance 1/(inputs of the unit), or twice that before a ReLU.
  Network(std::vector<int> widths, Activation activation, Random random);

  int depth() const { return static_cast<int>(widths_.size()) - 1; }
  int width(int layer) const { return widths_[layer]; }
  const std::vector<int>& widths() const { return widths_; }
  Activation activation() const { return activation_; }

  // Those that lead into a layer: a row for each input, and a column for each unit.
  FloatView weights(int layer) const {
    return {&parameters[weightsAt_[layer]], width(layer - 1), width(layer)};
  }
  const float* biases(int layer) const { return &parameters[biasesAt_[layer]]; }
  // Their places in `parameters`, and in a gradient.
  std::size_t weightsAt(int layer) const { return weightsAt_[layer]; }
  std::size_t biasesAt(int layer) const { return biasesAt_[layer]; }

  // All the weights and then all the biases, each padded with zeros to whole quads.
  AlignedFloats parameters;

 private:
  std::vector<int> widths_;
  Activation activation_;
  std::vector<std::size_t> weightsAt_, biasesAt_;
};

// The number of weights and biases.
std::size_t parameterCount(std::span<const int> widths);

// The values and derivatives of every unit, for a few rows at a time.
class Pass {
 public:
  static constexpr int kMostRows = 64;

  explicit Pass(const Network& network);

  // The caller fills layer 0, and `forward` the others.
  std::span<float> values(int layer, int row) { return rowOf(values_[layer], row); }
  void forward(const Network& network, int rows);

  // The caller fills these with ∂ℓ/∂z, and `backward` adds each row's gradient to the sum.
  std::span<float> outputDeltas(int row) { return rowOf(deltas_.back(), row); }
  void backward(const Network& network, int rows, std::span<float> gradient);

 private:
  static std::span<float> rowOf(AlignedFloats& layer, int row) {
    const std::size_t width = layer.size() / kMostRows;
    return {&layer[row * width], width};
  }

  std::vector<AlignedFloats> values_, deltas_;
};

}  // namespace converge::neural
