#pragma once

#include <functional>
#include <vector>

#include "numerics/probability/law.h"

namespace converge::probability {

// The law whose density is proportional to a function on an interval, by quadrature on equal cells.
class TabulatedLaw : public Law {
 public:
  // The shape must be finite and not negative inside the interval.
  TabulatedLaw(std::function<double(double)> shape, double low, double high, int cells);

  // The integral of the shape.
  double area() const { return cumulative_.back(); }
  // The probability of the fullest cell, which is small if the cells resolve the shape.
  double largestShare() const;

  double density(double x) const override;
  double atMost(double x) const override;
  double quantile(double probability) const override;
  LawMoments moments() const override { return moments_; }

 private:
  std::function<double(double)> shape_;
  double low_;
  double high_;
  double width_;
  // The integral up to each edge of a cell.
  std::vector<double> cumulative_{0};
  LawMoments moments_;
};

}  // namespace converge::probability
