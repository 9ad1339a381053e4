#pragma once

#include "numerics/optimization/objective.h"

namespace converge::optimization {

enum class Method { Plain, LineSearch, HeavyBall, Nesterov, Newton, Adam, Stochastic };

struct Tuning {
  Method method = Method::Plain;
  double rate = 0;      // γ
  double momentum = 0;  // s, which is Adam's β₁
  int batchSize = 1;
  bool operator==(const Tuning&) const = default;
};

constexpr bool usesRate(Method method) {
  return method != Method::LineSearch && method != Method::Newton;
}

constexpr bool usesMomentum(Method method) {
  return method == Method::HeavyBall || method == Method::Nesterov || method == Method::Adam;
}

// Whether the steps follow a random estimate of the gradient.
bool isNoisy(const Objective& f, const Tuning& tuning);

struct Iterate {
  Vector w;
  Vector previous;  // w⁻, which is w at the start
  Vector gradient;  // at w
};

// What a rule carries from step to step, besides the iterate.
struct RuleMemory {
  Random random;
  // Adam's running means of g and g², and the weight that each still gives to its start at zero.
  Vector mean, meanSquare;
  double meanBias = 1, meanSquareBias = 1;
  // The γ that the last line search found.
  double searchedRate = 0;
};

// w⁺
Vector nextPoint(const Objective& f, const Iterate& at, const Tuning& tuning, RuleMemory& memory);

// w − H⁻¹g, shortened if it was meant to go downhill and does not.
Vector newtonPoint(const Objective& f, const Vector& w, const Vector& gradient);

}  // namespace converge::optimization
