#pragma once

#include <vector>

#include "numerics/optimization/design.h"

namespace converge::optimization {

// Decides whether some plane has each class on its own side, or on the plane itself. Logistic loss
// then has no minimum without a penalty.
//
// Let zᵢ be row i times its class, ±1. By Stiemke's lemma, either Σ αᵢzᵢ = 0 for some weights
// αᵢ ≥ 1, or such a plane exists. The shortest such sum is a non-negative least-squares problem,
// solved here by Lawson and Hanson's active set. If it is not zero, it is the plane's normal.
class SeparationTest {
 public:
  explicit SeparationTest(const Design& design);

  void step();
  bool isDone() const { return done_; }
  bool isSeparable() const { return separable_; }

 private:
  void settleWeights();

  Matrix points_;  // zᵢ, of unit length, in the columns
  Vector total_;   // Σ zᵢ
  Vector sum_;     // Σ αᵢzᵢ
  // The points whose weight is above 1, and by how much.
  std::vector<Index> raised_;
  std::vector<double> extra_;
  bool done_ = false;
  bool separable_ = false;
};

}  // namespace converge::optimization
