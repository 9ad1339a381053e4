#pragma once

#include <cstddef>

namespace converge::neural {

enum class Activation { Identity, Relu, Sigmoid, Tanh };

// These two work on whole quads, so their arrays reach the next multiple of four.

// z ← ψ(z)
void activate(Activation psi, float* z, std::size_t count);

// δ ← ψ′(z) δ, given a = ψ(z).
void multiplyBySlope(Activation psi, const float* a, float* delta, std::size_t count);

// Whether ψ is flat, or within 2 % of it, wherever it has values from lowest to highest.
bool isFlatBetween(Activation psi, float lowest, float highest);

}  // namespace converge::neural
