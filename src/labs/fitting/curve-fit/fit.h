#pragma once

#include <memory>
#include <optional>

#include "lab/history.h"
#include "labs/fitting/curve-fit/outcome.h"
#include "numerics/fitting/posterior_sampler.h"

namespace converge::curve_fit {

// A run, from its start. It lowers the cost, then finds the limits of each parameter and the
// contours of two, and then samples the posterior if that is asked for.
class Fit {
 public:
  enum class Stage { Fitting, Tracing, Sampling, Ended, Diverged };

  struct Record {
    Vector at;
    double cost, damping;
  };

  struct Marginal {
    double mean, deviation, mcse;
    RankDiagnostics diagnostics;
  };

  Fit(std::shared_ptr<const Scene> scene, const Inputs& inputs, Vector start,
      fitting::Point lowest);

  void step();
  void update(const Settings& settings);

  Stage stage() const;
  Status status() const;
  double pace() const;

  const Scene& scene() const { return *scene_; }
  const Settings& settings() const { return settings_; }
  bool usesDescent() const { return settings_.text("method") == "descent"; }
  const Vector& start() const { return start_; }
  const fitting::Point& lowest() const { return lowest_; }
  const fitting::Minimiser& minimiser() const { return minimiser_; }
  const Vector& at() const { return minimiser_.point().at; }
  const History<Record>& history() const { return history_; }
  // Null while fitting, and after divergence.
  const Outcome* outcome() const { return outcome_ ? &*outcome_ : nullptr; }
  std::vector<Estimate> estimates() const;
  // Null unless the posterior is asked for, and has been begun.
  const fitting::PosteriorSampler* sampler() const;
  // For each free parameter, once the sampler has ended.
  const std::vector<Marginal>& marginals() const { return marginals_; }
  bool posteriorHasSettled() const;
  // The two parameters whose plane is drawn: those of `pair`, or else the least linear. It has
  // fewer if fewer are free.
  const Indexes& shownPair() const { return shownPair_; }

 private:
  bool hasConverged() const { return minimiser_.hasConverged(settings_.number("tolerance")); }
  bool hasBlownUp() const;
  bool wantsPosterior() const;
  int drawsPerStep() const;
  void trace();
  void sample();
  void settle();

  std::shared_ptr<const Scene> scene_;
  Settings settings_;
  Indexes shownPair_;
  std::uint32_t seed_;
  Vector start_;
  fitting::Point lowest_;
  fitting::Minimiser minimiser_;
  History<Record> history_{256};
  std::optional<Outcome> outcome_;
  std::optional<fitting::PosteriorSampler> sampler_;
  std::vector<Marginal> marginals_;
};

}  // namespace converge::curve_fit
