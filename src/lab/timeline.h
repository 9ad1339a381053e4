#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lab/run.h"

namespace converge {

// Live parameters that took new values once the run had reached a step.
struct Change {
  std::int64_t step = 0;
  Values values;
};

// A run that can go back. It logs live changes and keeps thinned checkpoints, so that any earlier
// step comes out again exactly as it was. The view is no part of the past, and stays as it is.
class Timeline {
 public:
  // Throws an InputError unless the changes are of live parameters, at rising steps.
  Timeline(const LabDeclaration& declaration, Inputs inputs, std::vector<Change> changes = {});

  double prepare();
  bool anticipate() { return run_.anticipate(); }
  // Makes the logged changes as it comes to them. Returns the steps taken.
  std::int64_t advance(std::int64_t count);
  // Jumps to the nearest known state at or before the step; `advance` goes the rest of the way.
  void rewind(std::int64_t step);
  // A live change replaces the future. Returns whether the run started again.
  bool change(const Settings& settings);

  const Run& run() const { return run_; }
  Settings settings() const;
  // With the changes, these give the whole run.
  Settings firstSettings() const { return first_.withExactly(view_); }
  const std::vector<Change>& changes() const { return changes_; }
  std::int64_t furthestStep() const { return furthest_; }

 private:
  // States as the run came to a step, before any change made there.
  using Checkpoint = std::shared_ptr<const Run>;

  void arrive();
  void keepCheckpoint();
  void changeLive(const Settings& settings);
  std::vector<Change>::const_iterator firstChangeFrom(std::int64_t step) const;

  const LabDeclaration* declaration_;
  Settings first_;
  Values view_;
  std::vector<Change> changes_;
  Run run_;
  std::vector<Checkpoint> checkpoints_;
  // Changes at one step all start from this, so only the last of them need be logged.
  Checkpoint beforeChange_;
  std::int64_t stride_ = 16;
  std::int64_t furthest_ = 0;
};

}  // namespace converge
