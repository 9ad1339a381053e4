#pragma once

#include <cstdint>
#include <memory>

#include "lab/lab.h"

namespace converge {

// Drives one lab: prepares it, counts its steps, and routes each change by its effect.
// Whatever starts or prepares the lab may throw an InputError.
class Run {
 public:
  Run(const LabDeclaration& declaration, Inputs inputs);
  Run(const Run& other);
  Run(Run&&) = default;
  Run& operator=(Run&&) = default;

  // One slice of the preparation. Returns the share that is done.
  double prepare();
  bool isReady() const { return prepared_ >= 1; }
  // As Lab::anticipate.
  bool anticipate() { return !isReady() || status() != Status::Running || lab_->anticipate(); }
  // Takes up to `count` steps, finishing the preparation first, and returns how many it took.
  std::int64_t advance(std::int64_t count);
  // Returns whether the run started again. If it throws, nothing has changed.
  bool change(const Settings& settings);

  std::int64_t step() const { return step_; }
  Status status() const { return isReady() ? lab_->status() : Status::Running; }
  const Inputs& inputs() const { return inputs_; }
  // Until it is ready, it can only sketch.
  const Lab& lab() const { return *lab_; }

 private:
  const LabDeclaration* declaration_;
  Inputs inputs_;
  std::unique_ptr<Lab> lab_;
  double prepared_ = 0;
  std::int64_t step_ = 0;
};

bool needsRestart(const Settings& from, const Settings& to, Status status);

// The settings of a preset. Throws an InputError if there is none of that id.
Settings presetSettings(const LabDeclaration& declaration, std::string_view presetId);

// The settings with the student's data brought into use.
Settings withOwnData(const LabDeclaration& declaration, const Settings& settings);

}  // namespace converge
