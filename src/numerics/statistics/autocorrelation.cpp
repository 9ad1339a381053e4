#include "numerics/statistics/autocorrelation.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <numeric>
#include <unsupported/Eigen/FFT>

namespace converge {

// Wiener–Khinchin: the autocovariance is the inverse transform of the power spectrum.
std::vector<double> meanAutocovariance(const ChainDraws& chains) {
  // It keeps its tables of sines from call to call.
  static Eigen::FFT<double> fourier({}, Eigen::FFT<double>::HalfSpectrum);

  const std::size_t length = chains.front().size();
  // The zeros keep the end of a chain from meeting its beginning.
  std::vector<double> padded(std::bit_ceil(2 * length));
  const auto size = static_cast<Eigen::Index>(padded.size());
  std::vector<std::complex<double>> spectrum(padded.size() / 2 + 1);
  auto power = spectrum;
  const auto count = static_cast<double>(length * chains.size());
  for (const auto& chain : chains) {
    const double mean = std::reduce(chain.begin(), chain.end()) / static_cast<double>(length);
    std::ranges::transform(chain, padded.begin(), [&](double draw) { return draw - mean; });
    fourier.fwd(spectrum.data(), padded.data(), size);
    for (std::size_t k = 0; k < power.size(); ++k) power[k] += std::norm(spectrum[k]) / count;
  }
  fourier.inv(padded.data(), power.data(), size);
  padded.resize(length);
  return padded;
}

RunningAutocorrelation::RunningAutocorrelation(std::size_t chains, std::size_t maxLag)
    : lags_(maxLag + 1),
      recent_(chains, std::vector<double>(2 * lags_)),
      products_(lags_),
      firstSums_(lags_) {}

void RunningAutocorrelation::add(std::span<const double> draws) {
  const auto lags = static_cast<Eigen::Index>(lags_);
  Eigen::Map<Eigen::ArrayXd> products(products_.data(), lags);
  newest_ = (newest_ + lags_ - 1) % lags_;
  for (std::size_t chain = 0; chain < draws.size(); ++chain) {
    auto& ring = recent_[chain];
    ring[newest_] = ring[newest_ + lags_] = draws[chain];
    products += draws[chain] * Eigen::Map<const Eigen::ArrayXd>(&ring[newest_], lags);
    sum_ += draws[chain];
    if (length_ < lags) firstSums_[length_] += draws[chain];
  }
  ++length_;
}

std::vector<double> RunningAutocorrelation::values() const {
  const auto chains = static_cast<double>(recent_.size());
  const double count = chains * static_cast<double>(length_);
  const double mean = sum_ / count;
  std::vector<double> result(std::min<std::int64_t>(lags_, length_ / 2));
  // At lag t, the first t draws are never the later factor, nor the last t the earlier one.
  double factorSum = 2 * sum_;
  for (std::size_t lag = 0; lag < result.size(); ++lag) {
    const double pairs = count - chains * static_cast<double>(lag);
    result[lag] = products_[lag] - mean * factorSum + pairs * mean * mean;
    factorSum -= firstSums_[lag];
    for (const auto& ring : recent_) factorSum -= ring[newest_ + lag];
  }
  if (result.empty() || !(result[0] > 1e-9 * products_[0])) return {};
  const double squares = result[0];
  for (double& value : result) value /= squares;
  return result;
}

}  // namespace converge
