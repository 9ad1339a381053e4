#pragma once

#include <memory>
#include <vector>

#include "labs/linear-algebra/matrix/scene.h"
#include "numerics/linear_algebra/gram_schmidt.h"

namespace converge::matrices {

// Gram–Schmidt on the columns of the matrix. A step takes up a column, subtracts one projection,
// or ends the column by scaling it to length 1 or dropping it.
class Orthonormalising {
 public:
  explicit Orthonormalising(std::shared_ptr<const Problem> problem);

  void step();
  bool done() const { return column_ + 1 == problem_->cols() && !inHand_; }
  Scene scene() const;

 private:
  void endColumn();
  void draw(Scene& scene) const;
  Matrix basis() const;
  Matrix coordinates() const;
  Vector remainder() const;

  std::shared_ptr<const Problem> problem_;
  GramSchmidt process_;
  Index column_ = -1;
  bool inHand_ = false;
  // The present column lies in the span of those before it.
  bool isDependent_ = false;
  Matrix kept_;
  Names dropped_;
  Matrix r_;
  // Where the remainder of the present column has been.
  Matrix trail_;
  std::string sentence_ = "The columns are taken up one by one.";
};

}  // namespace converge::matrices
