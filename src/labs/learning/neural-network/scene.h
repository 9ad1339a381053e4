#pragma once

#include "lab/history.h"
#include "labs/learning/neural-network/plane.h"
#include "numerics/neural/training.h"

namespace converge::neural_network {

// All that the report, the tables and the figures are made from.
struct Scene {
  const Problem& problem;
  const neural::Training& training;
  const Settings& settings;
  const History<neural::Scores>& history;  // by epoch

  const neural::Network& network() const { return training.network(); }
  bool outputIsLarge() const { return settings.text("large") == "output"; }
  bool blownUp() const { return training.ending() == neural::Ending::BlownUp; }
};

// "held-out"
const char* partName(Part part);
// "petal length (cm)", "unit 3 of layer 2", "setosa"
std::string unitName(const Problem& problem, int layer, int unit);

std::unique_ptr<Lab> start(const Inputs& inputs);
Report reportOf(const Scene& scene);
void addDiagnoses(const Scene& scene, Notices& notices);
std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows);
// The plane is null for pictures.
std::vector<Figure> figuresOf(const Scene& scene, const Plane* plane);

}  // namespace converge::neural_network
