#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "labs/sampling/mcmc/model.h"
#include "numerics/sampling/chain_set.h"
#include "numerics/sampling/estimator.h"

namespace converge::mcmc {

// All that has been seen since the statistics last started.
struct Record {
  // The step of the run at which they started, and the steps since, burn-in included.
  std::int64_t origin = 0;
  std::int64_t steps = 0;
  // By axis, from the position at the origin on.
  std::vector<ThinnedDraws> path;
  // Of the burn-in while it lasts, and then of what follows it.
  sampling::Tally tally;

  // The rest counts only what follows the burn-in.
  std::int64_t drawsPerChain = 0;
  std::vector<sampling::Estimator> estimators;  // by quantity

  double draws() const { return static_cast<double>(drawsPerChain) * tally.moves.size(); }
  // Calls visit(position, step) for the places of one chain that are still on record.
  void visitPath(std::size_t chain, auto visit) const {
    sampling::Position at(path.size());
    for (std::size_t i = 0; i < pathLength(); ++i) {
      for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] = path[axis].kept()[chain][i];
      visit(at, static_cast<std::int64_t>(i) * path.front().stride());
    }
  }
  std::size_t pathLength() const { return path.front().kept().front().size(); }
};

// The chains, their schedule and their record.
class Experiment {
 public:
  explicit Experiment(const Inputs& inputs);

  void step();
  // A change to how the chains move lets them go on from where they are, with a new record.
  void update(const Settings& settings);

  const Settings& settings() const { return settings_; }
  const Model& model() const { return *model_; }
  const Theory& theory() const { return *theory_; }
  const sampling::ChainSet& chains() const { return chains_; }
  const Record& record() const { return record_; }

  std::int64_t burnIn() const { return plan_.burnIn; }
  bool hasEnded() const { return record_.steps >= length_; }
  double temperature() const { return plan_.temperature; }
  // Above the temperature while the chains anneal.
  double presentTemperature() const { return ladder_.front().temperature; }

 private:
  // The live settings that shape the draws.
  struct Plan {
    explicit Plan(const Settings& settings);
    bool operator==(const Plan&) const = default;

    double temperature;
    double stepSize;
    double hottestRung;
    double annealFrom;
    std::int64_t burnIn;
  };

  void startRecord();
  void setLadder();
  void recordPath();
  void recordDraws();

  Settings settings_;
  Plan plan_;
  std::int64_t length_;
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Theory> theory_;
  sampling::ChainSet chains_;
  std::vector<sampling::Tuning> ladder_;
  Record record_;
  // The chains' present coordinates, axis by axis, and room for one more number from each.
  std::vector<Numbers> coordinates_;
  Numbers values_;
};

}  // namespace converge::mcmc
