#pragma once

#include <functional>
#include <optional>

#include "numerics/calculus/precise.h"

namespace converge::calculus {

// A set of numbers: [low, high], (low, high), (low, ∞) or the whole line.
struct Domain {
  enum class Kind { Closed, Open, Ray, Line };
  Kind kind = Kind::Closed;
  double low = 0, high = 1;

  // To the left (−1) or to the right (1), without end.
  bool goesOn(int side) const { return kind == Kind::Line || (kind == Kind::Ray && side > 0); }
  // Lays the numbers from 0 to 1 over the set.
  double at(double share) const;
};

// xₙ is the lowest point of a net of 2ⁿ cells over the set, so f(xₙ) never rises. Once the cells
// are many, only the two beside xₙ are split.
class MinimisingSequence {
 public:
  using Function = std::function<std::optional<Precise>(double)>;

  MinimisingSequence(Function f, const Domain& domain);

  void step();
  // Both are NaN until a point has been found where f has a value.
  double x() const { return lowest_ ? domain_.at(share_) : NAN; }
  double value() const { return lowest_ ? lowest_->resolved() : NAN; }

 private:
  void tryShare(double share);

  Function f_;
  Domain domain_;
  double cell_ = 1;
  double share_ = 0;
  std::optional<Precise> lowest_;
};

}  // namespace converge::calculus
