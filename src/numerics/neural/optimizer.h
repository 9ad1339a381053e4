#pragma once

#include <span>
#include <vector>

#include "numerics/neural/network.h"

namespace converge::neural {

enum class Method { Plain, Momentum, Adam };

// The objective is the mean loss + λ₁ Σ|w| + λ₂ Σw². The sums leave out the biases.
struct Tuning {
  Method method = Method::Plain;
  float rate = 0;      // γ
  float momentum = 0;  // β, which is Adam's β₁
  float l1 = 0, l2 = 0;
  bool operator==(const Tuning&) const = default;
};

class Optimizer {
 public:
  explicit Optimizer(const Network& network);

  // Another method starts without memory.
  void tune(const Tuning& tuning);
  const Tuning& tuning() const { return tuning_; }

  // Takes a step against the gradient of the loss, summed over so many rows, and clears that sum.
  void update(Network& network, std::span<float> gradientSum, int rows);

  // The length of the objective's gradient. At a corner of |w|, the shortest that fits it.
  double steepness(const Network& network, std::span<const float> gradientSum, int rows) const;

 private:
  template <Method kMethod>
  void updateRange(float* parameters, float* gradientSum, float perRow, std::size_t first,
                   std::size_t end, bool penalised);

  Tuning tuning_;
  // Running means of g and g², and the weight that each still gives to its start at zero.
  std::vector<float> mean_, meanSquare_;
  double meanBias_ = 1, meanSquareBias_ = 1;
};

}  // namespace converge::neural
