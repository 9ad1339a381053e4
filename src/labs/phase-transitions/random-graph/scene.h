#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "lab/lab.h"
#include "numerics/graphs/random_growth.h"
#include "numerics/statistics/running_moments.h"

namespace converge::random_graph {

// A graph grows to its mean degree in so many equal stages.
inline constexpr int kStages = 100;
inline constexpr int kCountedSizes = 30;

// Over the graphs that have reached one stage.
struct Stage {
  RunningMoments largest, smallSize;
};

struct Scene {
  std::uint32_t seed = 1;
  int nodes = 2;
  double meanDegree = 0;
  // As far as the first graph has come.
  std::vector<Stage> stages;
  // The first graph's largest component at each stage.
  Numbers firstLargest;
  // Of the finished graphs: the largest components, and the share of nodes by size of component.
  Numbers finalLargest;
  std::array<RunningMoments, kCountedSizes> shares;

  double degreeAt(std::size_t stage) const {
    return meanDegree * (static_cast<double>(stage) / kStages);
  }
  double degreeReached() const { return degreeAt(stages.size() - 1); }
};

Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene);
Figure networkFigure(const Scene& scene);
std::vector<Figure> figuresOf(const Scene& scene);
std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::random_graph
