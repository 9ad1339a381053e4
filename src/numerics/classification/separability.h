#pragma once

#include <cstdint>
#include <vector>

#include "numerics/classification/basis.h"
#include "numerics/classification/losses.h"

namespace converge::classification {

enum class Overlap : std::uint8_t { Unknown, Overlapping, Separable };

// Decides whether the weights have a direction that lowers no row's lead over any other class,
// and raises some. That is complete or quasi-complete separation: along it, the logistic and
// softmax losses fall for ever.
//
// Each pair of a row and a rival class is a vector z, whose product with the weights is that lead.
// By Stiemke's lemma, either Σ αz = 0 for some weights α ≥ 1, or the direction exists, and then the
// shortest such sum is one. Lawson and Hanson's active set finds it, with a QR factorisation that
// is updated as pairs come and go. A row within about 10⁻¹¹ spreads of a boundary is on it.
class Separability {
 public:
  // Beyond this many weights, only separation by a single feature is found.
  static constexpr Index kMostWeights = 1100;

  Separability(const Matrix& x, const Basis& basis, Labels labels, Index classes);

  void step();
  bool isDone() const { return done_; }
  Overlap verdict() const { return verdict_; }

 private:
  void conclude(Overlap verdict);
  void scaleRows(const Matrix& x, const Basis& basis);
  Vector pairVector(Index row, Index rival) const;
  // Of each row over each class, for weights along the sum.
  Matrix leads() const;
  void raise(const Vector& pair);
  void release(Index place);
  bool settle();

  Labels labels_;
  Index classes_;
  Matrix rows_;    // (1, x) in spreads, scaled to length 1
  Vector doubts_;  // the rounding in each column of those
  Vector sum_;     // Σ αz, without class 0, whose weights can be taken as zero
  // The pairs whose α is above 1 are the first columns of QR, and `extra_` says by how much.
  Matrix q_, r_;
  std::vector<double> extra_;
  Index steps_ = 0;
  bool done_ = false;
  Overlap verdict_ = Overlap::Unknown;
};

}  // namespace converge::classification
