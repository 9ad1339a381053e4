#include <cmath>
#include <utility>

#include "lab/data_parameters.h"
#include "labs/learning/classification/data.h"
#include "labs/shared/exam_hours.h"
#include "numerics/random/generator.h"

namespace converge::classification {
namespace {

struct Cloud {
  int count;
  double x, y, spread;
  std::int32_t label;
};

SharedTable simulate(const std::vector<Cloud>& clouds, std::uint32_t seed) {
  Random random(seed, 1000);
  Numbers x;
  Numbers y;
  TextCells labels{.levels = {"A", "B"}};
  for (const auto& cloud : clouds) {
    for (int i = 0; i < cloud.count; ++i) {
      x.push_back(std::round(100 * (cloud.x + cloud.spread * random.normal())) / 100);
      y.push_back(std::round(100 * (cloud.y + cloud.spread * random.normal())) / 100);
      labels.codes.push_back(cloud.label);
    }
  }
  std::vector<Column> columns = {
      {.name = "x1", .cells = x}, {.name = "x2", .cells = y}, {.name = "class", .cells = labels}};
  return std::make_shared<const Table>(Table{.columns = std::move(columns)});
}

}  // namespace

SharedTable tableOf(const Inputs& inputs) {
  const auto& id = inputs.settings.text(kDatasetKey);
  if (id == "exam-hours") return examHours();
  if (id == "clouds") return simulate({{40, -1, -0.7, 1, 0}, {40, 1, 0.7, 1, 1}}, inputs.seed);
  if (id == "apart") return simulate({{20, -1.4, -1, 0.6, 0}, {20, 1.4, 1, 0.6, 1}}, inputs.seed);
  if (id == "far-group") {
    return simulate({{25, -1.1, 0.7, 0.6, 0}, {20, 1.1, -0.7, 0.6, 1}, {12, 8, -7, 0.6, 1}},
                    inputs.seed);
  }
  return inputs.data;
}

}  // namespace converge::classification
