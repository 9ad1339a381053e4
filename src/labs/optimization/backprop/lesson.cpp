#include "labs/optimization/backprop/lesson.h"

#include <algorithm>
#include <cmath>

#include "formula/names.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "numerics/optimization/factorizations.h"

namespace converge::backprop {
namespace {

Numbers startingPoint(Numbers given, const Names& variables) {
  if (given.empty()) {
    for (std::size_t j = 1; j <= variables.size(); ++j) given.push_back(0.5 * j);
  }
  if (given.size() == variables.size()) return given;
  throw InputError("The point has " + formatCount(given.size(), "number") +
                   ", but the formula has " + formatCount(variables.size(), "variable") + ": " +
                   formatList(variables, kMostVariables) + ".");
}

std::vector<bool> fixedVariables(const Names& names, const Names& variables) {
  std::vector<bool> fixed(variables.size());
  for (const auto& name : names) {
    const auto found = std::ranges::find(variables, formula::symbolOf(name), formula::symbolOf);
    if (found == variables.end()) {
      throw InputError("The formula has no variable " + quoted(name) + " to hold fixed. It has " +
                       formatList(variables, kMostVariables) + ".");
    }
    fixed[found - variables.begin()] = true;
  }
  return fixed;
}

}  // namespace

Lesson::Lesson(const Inputs& inputs)
    : settings_(inputs.settings),
      graph_(std::make_shared<const ComputationGraph>(typedFunction(settings_.text("formula")))),
      layout_(std::make_shared<const GraphLayout>(*graph_)),
      start_(startingPoint(settings_.numbers("point"), graph_->function.variables())),
      point_(start_),
      fixed_(fixedVariables(settings_.names("fixed"), graph_->function.variables())),
      first_(*graph_, start_) {}

void Lesson::step() {
  if (!first_.isDone()) return first_.step();
  if (check_) return train();
  check_ = std::make_shared<const CheckCurve>(graph_->function, start_, gradientOf(first_));
  values_.add(0, first_.value(graph_->output));
}

// x ← x − γ ∂f/∂x
void Lesson::train() {
  for (std::size_t j = 0; j < point_.size(); ++j) {
    if (!fixed_[j]) point_[j] -= settings_.number("learning_rate") * latest().derivative(j);
  }
  trained_.emplace(*graph_, point_);
  trained_->finish();
  values_.add(++updates_, trained_->value(graph_->output));
  ending_ = judge();
}

// A gradient also vanishes at a saddle and on a plateau. The curvature tells those from a minimum.
Ending Lesson::judge() const {
  const double slope = slopeOf(latest());
  if (!(slope < 1e30 * (1 + slopeOf(first_)))) return Ending::Diverged;
  if (slope > 1e-8 * slopeOf(first_) && slope > 1e-12) return Ending::None;

  const Index count = std::ssize(point_);
  Matrix hessian(count, count);
  graph_->function.hessian(point_, std::span(hessian.data(), hessian.size()));
  Vector gradient(count);
  for (Index j = 0; j < count; ++j) {
    gradient[j] = fixed_[j] ? 0 : latest().derivative(j);
    for (Index k = 0; k < count && fixed_[j]; ++k) hessian(j, k) = hessian(k, j) = 0;
  }
  const Vector bends = optimization::eigenvalues(hessian);
  if (!(bends[count - 1] > 0 && bends[0] > -1e-6 * bends[count - 1])) return Ending::NoMinimum;
  const Vector remaining = optimization::solveSymmetric(hessian, gradient);
  for (Index j = 0; j < count; ++j) {
    if (std::abs(remaining[j]) > 1e-7 * scaleOf(j)) return Ending::None;
  }
  const bool hasFlatWay = bends[std::ranges::count(fixed_, true)] < 1e-6 * bends[count - 1];
  return hasFlatWay && fallsNearby() ? Ending::NoMinimum : Ending::Minimum;
}

// Where the curvature is 0 it cannot tell a valley from a ledge, such as that of x² + y³. Short
// moves of one variable, or of two, look for a fall that the slope does not explain.
bool Lesson::fallsNearby() const {
  const double value = latest().value(graph_->output);
  const double rounding = 1e-13 * std::max(std::abs(value), std::abs(first_.value(graph_->output)));
  const auto fallsAlong = [&](std::size_t j, std::size_t k) {
    for (const double first : {-1e-3, 1e-3}) {
      for (const double second : {-1e-3, 1e-3}) {
        Numbers near = point_;
        near[j] += first * scaleOf(j);
        near[k] += second * scaleOf(k);
        const double explained = first * scaleOf(j) * latest().derivative(j) +
                                 second * scaleOf(k) * latest().derivative(k);
        if (graph_->function.value(near) < value - std::abs(explained) - rounding) return true;
      }
    }
    return false;
  };
  for (std::size_t j = 0; j < point_.size(); ++j) {
    for (std::size_t k = 0; k <= j; ++k) {
      if (!fixed_[j] && !fixed_[k] && fallsAlong(j, k)) return true;
    }
  }
  return false;
}

double Lesson::scaleOf(std::size_t variable) const {
  const double start = std::abs(start_[variable]);
  return std::max(std::abs(point_[variable]), start == 0 ? 1 : std::min(start, 1.0));
}

// The length of the gradient in the variables that are trained.
double Lesson::slopeOf(const Sweep& sweep) const {
  const auto gradient = gradientOf(sweep);
  double length = sweep.hasFailed() ? NAN : 0;
  for (std::size_t j = 0; j < gradient.size(); ++j) {
    if (!fixed_[j]) length = std::hypot(length, gradient[j]);
  }
  return length;
}

Numbers Lesson::gradientOf(const Sweep& sweep) const {
  Numbers gradient;
  for (std::size_t j = 0; j < graph_->variables(); ++j) {
    const bool known = sweep.isSettled(j) && std::isfinite(sweep.derivative(j));
    gradient.push_back(known ? sweep.derivative(j) : NAN);
  }
  return gradient;
}

Numbers Lesson::differences() const {
  if (!check_) return Numbers(start_.size(), NAN);
  return centralDifferences(graph_->function, start_, settings_.number("difference_step"));
}

Status Lesson::status() const {
  if (first_.hasFailed()) return Status::Finished;
  if (!check_) return Status::Running;
  if (ending_ == Ending::Minimum) return Status::Converged;
  if (ending_ == Ending::Diverged) return Status::Diverged;
  const bool trains = settings_.flag("train") && ending_ == Ending::None &&
                      updates_ < settings_.integer("max_updates") && !std::isnan(slopeOf(first_));
  return trains ? Status::Running : Status::Finished;
}

double Lesson::pace() const {
  if (check_ && settings_.flag("train")) return 60;
  return std::max(0.7, std::ssize(graph_->operations) / 5.0);
}

}  // namespace converge::backprop
