#include "numerics/random/generator.h"

#include <cmath>

namespace converge {
namespace {

std::uint64_t splitMix(std::uint64_t& counter) {
  std::uint64_t mixed = counter += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

double bell(double x) { return std::exp(-0.5 * x * x); }

// Marsaglia and Tsang's ziggurat: half the bell is covered by strips of equal area.
struct Ziggurat {
  static constexpr int kStrips = 256;
  static constexpr double kTailStart = 3.6541528853610088;
  static constexpr double kStripArea = 0.004928673233974658;

  std::array<double, kStrips + 1> width{};

  Ziggurat() noexcept {
    width[0] = kStripArea / bell(kTailStart);
    width[1] = kTailStart;
    for (int i = 2; i < kStrips; ++i) {
      width[i] = std::sqrt(-2 * std::log(kStripArea / width[i - 1] + bell(width[i - 1])));
    }
  }
};

const Ziggurat kZiggurat;

double normalTail(Random& random) {
  while (true) {
    const double excess = -std::log1p(-random.uniform()) / Ziggurat::kTailStart;
    if (-2 * std::log1p(-random.uniform()) > excess * excess) return Ziggurat::kTailStart + excess;
  }
}

}  // namespace

Random::Random(std::uint32_t seed, std::uint32_t stream) {
  std::uint64_t key = (std::uint64_t{stream} << 32) | seed;
  std::uint64_t counter = splitMix(key);
  for (auto& word : state_) word = splitMix(counter);
}

std::uint32_t Random::below(std::uint32_t count) {
  // Lemire's method: the few products that would favour some results are drawn again.
  while (true) {
    const std::uint64_t product = (bits() >> 32) * count;
    const auto remainder = static_cast<std::uint32_t>(product);
    if (remainder >= count || remainder >= -count % count) return product >> 32;
  }
}

double Random::normal() {
  const auto& width = kZiggurat.width;
  while (true) {
    const std::uint64_t word = bits();
    const auto strip = static_cast<int>(word & 0xff);
    const double x =
        static_cast<double>(static_cast<std::int64_t>(word) >> 11) * 0x1p-52 * width[strip];
    if (std::abs(x) < width[strip + 1]) return x;
    if (strip == 0) return std::copysign(normalTail(*this), x);
    if (uniform(bell(width[strip]), bell(width[strip + 1])) < bell(x)) return x;
  }
}

}  // namespace converge
