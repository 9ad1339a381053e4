#pragma once

#include <functional>
#include <string>

#include "lab/lab.h"
#include "labs/foundations/calculus/exact_function.h"

namespace converge::calculus_lab {

// The typed function of one variable, over its window.
class FunctionGraph {
 public:
  explicit FunctionGraph(const Settings& settings);

  const ExactFunction& f() const { return f_; }
  const std::string& variable() const { return f_.rough().variables()[0]; }
  Interval window() const { return window_; }
  double width() const { return window_.high - window_.low; }
  // The heights that are shown.
  Interval heights() const { return heights_; }

  // "x = 1.5"
  std::string describe(double x) const;
  Notice tooIntricate() const;

  // Broken at poles, and cut off far above and below the heights.
  Line trace(const std::function<double(double)>& function, Interval heights) const;
  // The graph of f, or of its first or second derivative, with its axes.
  Figure figure(int order = 0) const;
  // A handle that stays in sight.
  Layer handle(double x, double y, const char* key, const char* label, Ink ink) const;
  // A drag along the x axis.
  Values dragged(const Action& action) const;

 private:
  double roughDerivative(int order, double x) const;
  Numbers places() const;

  ExactFunction f_;
  Interval window_;
  Interval heights_;
};

// A topic that surveys the window before it shows anything.
calculus::CurveSurvey surveyOf(const FunctionGraph& graph);

}  // namespace converge::calculus_lab
