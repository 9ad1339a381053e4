#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "lab/lab.h"
#include "numerics/fitting/family.h"
#include "numerics/random/generator.h"

namespace converge::likelihood {

using fitting::Theta;

// Makes one value. The error is that of a measurement for the weighted average.
using Source = std::function<double(Random&, double error)>;

// What stays the same throughout a run.
struct Scene {
  std::string model;
  std::shared_ptr<const fitting::Family> family;
  Names names;
  // Outside it the density is zero.
  Interval support{-INFINITY, INFINITY};
  // The work of one value, where a Gaussian's is 1.
  int effort = 1;
  std::function<Source(const Theta&)> sourceAt;

  Numbers values, errors;
  // The file's row for each value; empty for simulated data.
  Rows rows;
  std::string title = "x";
  // Where searches begin: the truth, if the data is simulated.
  Theta hint = Theta::Zero();
  // From all the values.
  std::optional<Theta> best;
  // False where a typed density could not be integrated or maximised accurately.
  bool accurate = true;
  Notices notices;
  std::vector<ControlHint> hints;

  bool isSimulated() const { return rows.empty(); }
  fitting::Sample sample() const { return {values, errors}; }
  // What the repeated experiments are simulated with: the truth, or else the estimate.
  const Theta& reference() const { return isSimulated() || !best ? hint : *best; }
  Theta errorsAt(const Theta& theta, std::size_t count) const {
    return family->covariance(theta, sample().first(count)).diagonal().cwiseSqrt();
  }
};

// These throw an InputError.
std::shared_ptr<const Scene> makeScene(const Inputs& inputs);
// Gives a scene, with any values of the student's, its family, names, source and hint.
void useTypedDensity(const Settings& settings, Scene& scene);
// Tidies the estimate, and checks it against an adaptive quadrature.
void reviewTypedEstimate(Scene& scene);

}  // namespace converge::likelihood
