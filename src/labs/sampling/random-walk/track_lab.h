#pragma once

#include "labs/sampling/random-walk/track_input.h"
#include "labs/shared/against_theory.h"

namespace converge::random_walk {

// Each step takes in more of the track, and analyses all of it so far.
class TrackLab : public CopyableLab<TrackLab> {
 public:
  explicit TrackLab(const Inputs& inputs);

  void step() override;
  void update(const Settings&) override {}
  Status status() const override { return step_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return static_cast<double>(length_) / 8; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  bool isSimulated() const { return track_->rows.empty(); }
  bool ignoresNoise() const { return noise_ == walks::Noise::Ignored; }
  std::size_t pointsTaken() const;
  // Against the lag, from steps that do not overlap.
  ErrorBars meanSquares() const;
  Notices findings() const;

  Figure trackFigure() const;
  Figure lagFigure() const;
  Figure estimateFigure() const;
  Figure stepsFigure() const;

  walks::Bead bead_;
  walks::Noise noise_;
  std::shared_ptr<const Track> track_;
  std::size_t length_;
  std::size_t step_ = 0;
  std::shared_ptr<const walks::TrackAnalysis> analysis_;
  walks::EstimateTrace trace_;
};

}  // namespace converge::random_walk
