#pragma once

#include <array>
#include <optional>

#include "labs/fitting/overfitting/simulated.h"
#include "labs/shared/fit_columns.h"
#include "numerics/least_squares/ridge.h"
#include "numerics/least_squares/standardised_powers.h"

namespace converge::overfitting {

enum Part : std::uint8_t { Training, Validation, Test };

inline constexpr std::array kParts{Training, Validation, Test};
inline constexpr std::array kPartNames{"training", "validation", "test"};
inline constexpr std::size_t kMostFeatures = 200;

// The data, split in three and turned into features. The intercept is the mean of the training y.
class Design {
 public:
  // With powers up to `wantedDegree`, if that many features are allowed. Throws an InputError.
  Design(const Inputs& inputs, int wantedDegree);
  // Condenses some more rows, and returns the share that is done.
  double prepare();

  Matrix xOf(std::span<const std::uint32_t> some) const;
  Index width() const { return std::ssize(columns.x); }
  Index size() const { return powers->size(); }
  bool isWave() const { return simulation && simulation->weights.empty(); }

  // A few rows that give the same least-squares problem as the training part.
  Matrix trainingFeatures(Index count) const { return condensed_[Training].leftCols(count); }
  Vector trainingTarget() const { return condensed_[Training].col(size()); }
  // The length that rounding could give each of the first features.
  Vector noise(Index count) const;
  least_squares::Ridge ridgeOf(const Matrix& features) const;

  // The mean of the squared residuals, given the weights of the first features.
  double error(Part part, const Vector& weights) const;

  SharedTable table;
  // Where the data is simulated, and its columns are used as they were meant.
  std::optional<Simulation> simulation;
  FitColumns columns;
  std::array<Rows, 3> rows;
  int degree = 0;
  std::optional<least_squares::StandardisedPowers> powers;
  double meanY = 0;
  Notices notices;

 private:
  void split(const Rows& usable, std::uint32_t seed);
  void chooseDegree(int wanted, std::size_t rowCount);

  // For each part, (features, y − mean) or, if that is taller than wide, its triangular factor.
  std::array<Matrix, 3> condensed_;
  std::array<std::size_t, 3> taken_{};
};

using SharedDesign = std::shared_ptr<const Design>;

}  // namespace converge::overfitting
