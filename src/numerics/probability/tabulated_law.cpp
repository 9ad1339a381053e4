#include "numerics/probability/tabulated_law.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace converge::probability {

TabulatedLaw::TabulatedLaw(std::function<double(double)> shape, double low, double high, int cells)
    : shape_(std::move(shape)), low_(low), high_(high), width_((high - low) / cells) {
  // Gauss's rule with two nodes in each cell.
  constexpr double kNode = std::numbers::inv_sqrt3 / 2;
  std::vector<std::pair<double, double>> masses;
  for (int cell = 0; cell < cells; ++cell) {
    cumulative_.push_back(area());
    for (const double node : {0.5 - kNode, 0.5 + kNode}) {
      const double x = low + (cell + node) * width_;
      cumulative_.back() += masses.emplace_back(x, shape_(x) * width_ / 2).second;
    }
  }
  const auto moment = [&](double centre, int order) {
    double sum = 0;
    for (const auto& [x, mass] : masses) sum += mass / area() * std::pow(x - centre, order);
    return sum;
  };
  const double middle = (low + high) / 2;
  const double shift = moment(middle, 1);
  // A symmetric shape would otherwise show the rounding of its sum as a mean.
  const double mean = std::abs(shift) < 1e-12 * (high - low) ? middle : middle + shift;
  const double variance = moment(mean, 2);
  moments_ = {mean, variance, moment(mean, 3) / std::pow(variance, 1.5),
              moment(mean, 4) / (variance * variance) - 3};
}

double TabulatedLaw::largestShare() const {
  double largest = 0;
  for (std::size_t edge = 1; edge < cumulative_.size(); ++edge) {
    largest = std::max(largest, cumulative_[edge] - cumulative_[edge - 1]);
  }
  return largest / area();
}

double TabulatedLaw::density(double x) const {
  return x > low_ && x < high_ ? shape_(x) / area() : 0;
}

double TabulatedLaw::atMost(double x) const {
  const double place = std::max(0.0, (x - low_) / width_);
  if (place >= static_cast<double>(cumulative_.size() - 1)) return 1;
  const auto cell = static_cast<std::size_t>(place);
  return std::lerp(cumulative_[cell], cumulative_[cell + 1], place - std::floor(place)) / area();
}

double TabulatedLaw::quantile(double probability) const {
  if (probability <= 0) return low_;
  if (probability >= 1) return high_;
  const double target = probability * area();
  const auto end = std::lower_bound(cumulative_.begin() + 1, cumulative_.end(), target);
  const double shortfall = (*end - target) / (*end - *(end - 1));
  return low_ + (static_cast<double>(end - cumulative_.begin()) - shortfall) * width_;
}

}  // namespace converge::probability
