#include "numerics/statistics/chain_diagnostics.h"

#include <algorithm>
#include <functional>
#include <numbers>

#include "numerics/statistics/running_moments.h"

namespace converge {
namespace {

bool canBeDiagnosed(const ChainDraws& chains) {
  return !chains.empty() && std::ranges::all_of(chains, [](const auto& chain) {
    return chain.size() >= 4 &&
           std::ranges::all_of(chain, [](double draw) { return std::isfinite(draw); }) &&
           std::ranges::adjacent_find(chain, std::not_equal_to{}) != chain.end();
  });
}

// Each half becomes a chain, so that a drift shows as disagreement. An odd middle draw goes.
ChainDraws split(const ChainDraws& chains) {
  const auto half = static_cast<std::ptrdiff_t>(chains.front().size() / 2);
  ChainDraws halves;
  for (const auto& chain : chains) {
    halves.emplace_back(chain.begin(), chain.begin() + half);
    halves.emplace_back(chain.end() - half, chain.end());
  }
  return halves;
}

// W is the mean variance within a chain; var⁺ = (n − 1)/n · W + B/n adds that between them.
struct Variances {
  double within;
  double pooled;
};

Variances variances(const ChainDraws& chains) {
  const auto length = static_cast<double>(chains.front().size());
  RunningMoments means;
  double squares = 0;
  for (const auto& chain : chains) {
    double sum = 0;
    for (const double draw : chain) sum += draw;
    const double mean = sum / length;
    for (const double draw : chain) squares += (draw - mean) * (draw - mean);
    means.add(mean);
  }
  const double within = squares / (static_cast<double>(chains.size()) * (length - 1));
  return {within, within * (length - 1) / length + means.deviation() * means.deviation()};
}

double rHat(const ChainDraws& chains) {
  const auto [within, pooled] = variances(chains);
  return within > 0 ? std::sqrt(pooled / within) : NAN;
}

// N/τ with τ = 1 + 2 Σ ρₜ. For a reversible chain the pairs ρ₂ₖ + ρ₂ₖ₊₁ are positive and fall, so
// the sum stops where noise makes one negative (Geyer's initial monotone sequence).
double effectiveSize(const ChainDraws& chains) {
  const auto [within, pooled] = variances(chains);
  if (!(pooled > 0)) return NAN;
  const auto covariance = meanAutocovariance(chains);
  const auto rho = [&](std::size_t lag) {
    return lag == 0 ? 1 : 1 - (within - covariance[lag]) / pooled;
  };
  const auto pairAt = [&](std::size_t lag) { return rho(lag) + rho(lag + 1); };

  double tau = -1;
  double pair = INFINITY;
  std::size_t lag = 0;
  for (; lag + 4 < covariance.size() && pairAt(lag) > 0; lag += 2) {
    pair = std::min(pair, pairAt(lag));
    tau += 2 * pair;
  }
  // One more even lag steadies the estimate for chains that alternate.
  if (rho(lag) > 0 || pairAt(lag) >= 0) tau += rho(lag);
  const auto count = static_cast<double>(chains.size() * covariance.size());
  return count / std::max(tau, 1 / std::log10(count));
}

// Φ⁻¹(p) to about ten digits: Hastings's approximation, then one step of Halley's method.
double normalQuantile(double p) {
  if (p > 0.5) return -normalQuantile(1 - p);
  const double t = std::sqrt(-2 * std::log(p));
  const double z = (2.515517 + t * (0.802853 + t * 0.010328)) /
                       (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) -
                   t;
  const double newton = (0.5 * std::erfc(-z / std::numbers::sqrt2) - p) *
                        std::sqrt(2 * std::numbers::pi) * std::exp(z * z / 2);
  return z - newton / (1 + z * newton / 2);
}

struct PlacedDraw {
  double value;
  std::uint32_t chain;
  std::uint32_t index;
};

using SortedDraws = std::vector<PlacedDraw>;

SortedDraws sorted(const ChainDraws& chains) {
  SortedDraws draws;
  draws.reserve(chains.size() * chains.front().size());
  for (std::uint32_t chain = 0; chain < chains.size(); ++chain) {
    for (std::uint32_t i = 0; i < chains[chain].size(); ++i) {
      draws.push_back({chains[chain][i], chain, i});
    }
  }
  std::ranges::sort(draws, {}, &PlacedDraw::value);
  return draws;
}

// The distances from the median, which tell chains of different widths apart.
SortedDraws folded(SortedDraws draws) {
  const auto middle = draws.begin() + std::ssize(draws) / 2;
  const double median = ((middle - 1)->value + middle->value) / 2;
  for (auto& draw : draws) draw.value = std::abs(draw.value - median);
  std::reverse(draws.begin(), middle);
  std::ranges::inplace_merge(draws, middle, {}, &PlacedDraw::value);
  return draws;
}

// Each draw becomes the normal quantile of its rank. Ties share their mean rank.
ChainDraws normalScores(const SortedDraws& draws, std::size_t chains) {
  ChainDraws scores(chains, std::vector<double>(draws.size() / chains));
  for (std::size_t first = 0, end = 0; first < draws.size(); first = end) {
    while (end < draws.size() && draws[end].value == draws[first].value) ++end;
    const double rank = static_cast<double>(first + end + 1) / 2;
    const double score =
        normalQuantile((rank - 0.375) / (static_cast<double>(draws.size()) + 0.25));
    for (std::size_t i = first; i < end; ++i) scores[draws[i].chain][draws[i].index] = score;
  }
  return scores;
}

double quantileEss(ChainDraws chains, double probability) {
  std::vector<double> all;
  for (const auto& chain : chains) all.insert(all.end(), chain.begin(), chain.end());
  // No draw lies between this one and the interpolated quantile.
  const auto cut =
      all.begin() + static_cast<std::ptrdiff_t>(probability * static_cast<double>(all.size() - 1));
  std::ranges::nth_element(all, cut);
  for (auto& chain : chains) {
    for (double& draw : chain) draw = draw <= *cut ? 1 : 0;
  }
  return effectiveSize(split(chains));
}

}  // namespace

RankDiagnostics rankDiagnostics(const ChainDraws& chains) {
  if (!canBeDiagnosed(chains)) return {};
  const std::size_t halves = 2 * chains.size();
  const auto draws = sorted(split(chains));
  const auto bulk = normalScores(draws, halves);
  const double lowTail = quantileEss(chains, 0.05);
  const double highTail = quantileEss(chains, 0.95);
  return {.rHat = chains.size() < 2
                      ? NAN
                      : std::max(rHat(bulk), rHat(normalScores(folded(draws), halves))),
          .bulkEss = effectiveSize(bulk),
          .tailEss = std::isnan(highTail) ? NAN : std::min(lowTail, highTail)};
}

double mcseOfMean(const ChainDraws& chains) {
  if (!canBeDiagnosed(chains)) return NAN;
  RunningMoments all;
  for (const auto& chain : chains) {
    for (const double draw : chain) all.add(draw);
  }
  return all.deviation() / std::sqrt(effectiveSize(split(chains)));
}

}  // namespace converge
