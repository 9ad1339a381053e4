#include "numerics/fitting/normalised_family.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

namespace converge::fitting {
namespace {

using Arguments = std::array<double, kMostParameters + 1>;

Arguments argumentsOf(const Theta& theta, int dimension, double x) {
  Arguments arguments{theta[0], theta[1], theta[2], theta[3]};
  arguments[dimension] = x;
  return arguments;
}

}  // namespace

NormalisedFamily::NormalisedFamily(std::shared_ptr<const Curve> curve, int dimension, double low,
                                   double high, std::span<const double> landmarks)
    : curve_(std::move(curve)), dimension_(dimension) {
  const auto at = [&](double share) {
    return landmarks[std::lround(share * (landmarks.size() - 1.0))];
  };
  std::vector<double> edges;
  for (int i = -6; i <= 6; ++i) edges.push_back(at(1 / (1 + std::exp(0.9 * i))));
  for (int i = 1; i < 8; ++i) edges.push_back(std::lerp(at(0.02), at(0.98), i / 8.0));
  // Near an end there may be a pole, so a panel is no longer than twice its distance from it.
  for (const auto& [end, nearest] : {std::pair(low, at(0.0045)), std::pair(high, at(0.9955))}) {
    double gap = (at(0.5) - end) / 3;
    for (int i = 0; i < 20 && std::abs(gap) > std::abs(nearest - end); ++i) {
      edges.push_back(end + gap);
      gap /= 3;
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  for (std::size_t i = 1; i < edges.size(); ++i) addPanel(edges[i - 1], edges[i]);
  const double scale = (at(0.98) - at(0.02)) / 4;
  addTail(edges.front(), low, -scale);
  addTail(edges.back(), high, scale);
}

// Gauss–Legendre, with five points.
void NormalisedFamily::addPanel(double from, double to) {
  constexpr std::array<Node, 3> kRule{{{0, 128.0 / 225},
                                       {0.5384693101056831, 0.4786286704993665},
                                       {0.906179845938664, 0.2369268850561891}}};
  const double half = (to - from) / 2;
  for (int i = -2; i <= 2; ++i) {
    const auto [place, weight] = kRule[std::abs(i)];
    nodes_.push_back({from + half * (1 + std::copysign(place, i)), half * weight});
  }
}

// A double-exponential rule, which copes with slow tails and with a pole at a finite end.
void NormalisedFamily::addTail(double from, double end, double scale) {
  constexpr double kSpacing = 0.18;
  const double length = end - from;
  if (length == 0) return;
  if (std::abs(length) < std::abs(scale)) scale = length;
  for (int i = -17; i <= 21; ++i) {
    const double u = scale * std::exp(std::numbers::pi / 2 * std::sinh(kSpacing * i));
    const double squeeze = 1 / (1 + u / length);
    const double weight = kSpacing * std::numbers::pi / 2 * std::cosh(kSpacing * i) * std::abs(u);
    const double place = squeeze > 0.5 ? from + u * squeeze : end - length * squeeze;
    if (place != end) nodes_.push_back({place, weight * squeeze * squeeze});
  }
}

double NormalisedFamily::height(const Theta& theta, double x) const {
  const double value = curve_->value(
      std::span<const double>(argumentsOf(theta, dimension_, x)).first(dimension_ + 1));
  return value > 0 ? value : 0;
}

Theta NormalisedFamily::logSlopes(const Theta& theta, double x, double height) const {
  Arguments slopes{};
  curve_->gradient(std::span<const double>(argumentsOf(theta, dimension_, x)).first(dimension_ + 1),
                   std::span(slopes).first(dimension_ + 1));
  slopes[dimension_] = 0;
  return Theta(slopes[0], slopes[1], slopes[2], slopes[3]) / height;
}

double NormalisedFamily::normaliser(const Theta& theta) const {
  double sum = 0;
  for (const auto& [place, weight] : nodes_) sum += weight * height(theta, place);
  return sum;
}

double NormalisedFamily::logLikelihood(const Theta& theta, Sample sample) const {
  const double total = normaliser(theta);
  double sum = 0;
  for (const double x : sample.x) sum += std::log(height(theta, x) / total);
  return std::isfinite(sum) ? sum : -INFINITY;
}

// With s = ∂ log f/∂θ, the score of a value is s − E[s], and its information is the variance of s.
Score NormalisedFamily::score(const Theta& theta, Sample sample) const {
  double total = 0;
  Theta mean = Theta::Zero();
  Score score;
  for (const auto& [place, weight] : nodes_) {
    const double here = height(theta, place);
    if (here < 1e-300) continue;
    const Theta offset = logSlopes(theta, place, here) - mean;
    const double before = std::exchange(total, total + weight * here);
    mean += weight * here / total * offset;
    score.information += (weight * here * (before / total) * offset) * offset.transpose();
  }
  score.information *= sample.size() / total;
  for (const double x : sample.x) score.gradient += logSlopes(theta, x, height(theta, x)) - mean;
  // A parameter that only scales f leaves nothing here but rounding.
  for (int k = 0; k < dimension_; ++k) {
    if (score.information(k, k) < 1e-22 * sample.size() * mean[k] * mean[k])
      score.information(k, k) = 0;
  }
  return score;
}

void NormalisedFamily::densities(const Theta& theta, std::span<double> places) const {
  const double total = normaliser(theta);
  for (double& x : places) x = height(theta, x) / total;
}

}  // namespace converge::fitting
