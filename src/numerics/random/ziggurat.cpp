#include "numerics/random/ziggurat.h"

namespace converge {
namespace {

constexpr double kTailStart = 3.6541528853610088;
constexpr double kStripArea = 0.004928673233974658;

double bell(double x) { return std::exp(-0.5 * x * x); }

double normalTail(Random& random) {
  while (true) {
    const double excess = -std::log1p(-random.uniform()) / kTailStart;
    if (-2 * std::log1p(-random.uniform()) > excess * excess) return kTailStart + excess;
  }
}

const Ziggurat kZiggurat;

}  // namespace

const Ziggurat& Ziggurat::ready() { return kZiggurat; }

double Random::normal() { return kZiggurat.draw(*this); }

Ziggurat::Ziggurat() noexcept {
  width_[0] = kStripArea / bell(kTailStart);
  width_[1] = kTailStart;
  for (int i = 2; i < kStrips; ++i) {
    width_[i] = std::sqrt(-2 * std::log(kStripArea / width_[i - 1] + bell(width_[i - 1])));
  }
}

double Ziggurat::drawAtEdge(int strip, double x, Random& random) const {
  if (strip == 0) return std::copysign(normalTail(random), x);
  const bool isUnder = random.uniform(bell(width_[strip]), bell(width_[strip + 1])) < bell(x);
  return isUnder ? x : draw(random);
}

}  // namespace converge
