#pragma once

#include "lab/columns.h"
#include "lab/lab.h"
#include "labs/learning/neural-network/patterns.h"
#include "numerics/neural/loss.h"

namespace converge::neural_network {

// What is to be predicted, and from what.
struct Question {
  SharedTable table;
  const Pattern* pattern = nullptr;
  // For a pattern, the term behind each feature.
  std::vector<const Term*> terms;
  ColumnList features;
  const Column* label = nullptr;
  neural::Task task = neural::Task::Classification;

  bool classifies() const { return task == neural::Task::Classification; }
};

Question questionOf(const Inputs& inputs, Notices& notices);

}  // namespace converge::neural_network
