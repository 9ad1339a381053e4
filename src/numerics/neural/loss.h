#pragma once

#include <span>

namespace converge::neural {

enum class Task { Classification, Regression };

// A row's loss ℓ: −log softmax(z)_y for the class y, or (z − y)². Writes ∂ℓ/∂z to `delta`.
double rowLoss(Task task, std::span<const float> z, float y, std::span<float> delta);

// The class of the largest z, or the one z of a regression.
float predictionOf(Task task, std::span<const float> z);

// p_k = exp(z_k) / Σ exp(z_j). Returns the logarithm of that sum.
double softmax(std::span<const float> z, std::span<float> p);

}  // namespace converge::neural
