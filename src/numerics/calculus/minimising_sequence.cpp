#include "numerics/calculus/minimising_sequence.h"

#include <utility>

namespace converge::calculus {

double Domain::at(double share) const {
  if (kind == Kind::Ray) return low + (high - low) / 4 * share / (1 - share);
  if (kind != Kind::Line) return std::lerp(low, high, share);
  const double along = 2 * share - 1;
  return (low + high) / 2 + (high - low) / 4 * along / (1 - std::abs(along));
}

MinimisingSequence::MinimisingSequence(Function f, const Domain& domain)
    : f_(std::move(f)), domain_(domain) {
  if (domain.kind == Domain::Kind::Closed) {
    tryShare(0);
    tryShare(1);
  }
  step();
}

void MinimisingSequence::step() {
  constexpr double kFinestWholeNet = 0x1p-9;
  cell_ /= 2;
  if (cell_ >= kFinestWholeNet) {
    for (int k = 1; k * cell_ < 1; k += 2) tryShare(k * cell_);
    return;
  }
  for (const double share : {share_ - cell_, share_ + cell_}) {
    if (share > 0 && share < 1) tryShare(share);
  }
}

// In doubles, all values within 10⁻⁸ of a smooth minimum would look the same.
void MinimisingSequence::tryShare(double share) {
  const double x = domain_.at(share);
  const bool isEnd = x == domain_.low || (x == domain_.high && !domain_.goesOn(1));
  if (isEnd && domain_.kind != Domain::Kind::Closed && !domain_.goesOn(-1)) return;
  const auto value = f_(x);
  if (!value) return;
  if (lowest_) {
    const Precise gain = *lowest_ - *value;
    if (gain.mayBeZero() || gain.sign() < 0) return;
  }
  lowest_ = value;
  share_ = share;
}

}  // namespace converge::calculus
