#include "numerics/entropy/multipliers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "numerics/optimization/factorizations.h"

namespace converge::max_entropy {
namespace {

constexpr double kPanelGrowth = 1.25;
constexpr int kMostHalvings = 60;

// The five-point rule on [−1, 1]: places and weights.
constexpr std::array<std::pair<double, double>, 5> kGaussLegendre{
    {{-0.9061798459386640, 0.2369268850561891},
     {-0.5384693101056831, 0.4786286704993665},
     {0, 0.5688888888888889},
     {0.5384693101056831, 0.4786286704993665},
     {0.9061798459386640, 0.2369268850561891}}};

}  // namespace

Support intervalSupport(double low, double high) {
  std::vector<double> edges{low, high};
  for (double reach = 1e-9; reach < high - low;) {
    edges.insert(edges.end(), {low + reach, high - reach});
    for (const double edge : {-reach, reach}) {
      if (reach > 0.1 && edge > low && edge < high) edges.push_back(edge);
    }
    reach *= kPanelGrowth;
  }
  std::ranges::sort(edges);
  Support support;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double half = (edges[i] - edges[i - 1]) / 2;
    if (half == 0) continue;
    for (const auto& [place, weight] : kGaussLegendre) {
      support.places.push_back(edges[i - 1] + half * (1 + place));
      support.weights.push_back(half * weight);
    }
  }
  return support;
}

MultiplierSearch::MultiplierSearch(Support support, Vector start) : support_(std::move(support)) {
  moveTo(std::move(start));
}

// λ ← λ − η C⁻¹(⟨f⟩ − c)
void MultiplierSearch::step(double rate) {
  const Vector from = multipliers_;
  const Index count = from.size();
  Vector change = -optimization::solveSymmetric(covariance_.topLeftCorner(count, count), misses());
  if (!change.allFinite()) return;
  // Where the law has all but collapsed onto one point, Newton's step is absurdly long.
  change *= rate * std::min(1.0, (1 + from.norm()) / change.stableNorm());
  const double allowed = dual() + 1e-13 * (1 + from.norm());
  for (int halving = 0; halving < kMostHalvings; ++halving) {
    moveTo(from + change);
    if (dual() <= allowed) return;
    change /= 2;
  }
}

double MultiplierSearch::density(double u) const { return std::exp(exponent(u) - logPartition_); }

double MultiplierSearch::violation() const {
  return multipliers_.size() > 0 ? misses().cwiseAbs().maxCoeff() : 0;
}

void MultiplierSearch::moveTo(Vector multipliers) {
  multipliers_ = std::move(multipliers);
  const Eigen::Map<const Vector> u(support_.places.data(), std::ssize(support_.places));
  Vector exponents = u.unaryExpr([&](double place) { return exponent(place); });
  const double largest = exponents.maxCoeff();
  exponents.array() -= largest;
  Vector mass(u.size());
  for (Index i = 0; i < u.size(); ++i) mass[i] = support_.weights[i] * std::exp(exponents[i]);
  const double total = mass.sum();
  mass /= total;
  logPartition_ = largest + std::log(total);
  entropy_ = std::log(total) - mass.dot(exponents);

  mean_ = mass.dot(u);
  const Vector first = u.array() - mean_;
  const Vector second = u.array().square() - mass.dot(u.cwiseAbs2());
  variance_ = mass.dot(first.cwiseAbs2());
  const double mixed = mass.dot(first.cwiseProduct(second));
  covariance_.resize(2, 2);
  covariance_ << variance_, mixed, mixed, mass.dot(second.cwiseAbs2());
}

double MultiplierSearch::exponent(double u) const {
  double sum = 0;
  for (Index k = multipliers_.size() - 1; k >= 0; --k) sum = (sum + multipliers_[k]) * u;
  return sum;
}

double MultiplierSearch::dual() const {
  return logPartition_ - (multipliers_.size() > 1 ? multipliers_[1] : 0);
}

Vector MultiplierSearch::misses() const {
  return Eigen::Vector2d(mean_, variance_ + mean_ * mean_ - 1).head(multipliers_.size());
}

}  // namespace converge::max_entropy
