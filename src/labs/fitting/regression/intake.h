#pragma once

#include "lab/history.h"
#include "labs/fitting/regression/fit.h"

namespace converge::regression {

// Takes the rows into the factorisation, a few at each step, and keeps the fit to those so far.
class Intake {
 public:
  struct Estimate {
    double value, error;
  };

  explicit Intake(const Inputs& inputs);

  void step();
  std::size_t steps() const { return (fit_.rows + batch_ - 1) / batch_; }
  std::size_t totalSteps() const { return (fit_.problem->rows.size() + batch_ - 1) / batch_; }
  // Whether all the steps together take no longer than a moment.
  bool isQuick() const;

  const Fit& fit() const { return fit_; }
  // The highest power of a single x, or else the first x.
  std::size_t followedTerm() const;
  // Of that term, by the number of rows.
  const History<Estimate>& history() const { return history_; }

 private:
  double workPerRow() const;

  Fit fit_;
  least_squares::RowFactor factor_;
  std::size_t batch_;
  History<Estimate> history_;
};

}  // namespace converge::regression
