#include "numerics/fitting/families.h"

#include <Eigen/LU>
#include <algorithm>
#include <complex>
#include <numbers>
#include <vector>

#include "numerics/statistics/moments.h"

namespace converge::fitting {
namespace {

using std::numbers::pi;

double sumOfSquares(Sample sample, double centre, double unit) {
  double sum = 0;
  for (const double x : sample.x) sum += (x - centre) / unit * ((x - centre) / unit);
  return sum;
}

double meanFrom(Sample sample, double origin) {
  double sum = 0;
  for (const double x : sample.x) sum += x - origin;
  return sum / sample.size();
}

// The mean and variance of exp(−ux) on the interval from 0 to 1. The series avoid cancellation.
double meanInWindow(double u) {
  return u < 0.01 ? 0.5 - u / 12 + u * u * u / 720 : 1 / u - 1 / std::expm1(u);
}

double varianceInWindow(double u) {
  return u < 0.01 ? 1.0 / 12 - u * u / 240 : 1 / (u * u) - std::pow(2 * std::sinh(u / 2), -2);
}

}  // namespace

double GaussianFamily::logLikelihood(const Theta& theta, Sample sample) const {
  if (!(theta[1] > 0)) return -INFINITY;
  return -sumOfSquares(sample, theta[0], theta[1]) / 2 -
         sample.size() * std::log(std::sqrt(2 * pi) * theta[1]);
}

Score GaussianFamily::score(const Theta& theta, Sample sample) const {
  const double n = sample.size();
  const double sigma = theta[1];
  Score score;
  score.information(0, 0) = n / (sigma * sigma);
  score.information(1, 1) = 2 * n / (sigma * sigma);
  score.gradient[0] = meanFrom(sample, theta[0]) * score.information(0, 0);
  score.gradient[1] = (sumOfSquares(sample, theta[0], sigma) - n) / sigma;
  return score;
}

std::optional<Theta> GaussianFamily::estimate(Sample sample, const Theta&) const {
  const auto seen = moments(sample.x);
  if (seen.constant()) return {};
  return Theta(seen.mean, seen.deviation * std::sqrt(1 - 1 / sample.size()), 0, 0);
}

// nσ̂²/σ² follows the χ² law with n − 1 degrees of freedom.
Theta GaussianFamily::exactBias(const Theta& truth, double size) const {
  const double ratio = std::exp(std::lgamma(size / 2) - std::lgamma((size - 1) / 2));
  return {0, truth[1] * (std::sqrt(2 / size) * ratio - 1), 0, 0};
}

double WeightedFamily::logLikelihood(const Theta& theta, Sample sample) const {
  double sum = 0;
  for (std::size_t i = 0; i < sample.x.size(); ++i) {
    sum -= std::pow((sample.x[i] - theta[0]) / sample.errors[i], 2) / 2;
  }
  return sum;
}

Score WeightedFamily::score(const Theta& theta, Sample sample) const {
  Score score;
  for (std::size_t i = 0; i < sample.x.size(); ++i) {
    const double weight = 1 / (sample.errors[i] * sample.errors[i]);
    score.gradient[0] += weight * (sample.x[i] - theta[0]);
    score.information(0, 0) += weight;
  }
  return score;
}

// Σ wx / Σ w, counted from the first value so that an offset costs no digits.
std::optional<Theta> WeightedFamily::estimate(Sample sample, const Theta&) const {
  const auto [gradient, information] = score({sample.x[0], 0, 0, 0}, sample);
  return Theta(sample.x[0] + gradient[0] / information(0, 0), 0, 0, 0);
}

double DecayFamily::logLikelihood(const Theta& theta, Sample sample) const {
  const double length = theta[0];
  if (!(length > 0)) return -INFINITY;
  const double normaliser = -length * std::expm1(-width_ / length);
  return -sample.size() * (meanFrom(sample, low_) / length + std::log(normaliser));
}

Score DecayFamily::score(const Theta& theta, Sample sample) const {
  const double length = theta[0];
  const double u = width_ / length;
  // Both in units of the length.
  const double mean = u > 700 ? 1 : u * meanInWindow(u);
  const double variance = u > 700 ? 1 : u * u * varianceInWindow(u);
  Score score;
  score.gradient[0] = sample.size() * (meanFrom(sample, low_) / length - mean) / length;
  score.information(0, 0) = sample.size() * variance / (length * length);
  return score;
}

// The expected mean must equal the sample's, and it never reaches the middle of the window.
std::optional<Theta> DecayFamily::estimate(Sample sample, const Theta&) const {
  const double mean = meanFrom(sample, low_);
  const double share = mean / width_;
  if (!(mean > 0 && share < 0.5)) return {};
  if (share < 0.01) return Theta(mean, 0, 0, 0);
  // The mean is convex in u, so Newton's steps rise to the root from any u below it.
  double u = std::max(6 - 12 * share, 1 / share - 2);
  for (int step = 0; step < 8; ++step) u += (meanInWindow(u) - share) / varianceInWindow(u);
  return Theta(width_ / u, 0, 0, 0);
}

double DecayFamily::quantile(double length, double share) const {
  return low_ - length * std::log1p(share * std::expm1(-width_ / length));
}

double LighthouseFamily::logLikelihood(const Theta& theta, Sample sample) const {
  if (!(theta[1] > 0)) return -INFINITY;
  double sum = -sample.size() * std::log(pi * theta[1]);
  for (const double x : sample.x) {
    const double z = (x - theta[0]) / theta[1];
    sum -= std::log(1 + z * z);
  }
  return sum;
}

Score LighthouseFamily::score(const Theta& theta, Sample sample) const {
  const double distance = theta[1];
  Score score;
  for (const double x : sample.x) {
    const double z = (x - theta[0]) / distance;
    score.gradient[0] += 2 * z / (1 + z * z) / distance;
    score.gradient[1] += (z * z - 1) / (1 + z * z) / distance;
  }
  score.information(0, 0) = score.information(1, 1) = sample.size() / (2 * distance * distance);
  return score;
}

namespace {

// With α + iβ as a point of the hyperbolic plane, −log L is convex. This is Newton's step there, in
// units of β. Fisher scoring would crawl along the curved ridge that two clusters of values give.
std::complex<double> newtonStep(std::span<const double> values, std::complex<double> lighthouse) {
  Eigen::Vector2d gradient = Eigen::Vector2d::Zero();
  Eigen::Matrix2d curvature = Eigen::Matrix2d::Zero();
  for (const double x : values) {
    const double z = (x - lighthouse.real()) / lighthouse.imag();
    const Eigen::Vector2d towards(2 * z / (1 + z * z), 1 - 2 / (1 + z * z));
    const Eigen::Vector2d across(-towards[1], towards[0]);
    gradient += towards;
    curvature += across * across.transpose();
  }
  const Eigen::Vector2d step = curvature.inverse() * gradient;
  return {step[0], step[1]};
}

// Along a geodesic, by a distance that cannot overshoot, since |f‴| ≤ 2f″ on it.
std::complex<double> moved(std::complex<double> lighthouse, std::complex<double> step) {
  const double distance = std::log1p(2 * std::abs(step)) / 2;
  const auto shift = std::tanh(distance / 2) * step / std::abs(step);
  const std::complex<double> i(0, 1);
  return lighthouse.real() + lighthouse.imag() * (i + shift) / (1.0 + i * shift);
}

}  // namespace

// There is one maximum, unless half of the values coincide. The quartiles are at α ± β.
std::optional<Theta> LighthouseFamily::estimate(Sample sample, const Theta&) const {
  std::vector<double> sorted(sample.x.begin(), sample.x.end());
  std::ranges::sort(sorted);
  const std::size_t n = sorted.size();
  const std::size_t half = (n + 1) / 2;
  for (std::size_t i = 0; i + half <= n; ++i) {
    if (sorted[i] == sorted[i + half - 1]) return {};
  }
  const double median = sorted[n / 2];
  for (double& x : sorted) x -= median;
  std::complex<double> lighthouse(0, (sorted[n - 1 - n / 4] - sorted[n / 4]) / 2);
  for (int steps = 0; steps < 100; ++steps) {
    const auto step = newtonStep(sorted, lighthouse);
    if (!std::isfinite(std::abs(step)) || std::abs(step) < 1e-10) break;
    lighthouse = moved(lighthouse, step);
  }
  return Theta(median + lighthouse.real(), lighthouse.imag(), 0, 0);
}

}  // namespace converge::fitting
