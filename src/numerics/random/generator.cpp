#include "numerics/random/generator.h"

namespace converge {
namespace {

std::uint64_t splitMix(std::uint64_t& counter) {
  std::uint64_t mixed = counter += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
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

}  // namespace converge
