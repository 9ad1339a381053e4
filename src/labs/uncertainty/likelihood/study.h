#pragma once

#include <array>
#include <vector>

#include "labs/uncertainty/likelihood/scene.h"
#include "numerics/statistics/running_moments.h"

namespace converge::likelihood {

// The estimates from many experiments of one size.
struct Tally {
  std::size_t size;
  std::array<RunningMoments, fitting::kMostParameters> moments;
  // Experiments whose likelihood had no maximum.
  int failures = 0;

  // The mean of the rest would mislead, so these are NaN after any failure.
  double mean(int k) const { return failures > 0 ? NAN : moments[k].mean(); }
  double spread(int k) const { return failures > 0 ? NAN : moments[k].deviation(); }
  double errorOfMean(int k) const { return spread(k) / std::sqrt(moments[k].count()); }
};

// A run. First the values arrive, and then the whole experiment is repeated on simulated ones.
class Study {
 public:
  struct Stop {
    std::size_t count;
    // NaN where there is no estimate.
    Theta estimate, error;
    double plainMean;
  };

  explicit Study(const Inputs& inputs);

  void step();
  void update(const Settings& settings);
  bool isArriving() const { return now().count < scene_->values.size(); }
  bool hasEnded() const { return !isArriving() && repeats() >= repeatsWanted(); }
  double pace() const;

  const Scene& scene() const { return *scene_; }
  // The parameter in the figures and metrics.
  int shown() const { return shown_; }
  const std::vector<Stop>& stops() const { return stops_; }
  const Stop& now() const { return stops_.back(); }

  int repeats() const { return static_cast<int>(estimates_.size()) + tally_.failures; }
  int repeatsWanted() const;
  bool repeatsAreCut() const { return source_ && repeatsWanted() < repeatsAsked_; }
  const std::vector<Theta>& estimates() const { return estimates_; }
  const Tally& tally() const { return tally_; }
  // Of smaller experiments, for the bias.
  const std::vector<Tally>& ladder() const { return ladder_; }
  // The share of experiments whose error bar reaches the reference.
  double coverage(int k) const { return repeats() > 0 ? covered_[k] / repeats() : NAN; }

 private:
  void arrive();
  void repeat();
  int repeatsPerStep() const;

  std::shared_ptr<const Scene> scene_;
  // Empty where there is nothing to simulate.
  Source source_;
  Random random_;
  int shown_ = 0;
  int repeatsAsked_ = 0;
  std::vector<Stop> stops_;
  std::vector<Theta> estimates_;
  Tally tally_;
  std::vector<Tally> ladder_;
  Theta covered_ = Theta::Zero();
};

}  // namespace converge::likelihood
