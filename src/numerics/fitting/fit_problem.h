#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "numerics/fitting/rehearsal.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge::fitting {

// A model f(θ, x). Its arguments are the parameters θ, then the inputs x.
class Curve {
 public:
  virtual ~Curve() = default;
  virtual double value(std::span<const double> arguments) const = 0;
  virtual void gradient(std::span<const double> arguments, std::span<double> slopes) const = 0;
};

struct Observations {
  std::vector<std::vector<double>> inputs;
  std::vector<double> y;
  // Positive. Without them, every point has the error 1.
  std::vector<double> errors;
  // Those of the first input, if it has any.
  std::vector<double> errorsOfX;
  // y is a Poisson count, of which the curve is the mean.
  bool counts = false;

  Observations only(std::span<const std::size_t> rows) const;
};

// Near θ, the cost at θ + δ is cost − ‖r‖² + ‖r − Jδ‖².
struct Linearisation {
  double cost = 0;
  Vector residuals;
  Matrix jacobian;
  // What rounding can do to the length of r, and to the cost.
  double residualRounding = 0;
  double costRounding = 0;
};

// The cost of a curve: −2 log likelihood, counted from that of a curve through every point. That is
// χ² for Gaussian errors, and the deviance for counts. It is +∞ where the curve has no value.
class FitProblem {
 public:
  // The nearest place on the curve has to be sought for such a point.
  static constexpr std::size_t kEffortOfErrorInX = 10;

  FitProblem(std::shared_ptr<const Curve> curve, Observations observations);

  // The same curve on other data.
  FitProblem on(Observations observations) const { return {curve_, std::move(observations)}; }
  const Observations& observations() const { return data_; }
  std::size_t rows() const { return data_.y.size(); }
  // What an evaluation costs, in plain points.
  std::size_t effortOfRow() const { return data_.errorsOfX.empty() ? 1 : kEffortOfErrorInX; }
  std::size_t effort() const { return rows() * effortOfRow(); }
  // Errors in x become errors in y, by the slopes at θ. Near θ, the cost is all but the same.
  FitProblem withErrorsInYAlone(const Vector& theta) const;

  double cost(const Vector& theta) const;
  Linearisation linearise(const Vector& theta, RowRange range) const;
  // The curve at every point.
  std::vector<double> predictions(const Vector& theta) const { return atEachRow(theta, false); }
  // In errors.
  std::vector<double> residuals(const Vector& theta) const { return atEachRow(theta, true); }

 private:
  // What one point adds. Its row of J is the weight times the curve's gradient.
  struct Term {
    double cost = INFINITY;
    double residual = NAN;
    double weight = NAN;
  };

  static Term countTerm(double count, double mean);
  Term term(std::size_t row, std::span<double> arguments, std::span<double> slopes) const;
  Term nearestPointTerm(std::size_t row, std::span<double> arguments,
                        std::span<double> slopes) const;
  std::vector<double> atEachRow(const Vector& theta, bool residual) const;
  std::vector<double> argumentsFor(const Vector& theta) const;
  void moveTo(std::size_t row, std::span<double> arguments) const;

  std::shared_ptr<const Curve> curve_;
  Observations data_;
};

// The chance that a right model, with so many fitted parameters, leaves a greater deviance. Unlike
// the χ² law, it holds for low counts too. NaN where the counts are too few to tell.
double devianceUpperTail(double deviance, std::span<const double> means, double fitted);

}  // namespace converge::fitting
