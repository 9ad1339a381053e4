#pragma once

#include <cmath>

#include "labs/foundations/calculus/function_graph.h"

namespace converge::calculus_lab {

// The parameter `at`, or else a plain number in the window where f has a slope.
double chosenPoint(const FunctionGraph& graph, const Settings& settings);

// The point a of a graph, and the derivatives there.
struct GraphPoint {
  GraphPoint() = default;
  GraphPoint(const FunctionGraph& graph, double at, int order)
      : x(at), expansion(graph.f().expand(at, order)) {}

  // Each is NaN if it does not exist.
  double height() const { return expansion.derivative(0); }
  double slope() const { return expansion.derivative(1); }
  double curvature() const { return expansion.derivative(2); }
  double tangent(double at) const { return height() + slope() * (at - x); }

  // Why the derivatives fall short of that order, and what was taken for granted in them.
  Notices notices(const FunctionGraph& graph, std::size_t order) const;
  Metric heightMetric() const { return {"value", "f(a)", height(), "The height of the graph."}; }
  ControlHint hint() const { return {"at", Numbers{x}}; }
  Layer handle(const FunctionGraph& graph) const {
    return graph.handle(x, height(), "at", "a", Ink::Text);
  }

  double x = NAN;
  Expansion expansion;
};

}  // namespace converge::calculus_lab
