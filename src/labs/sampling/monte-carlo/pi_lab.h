#pragma once

#include <numbers>

#include "lab/lab.h"
#include "labs/shared/against_theory.h"
#include "numerics/geometry/square_walk.h"

namespace converge::monte_carlo {

// The deviation of one independent point's estimate, which is 0 or 4.
inline double pointDeviation() { return std::sqrt(std::numbers::pi * (4 - std::numbers::pi)); }

// Independent runs that each estimate π as four times their share of points in the circle.
class PiLab : public CopyableLab<PiLab> {
 public:
  explicit PiLab(const Inputs& inputs);

  void step() override;
  void update(const Settings&) override {}
  Status status() const override { return step_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return length_ / 12.0; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  bool uses(geometry::Boundary boundary) const { return isChain_ && walk_.boundary == boundary; }
  void record();

  // Of all runs together.
  walks::Estimate naivePi() const;
  walks::Estimate quotedPi() const;
  double correlationTime() const;
  // Each run's estimate, with the error that independent points would give it.
  ErrorBars naiveRuns() const;
  Notices notices() const;

  Figure pointsFigure() const;
  Figure estimateFigure() const;
  Figure errorFigure() const;
  Figure runsFigure() const;
  Figure densityFigure() const;

  bool isChain_;
  bool quotesNaive_;
  int length_;
  geometry::SquareWalk walk_;
  double redrawnPi_;
  std::vector<Random> streams_;
  std::vector<geometry::Point> places_;

  int step_ = 0;
  double accepted_ = 0;
  walks::GroupAverages estimates_;
  walks::GroupHistogram density_;
  walks::EstimateTrace trace_;
  // The root mean square miss of one run, against the step.
  Line misses_;
  Points drawn_;
  Line trail_;
};

}  // namespace converge::monte_carlo
