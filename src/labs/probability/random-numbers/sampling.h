#pragma once

#include <optional>

#include "lab/lab.h"
#include "numerics/probability/samplers.h"
#include "numerics/probability/uniformity.h"
#include "numerics/statistics/running_moments.h"

namespace converge::probability {

class Sampling : public CopyableLab<Sampling> {
 public:
  explicit Sampling(const Inputs& inputs);

  void step() override;
  void update(const Settings& settings) override { length_ = settings.integer("draws"); }
  Status status() const override { return taken_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override;
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  enum class Method { Inverse, BoxMuller, Rejection };

  // One step: the uniform numbers that went in, and the point that came out.
  struct Draw {
    Pair uniforms{NAN, NAN};
    Pair point{NAN, NAN};
    bool accepted = true;
  };

  Draw draw();
  void keep(double sample);
  std::string sentence() const;

  Figure inverseFigure() const;
  Figure planeFigure() const;
  Figure squareFigure() const;
  Figure rejectionFigure() const;
  Points boxMullerPoints(Pair Draw::* which) const;

  Method method_;
  std::shared_ptr<const Law> law_;
  std::optional<RejectionSampler> rejection_;
  bool envelopeTooLow_ = false;
  Random random_;
  // Spreads a discrete sample over its step of the cumulative function, for the test.
  Random jitter_;
  Histogram histogram_;
  UniformityTest test_;
  RunningMoments moments_;
  std::vector<Draw> firstDraws_;
  Numbers firstSamples_;
  Draw latest_;
  std::int64_t taken_ = 0;
  std::int64_t length_;
};

}  // namespace converge::probability
