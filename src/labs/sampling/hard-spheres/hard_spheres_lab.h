#pragma once

#include "lab/lab.h"
#include "labs/shared/against_theory.h"
#include "numerics/geometry/hard_box.h"

namespace converge::hard_spheres {

enum class Sampler { Sorted, Sequential, Reject, Chain };

// Independent runs of one sampler, whose scatter gives the error bars.
class HardSpheresLab : public CopyableLab<HardSpheresLab> {
 public:
  explicit HardSpheresLab(const Inputs& inputs);

  void step() override;
  void update(const Settings&) override {}
  Status status() const override { return step_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return length_ / 12.0; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  static constexpr std::size_t kRuns = 32;
  static constexpr int kMapSide = 60;

  bool isPairOfRods() const { return box_.dimensions == 1 && box_.count == 2; }
  int burnIn() const { return sampler_ == Sampler::Chain ? length_ / 5 : 0; }
  // Returns whether the centres are now an allowed arrangement.
  bool draw(geometry::Centres& centres);
  void measure(std::size_t run, geometry::Centres centres);
  std::size_t rowsShown() const;
  void keepForFigures(const geometry::Centres& centres);
  bool discsAreCaged() const;

  bool hasFewSamples() const { return nearWallSingly_.count() < 100; }
  bool remembersStart() const;
  // Without an error where the scatter between the runs would understate it.
  walks::Estimate wallShare() const;
  Notices notices() const;
  Figure configurationFigure() const;
  Figure particlesFigure() const;
  Figure densityFigure() const;
  Figure mapFigure() const;
  Figure wallFigure() const;

  geometry::HardBox box_;
  Sampler sampler_;
  double reach_;
  int length_;
  Random random_;
  double exactWallShare_;
  Line exactDensity_;
  std::vector<geometry::Centres> runs_;

  int step_ = 0;
  bool caged_ = false;
  walks::GroupAverages accepted_{kRuns};
  walks::GroupAverages nearWall_{kRuns};
  RunningMoments nearWallSingly_;
  walks::GroupHistogram density_;
  walks::EstimateTrace trace_;
  // The latest arrangements, newest last.
  std::vector<geometry::Centres> recent_;
  Points pairs_{.radius = 1.8};
  std::vector<float> visits_;
};

}  // namespace converge::hard_spheres
