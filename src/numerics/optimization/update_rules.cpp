#include "numerics/optimization/update_rules.h"

#include <cmath>

#include "numerics/optimization/line_search.h"

namespace converge::optimization {
namespace {

// Kingma and Ba (2015), with their β₂ and their guard against dividing by zero.
Vector adamDirection(const Vector& g, double beta1, RuleMemory& memory) {
  constexpr double kBeta2 = 0.999;
  constexpr double kGuard = 1e-8;
  if (memory.mean.size() == 0) memory.mean = memory.meanSquare = Vector::Zero(g.size());
  memory.mean = beta1 * memory.mean + (1 - beta1) * g;
  memory.meanSquare = kBeta2 * memory.meanSquare + (1 - kBeta2) * g.cwiseAbs2();
  memory.meanBias *= beta1;
  memory.meanSquareBias *= kBeta2;
  return memory.mean.array() / (1 - memory.meanBias) /
         ((memory.meanSquare.array() / (1 - memory.meanSquareBias)).sqrt() + kGuard);
}

}  // namespace

bool isNoisy(const Objective& f, const Tuning& tuning) {
  const auto rows = f.facts().rows;
  return tuning.method == Method::Stochastic && (rows == 0 || tuning.batchSize < rows);
}

Vector nextPoint(const Objective& f, const Iterate& at, const Tuning& tuning, RuleMemory& memory) {
  const auto& [w, previous, g] = at;
  const double gamma = tuning.rate;
  const double s = tuning.momentum;
  switch (tuning.method) {
    case Method::Plain:
      break;
    case Method::LineSearch:
      memory.searchedRate = searchLine(f, w, g, memory.searchedRate);
      return w - memory.searchedRate * g;
    case Method::HeavyBall:
      return w - gamma * g + s * (w - previous);
    case Method::Nesterov: {
      const Vector ahead = w + s * (w - previous);
      return ahead - gamma * f.gradient(ahead);
    }
    case Method::Newton:
      return newtonPoint(f, w, g);
    case Method::Adam:
      return w - gamma * adamDirection(g, s, memory);
    case Method::Stochastic:
      if (isNoisy(f, tuning))
        return w - gamma * f.batchGradient(w, tuning.batchSize, memory.random);
  }
  return w - gamma * g;
}

Vector newtonPoint(const Objective& f, const Vector& w, const Vector& gradient) {
  const Vector step = solveSymmetric(f.hessian(w), gradient);
  const bool downhill = step.dot(gradient) > 0;
  return w - (downhill ? backtrack(f, w, step, 1) : 1) * step;
}

}  // namespace converge::optimization
