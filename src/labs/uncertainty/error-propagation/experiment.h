#pragma once

#include <memory>
#include <optional>

#include "formula/linearisation.h"
#include "lab/computed_columns.h"
#include "labs/uncertainty/error-propagation/problem.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/sorted_sample.h"

namespace converge::propagation {

// The share of a Gaussian that lies below its mean less one deviation.
inline constexpr double kOneSigmaTail = 0.15865525393145707;
inline constexpr int kBins = 72;

// First-order propagation for one row. NaN where there is none.
struct Estimate {
  double value = 0;
  double sigma = 0;
  double worstCase = 0;
};

// What the draws so far say.
struct Spread {
  double mean = 0;
  double sigma = 0, sigmaError = 0;
  // Of the draws, the share that has no value, and the share within the first-order error bar.
  double undefined = 0;
  double covered = 0;
  // A few far draws decide the mean and the deviation, which are then NaN.
  bool heavyTails = false;
  // The draws differ from the first-order Gaussian by more than chance.
  bool notLinear = false;
};

// First-order errors for every row, and Monte Carlo draws for the chosen one. A step is a draw.
class Experiment {
 public:
  struct RowResults {
    std::vector<Estimate> estimates;  // one for each of the problem's rows
    ErrorRemarks remarks;
    Rows missing;
  };
  struct Trace {
    Numbers draws, sigma;
    // The first draws of each input, in turn.
    Numbers inputs;
  };

  explicit Experiment(const Inputs& inputs);

  double prepare();
  void step();
  void update(const Settings& settings);

  const Settings& settings() const { return settings_; }
  const Problem& problem() const { return *problem_; }
  const RowResults& rowResults() const { return *rowResults_; }

  // The rest describe the chosen row, with its errors scaled.
  std::uint32_t row() const { return row_; }
  double errorScale() const;
  const formula::Linearisation& result() const { return result_; }
  const Numbers& inputErrors() const { return errors_; }
  const Numbers& contributions() const { return contributions_; }
  const Estimate& estimate() const { return estimate_; }

  std::size_t draws() const { return draws_; }
  bool hasEnded() const { return static_cast<double>(draws_) >= length_; }
  const SortedSample& sample() const { return sample_; }
  const Spread& spread() const;
  const Trace& trace() const { return trace_; }
  // Where the histogram lies, and the share of all draws that its tallest bar will hold.
  Interval range() const { return range_; }
  double tallestShare() const { return tallestShare_; }

 private:
  Estimate linearise(std::uint32_t row);
  void chooseRow();
  void beginDrawing();
  void survey();
  double drawValue(Random& random);

  Settings settings_;
  std::uint32_t seed_;
  double length_;
  std::shared_ptr<const Problem> problem_;
  // Fixed once prepared.
  std::shared_ptr<RowResults> rowResults_ = std::make_shared<RowResults>();
  formula::Linearisation result_;

  std::uint32_t row_ = 0;
  Numbers errors_, contributions_, shifts_;
  Estimate estimate_;
  Interval range_;
  double tallestShare_ = 1;

  Random random_;
  std::size_t draws_ = 0;
  SortedSample sample_;
  // Of the distance from the value, in widths of the range, so that no square overflows.
  RunningMoments moments_;
  Trace trace_;
  mutable std::optional<Spread> spread_;
};

}  // namespace converge::propagation
