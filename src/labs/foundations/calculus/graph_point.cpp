#include "labs/foundations/calculus/graph_point.h"

#include "lab/wording.h"
#include "labs/foundations/calculus/ranges.h"

namespace converge::calculus_lab {

double chosenPoint(const FunctionGraph& graph, const Settings& settings) {
  if (const auto given = oneNumber(settings, "at")) return *given;
  const Interval window = graph.window();
  const auto serves = [&](double x) {
    return x >= window.low && x <= window.high &&
           std::isfinite(graph.f().expand(x, 2).derivative(2));
  };
  for (const double x : {0.0, 1.0}) {
    if (serves(x)) return x;
  }
  for (const double share : {0.5, 0.7, 0.3, 0.9, 0.1, 0.99, 0.01}) {
    const double x = landing(std::lerp(window.low, window.high, share), window);
    if (serves(x)) return x;
  }
  return window.low;
}

Notices GraphPoint::notices(const FunctionGraph& graph, std::size_t order) const {
  Notices notices;
  const auto known = expansion.terms.size();
  if (known == 0) {
    const auto fault = graph.f().rough().fault({&x, 1});
    notices.push_back({"no-value",
                       "At " + graph.describe(x) + ", " +
                           (fault ? fault->part + " " + fault->reason : "f has no value") +
                           ". Move the point.",
                       true});
  } else if (known <= order) {
    notices.push_back({"not-smooth",
                       "At " + graph.describe(x) + " the rules of calculus give f no " +
                           (known == 1 ? "slope" : "derivative of order " + formatCount(known)) +
                           ", as happens at a corner, a jump or a vertical tangent.",
                       true});
  }
  if (expansion.fillsHole) {
    notices.push_back({"hole", "The formula has no value at " + graph.describe(x) +
                                   " itself, so its limit there is taken."});
  }
  if (expansion.atEdge && known > 1) {
    notices.push_back({"one-sided", "f has values on one side of " + graph.describe(x) +
                                        " only, and its derivatives are taken from that side."});
  }
  if (x < graph.window().low || x > graph.window().high) {
    notices.push_back({"outside-window", graph.describe(x) + " lies outside the window."});
  }
  return notices;
}

}  // namespace converge::calculus_lab
