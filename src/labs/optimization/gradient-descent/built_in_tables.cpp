#include <cmath>
#include <utility>

#include "labs/optimization/gradient-descent/fit_data.h"
#include "labs/shared/exam_hours.h"
#include "numerics/random/generator.h"

namespace converge::descent {
namespace {

// Far from the streams of the optimisers.
constexpr std::uint32_t kDataStream = 1000;

SharedTable tableWith(std::vector<Column> columns) {
  return std::make_shared<const Table>(Table{.columns = std::move(columns)});
}

SharedTable noisyLine(Random random) {
  Numbers x(30);
  Numbers y(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = random.uniform(0, 3);
    y[i] = 1 + 1.5 * x[i] + 0.5 * random.normal();
  }
  return tableWith({{.name = "x", .cells = x}, {.name = "y", .cells = y}});
}

SharedTable correlatedPair(Random random) {
  constexpr double kCorrelation = 0.9;
  Numbers first(40);
  Numbers second(first.size());
  Numbers y(first.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    first[i] = random.normal();
    second[i] =
        kCorrelation * first[i] + std::sqrt(1 - kCorrelation * kCorrelation) * random.normal();
    y[i] = 1 + 3 * first[i] - second[i] + 0.5 * random.normal();
  }
  return tableWith(
      {{.name = "x1", .cells = first}, {.name = "x2", .cells = second}, {.name = "y", .cells = y}});
}

SharedTable fourPoints() {
  return tableWith({{.name = "x", .cells = Numbers{-2, -1, 1, 2}},
                    {.name = "class", .cells = Numbers{0, 0, 1, 1}}});
}

}  // namespace

SharedTable builtInTable(const std::string& id, std::uint32_t seed) {
  if (id == "line") return noisyLine(Random(seed, kDataStream));
  if (id == "correlated") return correlatedPair(Random(seed, kDataStream));
  if (id == "exam-hours") return examHours();
  if (id == "separable") return fourPoints();
  return nullptr;
}

}  // namespace converge::descent
