#pragma once

#include <map>
#include <memory>
#include <span>

#include "lab/lab.h"
#include "labs/shared/fit_columns.h"
#include "numerics/least_squares/power_basis.h"

namespace converge::regression {

// Row, x and y of each point that the student has dragged, with rows counted from 1.
inline constexpr const char* kMovedKey = "moved";

// Some rows of the data. Without error bars, each sigma is 1.
struct Sample {
  Rows rows;
  Numbers x, y, sigma;  // x row by row

  std::span<const double> xOf(std::size_t i) const {
    const auto width = x.size() / y.size();
    return std::span(x).subspan(i * width, width);
  }
};

// The data and the model that the settings ask for. Its constructor throws an InputError.
struct Problem {
  explicit Problem(const Inputs& inputs);

  Sample gather(std::span<const std::uint32_t> some) const;
  bool weighted() const { return columns.sigma != nullptr; }
  bool hasOneX() const { return columns.x.size() == 1; }
  bool isLine() const { return hasOneX() && degree == 1; }
  // The place of the first term that is not the intercept.
  std::size_t firstSlope() const { return basis->hasIntercept() ? 1 : 0; }
  // NaN unless the data is simulated and the model can hold its law.
  double trueCoefficient(std::size_t term) const;

  SharedTable table;
  FitColumns columns;
  Rows rows;
  std::map<std::uint32_t, std::pair<double, double>> moved;
  int degree;
  std::shared_ptr<const least_squares::PowerBasis> basis;
  Names terms;
  // The law of simulated data, in powers of x.
  Numbers truth;

  Sample drawn, excluded;
  // These hold the points as they were before any was dragged, with a margin.
  Interval xRange, yRange;
  Notices notices;
};

double polynomialAt(const Numbers& coefficients, double x);

}  // namespace converge::regression
