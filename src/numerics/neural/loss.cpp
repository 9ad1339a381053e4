#include "numerics/neural/loss.h"

#include <algorithm>
#include <cmath>

namespace converge::neural {

double rowLoss(Task task, std::span<const float> z, float y, std::span<float> delta) {
  if (task == Task::Regression) {
    const double residual = static_cast<double>(z[0]) - y;
    delta[0] = 2 * residual;
    return residual * residual;
  }
  const auto right = static_cast<std::size_t>(y);
  const double logSum = softmax(z, delta);
  delta[right] -= 1;
  return logSum - z[right];
}

float predictionOf(Task task, std::span<const float> z) {
  if (task == Task::Regression) return z[0];
  return static_cast<float>(std::ranges::max_element(z) - z.begin());
}

double softmax(std::span<const float> z, std::span<float> p) {
  // Smaller terms change no sum, and would lead to subnormal gradients.
  constexpr float kNegligible = -36;
  const float largest = std::ranges::max(z);
  double sum = 0;
  for (std::size_t k = 0; k < z.size(); ++k) {
    p[k] = z[k] - largest < kNegligible ? 0 : std::exp(z[k] - largest);
    sum += p[k];
  }
  for (float& share : p) share /= sum;
  return largest + std::log(sum);
}

}  // namespace converge::neural
