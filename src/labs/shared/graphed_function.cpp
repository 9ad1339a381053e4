#include "labs/shared/graphed_function.h"

#include <cmath>

namespace converge {

Line graphOf(const Graphed& function, Interval over, int points, bool log) {
  Line line;
  for (int i = 0; i < points; ++i) {
    const double along = i / (points - 1.0);
    line.x.push_back(log ? over.low * std::pow(over.high / over.low, along)
                         : std::lerp(over.low, over.high, along));
    line.y.push_back(function(line.x.back()));
  }
  return line;
}

Band areaUnder(const Graphed& function, Interval over) {
  if (!(over.low < over.high)) return {};
  const auto top = graphOf(function, over, 81);
  return {top.x, Numbers(top.x.size()), top.y};
}

}  // namespace converge
