#pragma once

#include "labs/linear-algebra/pca/search.h"

namespace converge::pca {

// "PC1" for j = 0.
inline std::string componentName(Index j) { return "PC" + std::to_string(j + 1); }

// With enough digits to tell 0.9996 from 1.
std::string formatRate(double rate);

Report reportOf(const Search& search, const Settings& settings);

std::vector<ResultTable> tablesOf(const Search& search, std::size_t maxRows);

}  // namespace converge::pca
