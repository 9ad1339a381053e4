#pragma once

#include <memory>

#include "labs/probability/max-entropy/fit.h"
#include "numerics/statistics/running_moments.h"

namespace converge::max_entropy {

// Draws a new row at each step, from the Gaussian fitted to a table.
class GenerativeLab : public CopyableLab<GenerativeLab> {
 public:
  explicit GenerativeLab(const Inputs& inputs);

  double prepare() override;
  void step() override;
  void update(const Settings& settings) override { length_ = settings.integer("samples"); }
  Status status() const override { return count_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override { return 3 + 0.6 * count_; }
  Report report() const override;
  std::vector<Figure> figures() const override;
  std::vector<ResultTable> tables(std::size_t maxRows) const override;

 private:
  static constexpr std::size_t kPictures = 20;

  ResultTable columnTable() const;
  Figure samplePictures() const;
  Figure scatterFigure() const;
  Figure marginalFigure() const;
  Figure varianceFigure() const;

  std::optional<Fit> preparing_;
  std::shared_ptr<const Fit> fit_;
  int length_;
  int count_ = 0;
  // Of each standardised variable.
  std::vector<RunningMoments> moments_;
  // Of ‖x − μ‖², as a share of the total variance.
  RunningMoments spread_;
  RunningMoments outside_;
  std::array<Numbers, 2> shownValues_;
  // The spread and its error, at counts that are evenly spaced on a log axis.
  Band progress_;
  // The samples at those counts take turns on the sheet.
  std::vector<std::pair<int, Numbers>> pictures_;
};

}  // namespace converge::max_entropy
