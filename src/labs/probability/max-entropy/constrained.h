#pragma once

#include "lab/history.h"
#include "lab/lab.h"
#include "labs/probability/max-entropy/problem.h"

namespace converge::max_entropy {

// The multipliers of one variable's law, on their way to meeting the constraints.
class ConstrainedLab : public CopyableLab<ConstrainedLab> {
 public:
  // In the units of x: ρ = exp(λ₁x + λ₂(x − μ)²)/Z.
  struct Record {
    double linear = 0;
    double quadratic = 0;
    double entropy = 0;
    double violation = 0;
  };

  explicit ConstrainedLab(const Settings& settings);

  void step() override;
  void update(const Settings& settings) override { rate_ = settings.number("rate"); }
  Status status() const override;
  double pace() const override;
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  Record now() const;
  // NaN where there is no closed form.
  Record exact() const;
  std::string sentence() const;
  Notices notices() const;

  // The levels, or a grid over the part of the range that matters.
  Numbers places() const;
  Numbers densities(const Numbers& places) const;
  Figure lawFigure(bool logarithmic) const;
  Figure multiplierFigure() const;
  Figure entropyFigure() const;
  Figure violationFigure() const;

  Problem problem_;
  MultiplierSearch search_;
  double rate_;
  int steps_ = 0;
  History<Record> history_;
};

}  // namespace converge::max_entropy
