#pragma once

#include "labs/fitting/overfitting/design.h"
#include "numerics/random/generator.h"
#include "numerics/statistics/running_moments.h"

namespace converge::overfitting {

// At each step, measures the wave afresh at the training x and fits every degree to it. Bias and
// variance are averages over those x.
class Repeats {
 public:
  // Degrees up to this are compared, even if a lower one is drawn.
  static constexpr int kLeastTopDegree = 12;

  Repeats(SharedDesign design, const Settings& settings, std::uint32_t seed);

  void step();
  Status status() const { return draws() < wanted_ ? Status::Running : Status::Finished; }
  double expectedSteps() const { return wanted_; }
  bool isQuick() const { return wanted_ * std::pow(design_->degree, 3) * truth_.size() <= 3e7; }

  Report report() const;
  std::vector<Figure> figures() const;
  std::vector<ResultTable> tables(std::size_t maxRows) const;

 private:
  struct Fit {
    Vector weights;
    double intercept = 0;
  };
  struct Budget {
    Numbers degree, bias, variance, total;
  };

  std::int64_t draws() const { return fitted_[0][0].count(); }
  Fit fit(int degree, const Vector& y) const;
  Vector valuesOf(const Fit& fit) const;
  void add(Budget& budget, double bias, double variance) const;
  Budget measured() const;
  Budget predicted() const;
  Figure curvesFigure() const;
  Figure budgetFigure() const;
  Figure settlingFigure() const;

  SharedDesign design_;
  int shownDegree_;
  double lambda_;
  int wanted_;
  Random random_;
  Matrix features_;
  Vector truth_, latestY_;
  // For the degrees from 1.
  std::shared_ptr<const std::vector<least_squares::Ridge>> ridges_;
  Budget exact_;
  // For each degree, the fitted values at each x.
  std::vector<std::vector<RunningMoments>> fitted_;
  // Of the degree that is drawn.
  std::vector<Fit> recent_;
  Fit sum_;
  Numbers varianceSoFar_;
};

}  // namespace converge::overfitting
