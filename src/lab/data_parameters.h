#pragma once

#include <vector>

#include "lab/parameter.h"

namespace converge {

inline constexpr const char* kDatasetKey = "dataset";
inline constexpr const char* kExcludeKey = "exclude";
// The catalogue adds these two to every lab that has a `dataset`: see data_formulas.h.
inline constexpr const char* kComputedKey = "computed";
inline constexpr const char* kFilterKey = "filter";
inline constexpr const char* kOwnData = "own";

// The choice of data. An option whose id names a bundled data set (web/data/bundled.ts) is loaded
// by the host, as is the option for the student's own, which is added here. The lab makes the rest.
Parameter datasetParameter(std::vector<Option> options, std::vector<Condition> shownWhen = {});

// Rows that the student leaves out, counted from 1. `usableRows` honours it.
Parameter excludeParameter();

}  // namespace converge
