#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge::classification {

// Coordinates in which the features have neither units nor correlations: a row x becomes
// a = (1, (x − origin)T), and a score is a·c. Features that others determine add no coordinate, and
// of all the weights w = Tc that give the same scores, T yields the shortest.
class Basis {
 public:
  explicit Basis(Index features);

  // A few milliseconds of the work, always on the same rows. Returns the share that is done.
  double step(const Matrix& x);

  Matrix coordinatesOf(const Matrix& x) const;
  // The weights of the features, with the intercept above them, for each column of c.
  Matrix inDataUnits(const Matrix& c) const;
  const Matrix& transform() const { return transform_; }

  // The most central row. Unlike the mean, it is not dragged away by an outlier.
  const Vector& origin() const { return origin_; }
  // A typical distance from the median; 0 for a constant feature.
  const Vector& spreads() const { return spreads_; }
  // Features from which all the others follow.
  const std::vector<Index>& independent() const { return independent_; }

 private:
  void measure(const Matrix& x, Index j);
  void startFactoring(const Matrix& x);
  void eliminate();
  void shortenWeights();

  Vector origin_, spreads_;
  Matrix transform_;
  std::vector<Index> independent_;

  Index measured_ = 0;
  Index absorbed_ = 0;
  Vector remoteness_;  // of each row
  // The R of the rows, from which Gram–Schmidt takes one column after another.
  Matrix factor_;
  // For each column of the factor: the features that it now combines, and the rounding in it.
  Matrix recipes_;
  Vector noise_;
  std::vector<Index> waiting_, dependent_;
};

}  // namespace converge::classification
