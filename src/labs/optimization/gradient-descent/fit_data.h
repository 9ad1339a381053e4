#pragma once

#include <memory>

#include "lab/lab.h"
#include "numerics/optimization/design.h"
#include "numerics/optimization/separation.h"

namespace converge::descent {

// The rows and columns that a fit uses, and what was said in choosing them.
struct FitData {
  std::shared_ptr<const optimization::Design> design;
  Names xNames;
  // Constant columns are not in the design: their weight is 0.
  std::vector<bool> isConstant;
  // Of the design's columns.
  Names usedNames, usedTitles;
  std::string yName, yTitle;
  // Where y is a class: the one that counts as 1.
  std::string positiveClass;
  Rows rows;
  Notices notices;
  // For logistic loss, until the lab takes it away to run it.
  std::optional<optimization::SeparationTest> separation;
};

// The tables that are made here, not loaded; null for any other id.
SharedTable builtInTable(const std::string& id, std::uint32_t seed);

// Throws an InputError if the table has nothing to fit.
FitData readFitData(const Table& table, const Settings& settings, optimization::Loss loss);

}  // namespace converge::descent
