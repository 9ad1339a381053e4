#include "numerics/sampling/quadrature.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>
#include <utility>

namespace converge::sampling {
namespace {

struct Effort {
  int evenPlaces;
  std::size_t peaks;
  // On the difference of two rules. The better one is used.
  double tolerance;
  int evaluations;
};

constexpr Effort kAlone{2001, 200, 1e-10, 200'000};
constexpr Effort kOuter{49, 16, 1e-7, 3000};
constexpr Effort kInner{17, 8, 1e-7, 2000};

struct Sample {
  double place;
  double cost;
};

// Scans the line, closes in on each peak, and integrates adaptively between all places visited.
class Integrator {
 public:
  Integrator(const Cost& cost, const LineSearch& search, const Effort& effort)
      : cost_(cost), search_(search), effort_(effort) {}

  LineIntegral integrate() {
    scan();
    const int decaying =
        std::min(decayingMoments(samples_.begin()), decayingMoments(samples_.rbegin()));
    scanForDomain();
    refinePeaks();
    peak_ = std::ranges::min(samples_, {}, &Sample::cost);
    // The density may be infinite at one point, but not along a stretch.
    if (infinities_ > 1) return {.logMass = INFINITY};
    if (std::isinf(peak_.cost)) return {};
    result_.finiteMoments = std::min(decaying, estimateMoments());
    if (result_.finiteMoments == 0) return {.logMass = std::log(rough_[0]) - peak_.cost};
    for (std::size_t i = 1; i < samples_.size(); ++i) add(samples_[i - 1], samples_[i], 0);
    normalise();
    return std::move(result_);
  }

 private:
  Sample at(double place) {
    ++evaluations_;
    const double cost = cost_(place);
    infinities_ += cost == -INFINITY;
    return {place, std::isfinite(cost) ? cost : INFINITY};
  }

  double density(const Sample& sample) const { return std::exp(peak_.cost - sample.cost); }

  void scan() {
    const auto [low, high] = std::ranges::minmax(search_.hints);
    const Grid even{low - 6 * search_.scale, high + 6 * search_.scale,
                    static_cast<std::size_t>(effort_.evenPlaces)};
    auto places = tabulate(even, std::identity{});
    places.insert(places.end(), search_.hints.begin(), search_.hints.end());
    for (int power = 3; power <= 39; power += 2) {
      places.push_back(low - std::ldexp(search_.scale, power));
      places.push_back(high + std::ldexp(search_.scale, power));
    }
    std::ranges::sort(places);
    // Between twins, rounding would decide which way is downhill.
    const auto areTwins = [&](double a, double b) { return b - a <= 1e-7 * search_.width; };
    places.erase(std::ranges::unique(places, areTwins).begin(), places.end());
    for (const double place : places) samples_.push_back(at(place));
  }

  // However little there is of a tail, a moment is infinite unless the tail falls as a high enough
  // power. The last five places at each end of the scan span a factor of 256.
  static int decayingMoments(auto outermost) {
    if (std::isinf(outermost->cost)) return 3;
    const double power = (outermost->cost - std::next(outermost, 4)->cost) / std::log(256);
    return static_cast<int>(std::clamp(power - 0.02, 0.0, 3.0));
  }

  // A short stretch of the domain, as near the rim of a disc, can slip through the scan.
  void scanForDomain() {
    if (std::isfinite(std::ranges::min(samples_, {}, &Sample::cost).cost)) return;
    const auto [low, high] = std::ranges::minmax(search_.hints);
    const Grid fine{low - search_.scale, high + search_.scale, 301};
    for (std::size_t i = 0; i < fine.count; ++i) samples_.push_back(at(fine[i]));
    std::ranges::sort(samples_, {}, &Sample::place);
  }

  void refinePeaks() {
    std::vector<std::array<Sample, 3>> brackets;
    for (std::size_t i = 1; i + 1 < samples_.size(); ++i) {
      const auto [lower, higher] = std::minmax(samples_[i - 1].cost, samples_[i + 1].cost);
      if (samples_[i].cost <= lower && samples_[i].cost < higher) {
        brackets.push_back({samples_[i - 1], samples_[i], samples_[i + 1]});
      }
    }
    std::ranges::stable_sort(brackets, {}, [](const auto& bracket) { return bracket[1].cost; });
    brackets.resize(std::min(brackets.size(), effort_.peaks));
    for (const auto& [left, best, right] : brackets) closeIn(left, best, right);
    std::ranges::sort(samples_, {}, &Sample::place);
  }

  // Golden-section search. The places that it visits crowd round the peak, as the quadrature needs.
  void closeIn(Sample left, Sample best, Sample right) {
    for (int step = 0; step < 100 && std::max(left.cost, right.cost) > best.cost + 1; ++step) {
      const bool rightwards = right.place - best.place > best.place - left.place;
      Sample& far = rightwards ? right : left;
      const double place = std::lerp(best.place, far.place, 2 - std::numbers::phi);
      if (place == best.place || place == far.place) return;
      const Sample next = samples_.emplace_back(at(place));
      if (next.cost < best.cost) {
        (rightwards ? left : right) = std::exchange(best, next);
      } else {
        far = next;
      }
    }
  }

  // Returns how many moments there are to which the far tails add next to nothing.
  int estimateMoments() {
    std::array<double, 3> tails{};
    for (std::size_t i = 1; i < samples_.size(); ++i) {
      const auto [a, b] = std::pair(samples_[i - 1], samples_[i]);
      const double distance = std::abs(std::midpoint(a.place, b.place) - peak_.place);
      const bool far = std::abs(a.place - search_.hints[0]) > 1e8 * search_.scale;
      double term = (b.place - a.place) * std::min(density(a), density(b));
      double tail = far ? (b.place - a.place) * std::max(density(a), density(b)) : 0;
      for (std::size_t k = 0; k < 3; ++k, term *= distance, tail *= distance) {
        rough_[k] += term;
        tails[k] += tail;
      }
    }
    int finite = 0;
    while (finite < 3 && tails[finite] <= 1e-3 * rough_[finite]) ++finite;
    return finite;
  }

  bool isNegligible(double mass, const Sample& a, const Sample& b, double share) const {
    const double distance =
        std::max(std::abs(a.place - peak_.place), std::abs(b.place - peak_.place));
    return mass <= share * rough_[0] && mass * distance * distance <= share * rough_[2];
  }

  // The four-point Lobatto rule and its seven-point Kronrod extension. Both include the ends.
  void add(const Sample& a, const Sample& b, int depth) {
    static const std::array<double, 7> kPlaces = {
        -1, -std::sqrt(2.0 / 3), -std::sqrt(0.2), 0, std::sqrt(0.2), std::sqrt(2.0 / 3), 1};
    constexpr std::array<double, 7> kKronrod = {77, 432, 625, 672, 625, 432, 77};
    constexpr std::array<double, 7> kLobatto = {245, 0, 1225, 0, 1225, 0, 245};
    const double half = (b.place - a.place) / 2;
    const double bound = 2 * half * std::max(density(a), density(b));
    if (depth == 0 && isNegligible(bound, a, b, 1e-4 * effort_.tolerance)) return;

    std::array<Sample, 7> samples = {a, a, a, a, a, a, b};
    std::array<double, 7> masses{};
    double error = 0;
    for (std::size_t i = 0; i < 7; ++i) {
      if (i > 0 && i < 6) samples[i] = at(a.place + half * (1 + kPlaces[i]));
      const double unit = density(samples[i]) * half / 1470;
      masses[i] = kKronrod[i] * unit;
      error += masses[i] - kLobatto[i] * unit;
    }
    const bool accurate = isNegligible(std::abs(error), a, b, effort_.tolerance);
    if (!accurate && depth < 60 && evaluations_ < effort_.evaluations) {
      add(a, samples[3], depth + 1);
      return add(samples[3], b, depth + 1);
    }
    if (!accurate) unresolved_ += std::abs(error);
    for (std::size_t i = 0; i < 7; ++i) result_.nodes.push_back({samples[i].place, masses[i]});
  }

  void normalise() {
    const auto sum = [&](auto function) {
      double total = 0;
      for (const auto& [place, share] : result_.nodes) total += share * function(place);
      return total;
    };
    const double mass = sum([](double) { return 1.0; });
    for (auto& node : result_.nodes) node.share /= mass;
    result_.logMass = std::log(mass) - peak_.cost;
    result_.resolved = std::isfinite(result_.logMass) && unresolved_ <= 1e-6 * mass;
    if (result_.finiteMoments < 2) return;
    const double mean = peak_.place + sum([&](double x) { return x - peak_.place; });
    // What symmetry makes zero should not be shown as the quadrature's error.
    const double spread = sum([&](double x) { return std::abs(x - mean); });
    result_.mean = std::abs(mean) < effort_.tolerance * spread ? 0 : mean;
    if (result_.finiteMoments < 3) return;
    result_.deviation = std::sqrt(sum([&](double x) { return (x - mean) * (x - mean); }));
  }

  const Cost& cost_;
  const LineSearch& search_;
  Effort effort_;
  std::vector<Sample> samples_;
  Sample peak_{};
  // Low estimates of ∫ |x − peak|ᵏ · density.
  std::array<double, 3> rough_{};
  double unresolved_ = 0;
  int evaluations_ = 0;
  int infinities_ = 0;
  LineIntegral result_;
};

}  // namespace

double LineIntegral::quantile(double share) const {
  for (const auto& node : nodes) {
    share -= node.share;
    if (share <= 0) return node.place;
  }
  return nodes.back().place;
}

Cost marginalCost(const Energy& energy, std::size_t axis, double temperature,
                  const std::vector<LineSearch>& searches) {
  if (searches.size() == 1) {
    return [energy, temperature](double x) { return energy(std::array{x}) / temperature; };
  }
  return [energy, axis, temperature, across = searches[1 - axis]](double x) {
    std::array at{x, x};
    const Cost slice = [&](double y) {
      at[1 - axis] = y;
      return energy(at) / temperature;
    };
    return -Integrator(slice, across, kInner).integrate().logMass;
  };
}

LineIntegral integrateLine(const Cost& cost, const LineSearch& search, bool nested) {
  return Integrator(cost, search, nested ? kOuter : kAlone).integrate();
}

}  // namespace converge::sampling
