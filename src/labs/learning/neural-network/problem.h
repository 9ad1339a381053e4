#pragma once

#include <cmath>
#include <optional>

#include "labs/learning/neural-network/question.h"
#include "numerics/neural/examples.h"

namespace converge::neural_network {

using neural::kHeldOut;
using neural::kTraining;
using neural::kValidation;
using neural::Part;

inline constexpr int kMostLayers = 8;
inline constexpr int kMostUnits = 512;

// From the data's units to the network's. A spread of 0 marks a column that does not vary.
struct Scaling {
  double centre = 0;
  double spread = 1;

  double apply(double value) const { return spread > 0 ? (value - centre) / spread : 0; }
  double undo(double scaled) const { return centre + spread * scaled; }
};

// The question with its rows split into parts and scaled for a network.
class Problem : public Question {
 public:
  explicit Problem(const Inputs& inputs, Notices notices = {});
  // As Lab::prepare. Until it gives 1, the scalings and the examples are incomplete.
  double prepare();

  // The part that the network is judged on: the held-out rows, if there are any.
  Part judged() const { return examples.parts[kHeldOut].empty() ? kTraining : kHeldOut; }
  // Turns a loss into the data's units.
  double lossUnit() const;

  Notices notices;
  Rows rows;  // of the table, for each example
  Names classes;
  std::optional<ImageShape> image;
  std::vector<int> widths;
  std::vector<Scaling> scalings;
  Scaling targetScaling;
  neural::Examples examples;

  // The training loss of the best answer that ignores the inputs.
  double guessLoss = 1;
  // What the noise of a pattern leaves to the best possible network, on average over new rows.
  double noiseLoss = NAN;
  double noiseAccuracy = NAN;

 private:
  Indices findClasses();
  void split(const Indices& classOfRow, const Settings& settings, std::uint32_t seed);
  void setTargets(const Indices& classOfRow);
  void setNoise(double noise);
  void measureColumn();
  void settleScalings();
  void copyRows(std::size_t end);

  Rows trainingRows_;
  std::size_t copied_ = 0;
  double darkest_ = INFINITY, brightest_ = -INFINITY;
};

}  // namespace converge::neural_network
