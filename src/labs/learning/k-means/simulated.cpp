#include "labs/learning/k-means/simulated.h"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "numerics/random/generator.h"

namespace converge::kmeans {
namespace {

struct Blob {
  double x, y;
  double spread;
  int count;
  // Above 0, the points lie round a ring of this radius.
  double radius = 0;
};

std::vector<Blob> blobsOf(const std::string& dataset) {
  if (dataset == "rings") return {{0, 0, 0.45, 140}, {0, 0, 0.25, 260, 3.5}};
  if (dataset == "unequal") return {{0, 0, 1.5, 400}, {4.6, 2, 0.3, 40}, {4.9, -0.4, 0.3, 40}};
  return {{0.3, 0.8, 0.8, 80},
          {3.6, -2.4, 0.9, 90},
          {-3, -2.2, 0.7, 70},
          {4.2, 2.9, 0.8, 80},
          {-4.2, 2.4, 0.9, 80}};
}

}  // namespace

SharedTable simulatedTable(const std::string& dataset) {
  Random random(7, 0);
  std::vector<double> x, y;
  TextCells groups;
  for (const auto& blob : blobsOf(dataset)) {
    for (int i = 0; i < blob.count; ++i) {
      const double turn = random.uniform(0, 2 * std::numbers::pi);
      x.push_back(blob.x + blob.radius * std::cos(turn) + blob.spread * random.normal());
      y.push_back(blob.y + blob.radius * std::sin(turn) + blob.spread * random.normal());
      groups.codes.push_back(std::ssize(groups.levels));
    }
    groups.levels.emplace_back(1, static_cast<char>('A' + groups.levels.size()));
  }
  return std::make_shared<const Table>(Table{"Simulated points",
                                             {{.name = "x", .cells = std::move(x)},
                                              {.name = "y", .cells = std::move(y)},
                                              {.name = "group", .cells = std::move(groups)}}});
}

}  // namespace converge::kmeans
