#pragma once

#include "lab/lab.h"
#include "labs/shared/against_theory.h"
#include "numerics/geometry/ball.h"

namespace converge::monte_carlo {

// Rejection and Markov chains, side by side in every dimension up to d.
class BallLab : public CopyableLab<BallLab> {
 public:
  // The chains forget their common start within a few sweeps.
  static constexpr int kBurnIn = 30;

  explicit BallLab(const Inputs& inputs);

  void step() override;
  void update(const Settings&) override {}
  Status status() const override { return step_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return length_ / 10.0; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  struct Rung {
    std::vector<geometry::BallWalker> walkers;
    walks::GroupAverages chords;
    RunningMoments acceptance;
    // Of rejection sampling.
    double hits = 0;
  };

  int dimension() const { return static_cast<int>(rungs_.size()); }
  void measureShape();

  // Against the dimension. Rejection gives no estimate where it has had no hit.
  ErrorBars volumesByChains() const;
  ErrorBars volumesByRejection() const;

  Figure shareFigure() const;
  Figure shellFigure() const;
  Figure angleFigure() const;
  Figure acceptanceFigure() const;
  Figure volumeFigure() const;

  int length_;
  double shell_;
  std::size_t chains_;
  Random random_;
  // One for each dimension from 1.
  std::vector<Rung> rungs_;

  int step_ = 0;
  double tries_ = 0;
  walks::GroupAverages inShell_;
  walks::GroupAverages squaredCosines_;
  Histogram radii_;
  Histogram angles_;
};

}  // namespace converge::monte_carlo
