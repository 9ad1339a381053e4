#pragma once

#include <string>
#include <vector>

#include "labs/linear-algebra/power-method/search.h"

namespace converge::power {

Report reportOf(const Search& search, const Settings& settings);
std::vector<ResultTable> tablesOf(const Search& search);
std::vector<Figure> figuresOf(const Search& search);

// With enough digits to tell it from 1.
std::string formatRate(double rate);

}  // namespace converge::power
