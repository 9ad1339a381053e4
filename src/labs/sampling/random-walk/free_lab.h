#pragma once

#include "lab/lab.h"
#include "labs/sampling/random-walk/paths.h"
#include "labs/shared/against_theory.h"
#include "numerics/walks/free_walkers.h"

namespace converge::random_walk {

class FreeLab : public CopyableLab<FreeLab> {
 public:
  explicit FreeLab(const Inputs& inputs);

  void step() override;
  void update(const Settings&) override {}
  Status status() const override {
    return walkers_.steps() < length_ ? Status::Running : Status::Finished;
  }
  double pace() const override { return length_ / 11.0; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  bool hasHeavyTails() const { return rules_.law == walks::StepLaw::Cauchy; }
  // Without a variance, the mean square has no error bar.
  walks::Estimate meanSquare() const;
  // What the diffusion equation gives, and what the law gives, after so many steps.
  double diffusiveSquare(double steps) const;
  double diffusiveMedian(double steps) const;
  double expectedMedian(double steps) const;
  // Nearly all walkers are within this of the origin after so many steps.
  double reach(double steps) const;

  Figure cloudFigure() const;
  Figure pathsFigure() const;
  Figure histogramFigure() const;
  Figure meanSquareFigure() const;
  Figure widthFigure() const;

  walks::WalkRules rules_;
  int length_;
  walks::FreeWalkers walkers_;
  Paths xPaths_, yPaths_;
  ErrorBars meanSquares_;
  ErrorBars medians_;
};

}  // namespace converge::random_walk
