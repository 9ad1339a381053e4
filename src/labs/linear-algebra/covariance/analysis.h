#pragma once

#include <optional>

#include "labs/linear-algebra/covariance/source.h"
#include "numerics/linear_algebra/spread.h"

namespace converge::scatter {

// A few of the columns, as they are or standardised, ready to be drawn.
struct Cloud {
  Names labels;
  bool standardised = false;
  Vector mean;
  Vector deviations;
  // The drawn rows, as columns.
  Matrix places;
  // One for each dimension, falling, and the eigenvectors of those that are not 0.
  Vector variances;
  Matrix axes;

  // Takes the unit circle or sphere to the inverse-covariance ellipse about the mean.
  Matrix ellipse() const;
};

// Everything that is known of the data. "The pair" is the two columns on the axes.
struct Analysis {
  Source source;
  std::optional<Spread> spread;
  bool standardised = false;
  bool dividesByN = false;
  // Of every column: as it is in the data, and as it is analysed.
  Vector givenMeans, givenDeviations;
  Vector means, deviations;
  Matrix covariance, correlation;
  Spread::Axes axes;
  Matrix flatDirections;

  // Every row of the pair, less the mean, as columns.
  Matrix offsets;
  Rows drawnRows;
  Classes classes;
  Cloud pair;
  // The pair standardised if the analysis is not, and as given if it is.
  Cloud otherPair;
  // Where there are just three columns.
  std::optional<Cloud> triple;

  Index count() const { return std::ssize(source.rows); }
  Index dimension() const { return std::ssize(source.columns); }
  double divisor() const { return static_cast<double>(count() - (dividesByN ? 0 : 1)); }

  // Of the pair, along a unit vector: from the rows themselves, and as u·Qu.
  double measuredVariance(const Vector& direction) const;
  double predictedVariance(const Vector& direction) const;
  double meanSquareDistance(const Vector& point) const;
  // The least that it can be: the total variance, dividing by n.
  double leastMeanSquareDistance() const;
};

// Makes an analysis, a few milliseconds at a time.
class Analyser {
 public:
  explicit Analyser(const Inputs& inputs);

  // Returns the share that is done.
  double advance();
  Analysis take() { return std::move(analysis_); }

 private:
  void chooseAxes();
  void summarise();
  void prepareDrawing();
  Matrix centred(Index column, const Rows& rows, bool standardised) const;
  Cloud cloudOf(const std::vector<Index>& columns, bool standardised) const;

  Analysis analysis_;
  std::optional<CentredData> measuring_;
  std::uint32_t seed_;
};

}  // namespace converge::scatter
