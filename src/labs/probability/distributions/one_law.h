#pragma once

#include <optional>

#include "lab/lab.h"
#include "numerics/probability/from_normals.h"
#include "numerics/probability/law.h"
#include "numerics/statistics/histogram.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/sorted_sample.h"

namespace converge::probability {

class OneLaw : public CopyableLab<OneLaw> {
 public:
  explicit OneLaw(const Inputs& inputs);

  void step() override;
  void update(const Settings& settings) override;
  Status status() const override;
  double pace() const override;
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;
  Values act(const Action& action) const override;

 private:
  static constexpr int kMostNormals = 100;
  // Further out, the incomplete beta function may lose its digits or give 0.
  static constexpr double kLeastTail = 1e-240;

  // How many normals a draw is made of; 0 for the laws that are not built from them.
  int normalsNeeded() const;
  bool isBuilt() const { return normalsNeeded() > 0 && normalsNeeded() <= kMostNormals; }
  double draw();
  double tailEnd(const Settings& settings, const char* key, double probability) const;
  bool underflowsAt(double x) const;
  // A probability or the density at x, or NaN where it is too small to be trusted.
  double trusted(double (StockLaw::*function)(double) const, double x) const;
  Notices notices() const;

  Figure mainFigure() const;
  Figure cumulativeFigure() const;
  Figure tailsFigure() const;
  Figure generatingFigure() const;
  Figure normalsFigure() const;

  Settings settings_;
  SharedLaw law_;
  Random random_;
  Histogram histogram_;
  SortedSample sorted_;
  RunningMoments moments_;
  BuiltDraw built_;
  double latest_ = NAN;
  double lower_ = 0;
  double upper_ = 0;
  std::int64_t length_ = 0;
  // The exact M(t), and the sum of exp(tX) over the samples at the same t.
  Line generating_;
  Numbers exponentials_;
};

}  // namespace converge::probability
