#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "lab/input_error.h"
#include "lab/lab.h"
#include "lab/wording.h"

namespace converge::counting {

inline constexpr Style kTheory{.ink = Ink::Text, .width = 1.5, .theory = true};
inline constexpr double kWidestRate = 20;
inline constexpr double kWidestPart = 100;

std::unique_ptr<Lab> startPascal(const Settings& settings);
std::unique_ptr<Lab> startSelections(const Settings& settings);
std::unique_ptr<Lab> startBinomial(const Settings& settings);
std::unique_ptr<Lab> startStirling(const Settings& settings);
std::unique_ptr<Lab> startExponential(const Settings& settings);
std::unique_ptr<Lab> startProduct(const Settings& settings);
std::unique_ptr<Lab> startRoots(const Settings& settings);

struct Spot {
  double x, y;
};

// Where a handle was dragged to, or a figure clicked.
inline Spot spotOf(const Action& action) {
  const auto& numbers = action.arguments;
  if (numbers.size() == 2 && std::isfinite(numbers[0] + numbers[1]))
    return {numbers[0], numbers[1]};
  throw InputError("The action " + quoted(action.name) + " needs two numbers.");
}

inline int nearestWhole(double value, int low, int high) {
  return static_cast<int>(std::clamp<double>(std::round(value), low, high));
}

template <class Mark>
void append(Mark& mark, double x, double y) {
  mark.x.push_back(x);
  mark.y.push_back(y);
}

// "C(5, 2)"
inline std::string called(const char* function, int n, int k) {
  return function + ("(" + std::to_string(n)) + ", " + std::to_string(k) + ")";
}

}  // namespace converge::counting
