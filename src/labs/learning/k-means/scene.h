#pragma once

#include <optional>
#include <vector>

#include "lab/history.h"
#include "labs/learning/k-means/survey.h"
#include "labs/learning/k-means/view.h"
#include "labs/shared/confusion.h"

namespace converge::kmeans {

// All that stays fixed during a run.
struct Study {
  Cloud cloud;
  View view;
  Survey survey;
};

struct Record {
  double inertia;
  bool afterUpdate;
  std::vector<Place> centres;
};

// The run that is watched, as the report and the figures see it.
struct Scene {
  const Cloud& cloud;
  const View& view;
  const Survey& survey;
  const Settings& settings;
  const KMeans& run;
  // By half-steps: an assignment is at an even number, and the update after it at an odd one.
  const History<Record>& history;
  // The rows by class and cluster, at the last complete assignment.
  const std::optional<Confusion>& confusion;
  Status status;

  Index k() const { return settings.integer("k"); }
  double inertia() const { return run.lloyd() ? run.lloyd()->inertia() : NAN; }
  // Of each cluster; empty before the first assignment is complete.
  std::vector<Index> sizes() const {
    return run.lloyd() ? run.lloyd()->sizes() : std::vector<Index>{};
  }
};

Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows);
Figure clustersFigure(const Scene& scene);
std::vector<Figure> figuresOf(const Scene& scene);

// The least inertia that is known for each k of the elbow.
Numbers elbowInertias(const Scene& scene);

}  // namespace converge::kmeans
