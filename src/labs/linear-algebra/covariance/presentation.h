#pragma once

#include "labs/linear-algebra/covariance/analysis.h"

namespace converge::scatter {

inline constexpr const char* kMovePoint = "move-point";
inline constexpr const char* kAddPoint = "add-point";

// The point whose distance to the data is measured. Throws an InputError unless it has two entries.
Vector trialPoint(const Analysis& analysis, const Settings& settings);

Report reportOf(const Analysis& analysis, const Settings& settings);
std::vector<Figure> figuresOf(const Analysis& analysis, const Settings& settings);
std::vector<ResultTable> tablesOf(const Analysis& analysis, const Settings& settings,
                                  std::size_t maxRows);

}  // namespace converge::scatter
