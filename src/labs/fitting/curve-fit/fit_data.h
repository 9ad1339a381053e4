#pragma once

#include <string>
#include <vector>

#include "lab/columns.h"
#include "numerics/fitting/fit_problem.h"

namespace converge::curve_fit {

struct FitData {
  fitting::Observations observations;
  // The file's row for each point; empty for a histogram.
  Rows rows;
  // The rows that the student has left out.
  Points excluded;
  // Zero unless this is a histogram.
  double binWidth = 0;
  Names inputNames;
  std::string xTitle, yTitle;
  Notices notices;
  std::vector<ControlHint> hints;

  bool knownNoise() const { return observations.counts || !observations.errors.empty(); }
};

// The inputs are the model's columns. The first may be null, and is then the x that the student or
// the lab chooses. Throws an InputError.
FitData fitData(const Table& table, const ColumnList& inputs, const Settings& settings);

}  // namespace converge::curve_fit
