#pragma once

#include <memory>
#include <optional>

#include "lab/lab.h"
#include "labs/fitting/curve-fit/fit_data.h"
#include "labs/fitting/curve-fit/model.h"

namespace converge::curve_fit {

// ln y = ln a + b ln x, fitted as a line.
struct LogLine {
  double exponent, exponentError;
  double centre, height;

  double operator()(double x) const { return std::exp(height + exponent * (std::log(x) - centre)); }
};

// What stays the same throughout a run.
struct Scene {
  std::shared_ptr<const Model> model;
  FitData data;
  fitting::FitProblem problem;
  // At most a few hundred of the points, on which starts are sought.
  fitting::FitProblem sample;
  fitting::Freedom freedom;
  // The values in `start` and `fixed`, and NaN for the rest.
  Vector given;
  // Empty unless the data was simulated from this model.
  Vector truth;
  std::optional<LogLine> logLine;
  // Where x is counted from, if not from zero.
  double origin = 0;

  const Names& names() const { return model->parameters(); }
  const Numbers& x() const { return data.observations.inputs.front(); }
  bool isFree(Index parameter) const { return std::ranges::count(freedom.free, parameter) > 0; }
  // The free parameters. Those in which the model is not linear come first, as what a fit is
  // usually for.
  Indexes byInterest() const;
  // "χ²", "deviance" or "sum of squares"
  std::string costName() const;
  // The same within a sentence, with its article.
  std::string theCost() const { return costName() == "χ²" ? "χ²" : "the " + costName(); }
  // "A=80, tau=2.5". Fixed parameters are included, since `fixed` may leave their values to
  // `start`.
  std::string startText(const Vector& at, int digits) const;
};

// Throws an InputError.
std::shared_ptr<const Scene> makeScene(const Inputs& inputs);

// With so many significant digits, in the form that a program reads.
std::string plainNumber(double value, int digits);

}  // namespace converge::curve_fit
