#pragma once

namespace converge::pagerank {

inline constexpr const char* kEpsilonKey = "epsilon";
inline constexpr const char* kToleranceKey = "tolerance";
inline constexpr const char* kMaxStepsKey = "max_steps";
inline constexpr const char* kSurferMovesKey = "surfer_moves";
inline constexpr const char* kSearchKey = "search";

}  // namespace converge::pagerank
