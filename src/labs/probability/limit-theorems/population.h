#pragma once

#include <memory>

#include "lab/lab.h"
#include "numerics/probability/batches.h"
#include "numerics/probability/law.h"

namespace converge::probability {

// What is drawn from: a stock law, or the rows of a column with equal chances.
struct Population {
  StickyDraws::Draw fresh;
  double rho = 0;
  LawMoments moments;
  // The mean and the deviation or, where they do not exist, the median and half the interquartile
  // range.
  double centre = 0;
  double scale = 1;
  // 1 where all values are whole numbers, and otherwise 0.
  double spacing = 0;
  // Empty for a law.
  Numbers values;
  std::string unit = "x";
  Figure picture;
  // What every experiment says of it.
  Report remarks;

  bool hasVariance() const;
  // σ/√n, which takes the draws to be independent.
  double standardError(double n) const;
  // The deviation of a mean of n draws, with their correlation.
  double spreadOfMean(double n) const;
  Numbers batch(int n, Random& random) const;
  // The picture, with these values along its foot.
  Figure pictureWith(const std::string& name, const Numbers& marked) const;
};

std::shared_ptr<const Population> chosenPopulation(const Inputs& inputs);

// What the experiments have in common: they draw from a population, up to a length.
class Drawing : public Lab {
 public:
  explicit Drawing(const Inputs& inputs);

  void update(const Settings& settings) override { length_ = settings.integer("length"); }
  Status status() const override { return taken_ < length_ ? Status::Running : Status::Finished; }
  double pace() const override;
  std::vector<ResultTable> tables(std::size_t /*maxRows*/) const override { return {}; }

 protected:
  // Counts a step, and says whether a curve on a logarithmic axis needs a point there.
  bool countStep();

  std::shared_ptr<const Population> population_;
  Random random_;
  std::int64_t taken_ = 0;

 private:
  std::int64_t length_;
  std::int64_t nextPoint_ = 1;
};

std::unique_ptr<Lab> startRunningMeans(const Inputs& inputs);
std::unique_ptr<Lab> startBatchMeans(const Inputs& inputs);
std::unique_ptr<Lab> startVarianceDivisors(const Inputs& inputs);
std::unique_ptr<Lab> startBootstrap(const Inputs& inputs);

}  // namespace converge::probability
