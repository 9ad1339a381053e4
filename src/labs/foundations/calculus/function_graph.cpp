#include "labs/foundations/calculus/function_graph.h"

#include <algorithm>
#include <array>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/foundations/calculus/ranges.h"
#include "labs/foundations/calculus/topics.h"

namespace converge::calculus_lab {
namespace {

Interval windowOf(const Settings& settings) {
  const auto& ends = settings.numbers("window");
  if (ends.size() != 2) throw InputError("window takes two numbers, such as -3, 3.");
  return checkedInterval("window", ends[0], ends[1]);
}

}  // namespace

FunctionGraph::FunctionGraph(const Settings& settings)
    : f_(settings, "formula", 1), window_(windowOf(settings)) {
  Numbers values = places();
  for (double& value : values) value = roughDerivative(0, value);
  if (std::ranges::none_of(values, [](double value) { return std::isfinite(value); })) {
    const double middle = (window_.low + window_.high) / 2;
    const auto fault = f_.rough().fault({&middle, 1});
    throw InputError("The formula has no value in the window" +
                     (fault ? ": at " + describe(middle) + ", " + fault->part + " " + fault->reason
                            : std::string()) +
                     ".");
  }
  heights_ = rangeFor(values, 0.25);
}

Numbers FunctionGraph::places() const {
  constexpr int kStretches = 600;
  Numbers x;
  for (int i = 0; i <= kStretches; ++i) {
    x.push_back(std::lerp(window_.low, window_.high, 1.0 * i / kStretches));
  }
  return x;
}

double FunctionGraph::roughDerivative(int order, double x) const {
  if (order == 0) return f_.rough().value({&x, 1});
  double result = NAN;
  if (order == 1) f_.rough().gradient({&x, 1}, {&result, 1});
  if (order == 2) f_.rough().hessian({&x, 1}, {&result, 1});
  return result;
}

std::string FunctionGraph::describe(double x) const {
  return variable() + " = " + formatNumber(x, 7);
}

Notice FunctionGraph::tooIntricate() const {
  return {"too-intricate",
          "f turns, bends or breaks too often between " + formatNumber(window_.low) + " and " +
              formatNumber(window_.high) + " for every place to be found. Narrow the window.",
          true};
}

Line FunctionGraph::trace(const std::function<double(double)>& function, Interval heights) const {
  const double span = heights.high - heights.low;
  Line line;
  double last = NAN;
  for (const double x : places()) {
    const double y = function(x);
    // A steep stretch passes through the heights between; a pole or a jump does not.
    if (std::abs(y - last) > span / 20) {
      const double share = (function((x + line.x.back()) / 2) - last) / (y - last);
      if (!(share > 0.02 && share < 0.98)) {
        line.x.push_back(NAN);
        line.y.push_back(NAN);
      }
    }
    line.x.push_back(x);
    line.y.push_back(std::abs(y - heights.low) < 1e3 * span ? y : NAN);
    last = y;
  }
  return line;
}

Figure FunctionGraph::figure(int order) const {
  const auto derivative = [&](double x) { return roughDerivative(order, x); };
  Interval heights = heights_;
  if (order > 0) {
    Numbers values = places();
    for (double& value : values) value = derivative(value);
    heights = rangeFor(values);
  }
  const std::string name = std::array{"f", "f′", "f″"}[order];
  return {.id = std::array{"graph", "slope", "curvature"}[order],
          .title = std::array{"The function", "Its slope", "Its second derivative"}[order],
          .description = std::array{"The graph of the function over the window.",
                                    "The derivative: positive where f rises.",
                                    "The second derivative: positive where f is convex."}[order],
          .x = {variable(), Interval{window_.low - width() / 35, window_.high + width() / 35}},
          .y = {name + "(" + variable() + ")", heights},
          .layers = {{"", Rule{0}, kAxisLine}, {name, trace(derivative, heights), {.width = 2.5}}}};
}

Layer FunctionGraph::handle(double x, double y, const char* key, const char* label, Ink ink) const {
  const double margin = (heights_.high - heights_.low) / 25;
  const double height =
      std::clamp(std::isnan(y) ? 0 : y, heights_.low + margin, heights_.high - margin);
  return {"", Handle{x, height, key, label}, {ink}};
}

Values FunctionGraph::dragged(const Action& action) const {
  if (action.arguments.empty()) return {};
  return {{action.name, Numbers{landing(action.arguments[0], window_)}}};
}

calculus::CurveSurvey surveyOf(const FunctionGraph& graph) {
  return {graph.f().curve(), graph.window().low, graph.window().high};
}

}  // namespace converge::calculus_lab
