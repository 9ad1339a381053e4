#pragma once

#include <optional>

#include "lab/history.h"
#include "labs/fitting/overfitting/design.h"
#include "numerics/least_squares/lasso_path.h"
#include "numerics/least_squares/ridge_descent.h"

namespace converge::overfitting {

// What a scan varies, from the stiffest model to the most flexible.
enum class Knob : std::uint8_t { Degree, Lambda, Features, Iterations };

struct Model {
  double setting = 0;  // of the knob
  Vector weights;      // of the first features
  std::array<double, 3> errors{};
};

// Fits one model at each step, and keeps the one with the least validation error. Its last model
// has the degree and the λ of the settings.
class Scan {
 public:
  Scan(SharedDesign design, const Settings& settings, std::uint32_t seed);

  void step();
  Status status() const;
  double expectedSteps() const;
  // Whether the whole scan takes no longer than a moment.
  bool isQuick() const;

  Report report() const;
  std::vector<Figure> figures() const;
  std::vector<ResultTable> tables(std::size_t maxRows) const;

  const Design& design() const { return *design_; }
  Knob knob() const { return knob_; }
  double lambda() const { return lambda_; }
  // The settings still to come as well. Empty for descent, whose end is not known.
  const Numbers& plan() const { return plan_; }
  const History<Model>& models() const { return models_; }
  const Model& present() const { return models_.entries().back().record; }
  const Model& best() const { return best_; }
  const std::optional<least_squares::RidgeDescent>& descent() const { return descent_; }
  bool stoppedEarly() const;
  // What descent heads for: "the ridge solution", for one.
  std::string targetName() const;
  // ‖w − w*‖/‖w*‖ for descent, where w* is its target.
  double distanceOf(const Model& model) const;
  // The theory of double descent, or NaN where it does not apply.
  double expectedError(double features) const;

 private:
  void planPath();
  void beginDescent(const Settings& settings, std::uint32_t seed);
  void descend();
  Vector fit(Index features) const;
  Vector nextWeights(double setting);
  void record();

  SharedDesign design_;
  Knob knob_;
  double lambda_;
  bool lasso_;
  bool stopsEarly_;
  double mostIterations_;
  double expectedIterations_ = 1;
  Numbers plan_;
  std::int64_t steps_ = 0;
  // Of all the features, where the scan keeps them all.
  std::shared_ptr<const least_squares::Ridge> ridge_;
  std::optional<least_squares::LassoPath> path_;
  std::optional<least_squares::RidgeDescent> descent_;
  History<Model> models_{256};
  Model best_;
};

}  // namespace converge::overfitting
